"""Cards and plays as people write them."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import CribbageError, InvalidCardError, explain_count, parse_cards, score_pegging
from cribscore.cards import read_play
from cribscore.cards.parse import ANY_ROLE, read_tokens
from cribscore.scoring import score_order
from cribscore.scoring.variants import SIX_CARD
from tests import oracle
from tests.helpers import distinct_cards, outside_cases, texts

ENGLISH = "ace two three four five six seven eight nine ten jack queen king"
SPANISH = "as dos tres cuatro cinco seis siete ocho nueve diez jota reina rey"
SUITS = {
    "C": "clubs tréboles",
    "D": "diamonds diamantes",
    "H": "hearts corazones",
    "S": "spades picas",
}


def name(card, language=ENGLISH):
    return language.split()[oracle.rank(card) - 1]


def face(card):
    return card[0].replace("T", "10")


def listed(items, last=" and "):
    return last.join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else items[0]


def with_article(words):
    return f"{'an' if words[0] in 'aeA8' else 'a'} {words}"


def scored(text):
    return score_order(read_play(text), SIX_CARD, 2)


def test_outside_cases():
    for case in outside_cases("typed.jsonl"):
        try:
            scored(case["text"])
        except CribbageError as error:
            assert "refused" in case or (case["or_refused"] and "ambiguous" in str(error))  # noqa: PT017
        else:
            assert texts(read_play(case["text"]).tokens) == case["cards"]


@given(distinct_cards(2, 6))
def test_suited_prose_reads_back(cards):
    by_suit = {
        suit: [c for c in cards if c[1] == suit] for suit in dict.fromkeys(c[1] for c in cards)
    }
    shared = [
        f"{listed([name(c) for c in cs])} of {SUITS[s].split()[0]}" for s, cs in by_suit.items()
    ]
    assert texts(parse_cards(", ".join(shared))) == [c for cs in by_suit.values() for c in cs]
    for text in (
        listed([with_article(f"{name(c)} of {SUITS[c[1]].split()[0]}") for c in cards]),
        listed([f"{name(c, SPANISH)} de {SUITS[c[1]].split()[1]}" for c in cards], " y "),
        " ".join(f"{oracle.rank(card):02}{card[1]}" for card in cards),
        "".join(f"{oracle.rank(card):02}{card[1]}" for card in cards),
    ):
        assert texts(parse_cards(text)) == cards


@given(
    distinct_cards(2, 6),
    st.sampled_from([name, face]),
    st.sampled_from(["s", "'s", "’s"]),
    st.booleans(),
)
def test_counted_prose_reads_back(cards, spell, ending, as_pair):
    ranks, items = sorted(card[0] for card in cards), []
    for rank in dict.fromkeys(ranks):
        count = ["", "", "a pair of" if as_pair else "two", "three", "four"][ranks.count(rank)]
        plural = (spell(rank) + ending).replace("sixs", "sixes")
        items.append(f"{count} {plural}" if count else with_article(spell(rank)))
    assert texts(read_tokens(listed(items))) == ranks


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("a 5", "A 5"),
        ("a 5 a 6", "A 5 A 6"),
        ("6 7 8 9 (a 2)", "6 7 8 9 A 2"),
        ("A 5, A 6", "A 5 A 6"),
        ("A K of hearts", "AH KH"),
        ("a 2 3 4 with a 5 cut", "A 2 3 4 5"),
        ("one two three", "A 2 3"),
        ("two 7's and one 4", "7 7 4"),
        ("2 5s 6h", "2 5S 6H"),
        ("50JK", "5 T J K"),
        ("un as y dos jotas", "A J J"),
        ("AS, rey de picas", "AS KS"),
        ("three 5s and the jack of hearts", "5 5 5 JH"),
    ],
)
def test_an_ace_stays_an_ace_and_a_spade_a_spade(text, cards):
    assert texts(read_tokens(text, ANY_ROLE)) == cards.split()


@pytest.mark.parametrize("text", ["a 9, a 6", "A 5 of hearts", "2 5s 6 7", "two 7S", "05"])
def test_a_text_with_two_meanings_names_both(text):
    with pytest.raises(InvalidCardError, match="ambiguous: it could be .*, or "):
        read_tokens(text)


@settings(max_examples=300)
@given(distinct_cards(8), st.integers(), st.sampled_from([-1, 1]))
def test_a_printed_play_reads_back_and_an_altered_mark_is_refused(cards, seed, change):
    rng, hands = random.Random(seed), [cards[:4], cards[4:]]
    play, pile, marks = list(oracle.play_out(hands, 0, rng.choice)), [], []
    for _, card, points in play:
        pile = [*pile, card] if oracle.count([*pile, card]) <= 31 else [card]
        marks.append([oracle.count(pile), points] if points else [oracle.count(pile)])

    def printed(always):
        words = []
        for place, ((_, card, points), mark) in enumerate(zip(play, marks, strict=True)):
            words.append(rng.choice([card, card.lower()]) + rng.choice(["", "?"]))
            if place == always or rng.random() < 0.6:
                words.append(f"({rng.choice(['-', '–', ' for ']).join(map(str, mark))})")
            ends_count = place < 7 and marks[place + 1][0] <= 10 and 21 < mark[0] < 31
            if ends_count and points and rng.random() < 0.5:
                words.append(rng.choice(["go", '"Go"']))
        return " ".join(words)

    text = printed(None)
    assert [(str(c.card), (c.score + c.ending).points) for c in scored(text)] == [
        p[1:] for p in play
    ]
    assert sum(score_pegging(hands, text)) == sum(points for *_, points in play)
    place = rng.randrange(8)
    marks[place][rng.randrange(len(marks[place]))] += change
    for read in (scored, lambda order: score_pegging(hands, order)):
        with pytest.raises(CribbageError, match=f"card {place + 1} of the order"):
            read(printed(place))


def test_marks_in_one_count():
    assert [score.points for score in explain_count("6 6 (12-2)")] == [0, 2]
    for text, reason in (
        ("6 6 (12-4)", "brings 2 or 3"),
        ("6 go 6", "go"),
        ("6 ? 6", "must be last"),
    ):
        with pytest.raises(CribbageError, match=reason):
            explain_count(text)
