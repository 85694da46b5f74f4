"""Plays as people write them, with their marks."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import CribbageError, InvalidCardError, explain_count, score_pegging
from cribscore.cards import read_play
from cribscore.scoring import score_order
from cribscore.scoring.variants import SIX_CARD
from tests import oracle
from tests.helpers import distinct_cards, outside_cases, texts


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


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("4 6 5 +5", [0, 0, 5]),
        ("7 8 +2 9 +3", [0, 2, 3]),
        ("7, 8 (15) +2, 9 for 24", [0, 2, 3]),
        ("10 5 15-2 5 20-2", [0, 2, 2]),
        ("7 8 fifteen two 9 for three", [0, 2, 3]),
        ("K Q J A thirty-one for two", [0, 0, 3, 2]),
        ("K Q 9 1 for the go", [0, 0, 1]),
        ("K Q 9 one for last 4", [0, 0, 1, 0]),
        ("K Q 5 / 7-8", [0, 0, 1, 0, 2]),
        ("K Q 5 /", [0, 0, 1]),
        ("4 4 for 8", [0, 2]),
        ("10 5 fifteen two 5 twenty for two 4 twenty-four", [0, 2, 2, 0]),
        ("4/6/5", [0, 0, 5]),
        ("[4, 6, 5]", [0, 0, 5]),
        ("5 7 12 (22)", [0, 0, 0]),
        ("K 8 12", [0, 0, 0]),
        ("7 then 8 > 9!", [0, 2, 3]),
    ],
)
def test_a_mark_is_never_a_card(text, points):
    assert [(card.score + card.ending).points for card in scored(text)] == points


@pytest.mark.parametrize(
    "text",
    [
        *("3, 3 6-2, 3 9-6", "7 8 15 2", "7 + 8", "7+8", "K Q 9 go 1", "6 6 12", "K Q 5 6 31"),
        *("7, 8 for 15 and 2", "4:4 4:8", "7, 8, fifteen, two, 9", "K K twenty two"),
        *("1. 7 2. 8", "7 8 (15) (15)", "(15-2) 7", "go 7", "7 ? 8", "a 5", "7 8 flush", "23"),
    ],
)
def test_a_play_with_two_readings_or_none_is_refused(text):
    with pytest.raises(InvalidCardError):
        read_play(text)


@settings(max_examples=300)
@given(distinct_cards(2, 3), st.sampled_from(["T", "10"]), st.sampled_from(["", "-2"]))
def test_the_count_itself_is_never_laid_as_a_card(cards, ten, points):
    count, ranks = oracle.count(cards), [card[0].replace("T", ten) for card in cards]
    if count > 13 and points:
        text = " ".join([*ranks, f"{count}-2"])
        assert len(read_play(text).cards) == len(cards)
    elif count > 10 or points:
        with pytest.raises(InvalidCardError, match=str(count)):
            read_play(" ".join([*ranks, f"{count}{points}"]))
