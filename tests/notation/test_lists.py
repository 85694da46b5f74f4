"""Lists of cards as people write them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import InvalidCardError, parse_cards
from cribscore.cards import read_tokens
from tests import oracle
from tests.helpers import distinct_cards, texts

ENGLISH = "ace two three four five six seven eight nine ten jack queen king"
SPANISH = "as dos tres cuatro cinco seis siete ocho nueve diez jota reina rey"
SUITS = {
    "C": "clubs tréboles",
    "D": "diamonds diamantes",
    "H": "hearts corazones",
    "S": "spades picas",
}
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
NAMES = {suit: names.split()[0] for suit, names in SUITS.items()}


def name(card, language=ENGLISH):
    return language.split()[oracle.rank(card) - 1]


def face(card):
    return card[0].replace("T", "10")


def listed(items, last=" and "):
    return last.join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else items[0]


def with_article(words):
    return f"{'an' if words[0] in 'aeA8' else 'a'} {words}"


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


@given(distinct_cards(3, 6), st.integers(0, 4))
def test_a_hand_grouped_by_suit(cards, style):
    suits = {suit: [card[0] for card in cards if card[1] == suit] for _, suit in cards}
    group = [
        lambda suit, ranks: f"{SYMBOLS[suit]} {' '.join(ranks)}",
        lambda suit, ranks: f"{SYMBOLS[suit]}{''.join(ranks)}",
        lambda suit, ranks: f"{''.join(ranks)}{SYMBOLS[suit]}",
        lambda suit, ranks: f"{NAMES[suit]}: {'-'.join(ranks)};",
        lambda suit, ranks: f"{', '.join(ranks)} of {NAMES[suit]},",
    ][style]
    text = " ".join(group(*entry) for entry in suits.items())
    if len(suits) > 1:
        assert sorted(texts(parse_cards(text))) == sorted(cards)
    else:
        with pytest.raises(InvalidCardError, match=f"or {' '.join(cards)};"):
            parse_cards(text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("A 5, A 6", "A 5 A 6"),
        ("5 a 6", "5 A 6"),
        ("a five a six", "5 6"),
        ("a 2 3 4", "A 2 3 4"),
        ("a, 2 and 3", "A 2 3"),
        ("a 4-5-5-6", "4 5 5 6"),
        ("a 4, a 9 and a queen", "4 9 Q"),
        ("A five of hearts, a 6 of clubs", "5H 6C"),
        ("two 8s a 7 and a 9", "8 8 7 9"),
        ("two 7's and one 4", "7 7 4"),
        ("two three four", "2 3 4"),
        ("2 5S 6h", "2 5S 6H"),
        ("un as y dos jotas", "A J J"),
        ("AS, rey de picas", "AS KS"),
        ("three 5s and the jack of hearts", "5 5 5 JH"),
        ("5 5 5 jack of hearts", "5 5 5 JH"),
        ("a five and a jack of hearts", "5 JH"),
        ("2-4-6 of clubs", "2C 4C 6C"),
        ("2 4 6 8, all hearts", "2H 4H 6H 8H"),
        ("6 7 9 J♥", "6 7 9 JH"),
        ("5 ♥ 6 ♦", "5H 6D"),
        ("S: A K 5 H: J 3", "AS KS 5S JH 3H"),
        ("AT", "A T"),
    ],
)
def test_what_a_list_means(text, cards):
    assert texts(read_tokens(text)) == cards.split()


@pytest.mark.parametrize(
    "text",
    [
        *("a 5", "a 9, a 6", "A 4, a 9 and a queen", "5 5 6 and a 4", "5 5 a king"),
        *(
            "A 5 of hearts",
            "1 king 5 5 5",
            "A 4 and a queen",
            "two 7s and 1 4",
            "one two three",
            "2 5s 6h",
            "two 7S",
            "two 7 two 8",
        ),
        *("as, dos, tres", "12", "78 9", "5 5 11-12", "♠A K 5 ♥J 3", "2 4 6 8♥ J K♠"),
        *(
            "4, 5, 6 and jack of hearts",
            "2 4 6 J and 5 of hearts",
            "pair of 7s and 8s",
            "1. 5 5 6 7",
        ),
    ],
)
def test_a_text_with_two_meanings_names_both(text):
    with pytest.raises(InvalidCardError, match="ambiguous: it could be .*, or "):
        read_tokens(text)


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("cut 9S, 2H 4H", "cut 9S, 2H 4H"),
        ("hand: 2H 4H", "hand: 2H 4H"),
        ("2H 4H 6H with 9S", "with 9S"),
        ("2H 4H (6H 8H)", "(6H 8H)"),
        ("2H 4H + 6H", "+ 6H"),
        ("2H 4H and", "and"),
        ("2H at 4H", "at 4H"),
        ("2H cat", "cat"),
    ],
)
def test_a_list_takes_no_label_and_a_refusal_shows_where_it_stopped(text, rest):
    with pytest.raises(InvalidCardError, match=re.escape(f"stopped at '{rest}'")):
        parse_cards(text)
