from contextlib import suppress
from itertools import repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import Card, InvalidCardError, parse_cards
from cribscore.cards import spaced_text
from cribscore.cards.parse import parse_ranks, rank_text
from tests.helpers import distinct_cards, outside_cases, texts

SUITS = {"C": "c♣♧", "D": "d♦♢", "H": "h♥♡", "S": "s♠♤"}


def test_outside_cases():
    for case in outside_cases("notation.jsonl"):
        if "refused" in case:
            with pytest.raises(InvalidCardError):
                parse_cards(case["text"])
        else:
            assert texts(parse_cards(case["text"])) == case["cards"]


@given(
    distinct_cards(0, 13),
    st.sampled_from(["", " ", ",", ", ", "-", ";", "\t", "\r\n", "/", "|", "\u00a0", " and "]),
    st.sampled_from(["T", "10", "0"]),
    st.integers(0, 2),
    st.sampled_from(["", "\ufe0f"]),
    st.booleans(),
    st.sampled_from([str.lower, str.upper]),
)
def test_any_spelling_reads_as_the_clean_form(cards, gap, ten, symbol, emoji, suit_first, case):
    parts = [(rank.replace("T", ten), SUITS[suit][symbol] + emoji) for rank, suit in cards]
    typed = gap.join("".join(part[::-1] if suit_first else part) for part in parts)
    assert texts(parse_cards(case(typed))) == cards


@pytest.mark.slow
@settings(max_examples=1500)
@given(st.text() | st.text("0123456789atjqkcdhsx ,.-♥\ufe0f🂵🂬\ud800İ²", max_size=12))
def test_no_text_raises_anything_else(text):
    for parse in (parse_cards, parse_ranks):
        with suppress(InvalidCardError):
            cards = parse(text)
            assert parse_cards(spaced_text(cards)) == cards


@pytest.mark.parametrize(
    ("typed", "ranks"),
    [
        ("4-6-5", "4-6-5"),
        ("245810J", "2-4-5-8-T-J"),
        ("10", "T"),
        ("11 12 13 1", "J-Q-K-A"),
        (["12", "3"], "Q-3"),
        ("ace, king", "A-K"),
        ("５ ６", "5-6"),
    ],
)
def test_bare_ranks(typed, ranks):
    assert rank_text(parse_ranks(typed)) == ranks


@given(distinct_cards(4, 6))
def test_placeholder_suits_make_no_flush(cards):
    suits = [card.id % 4 for card in parse_ranks([card[0] for card in cards])]
    assert max(map(suits.count, suits)) < 4


def test_any_iterable_of_cards_and_text():
    assert texts(parse_cards(iter([Card("5H"), "6d 7c"]))) == ["5H", "6D", "7C"]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("5H 5h", "'5H' appears twice"),
        ("5H 6Z", "'6Z' is not a card"),
        ("5H xS", "any ten-card"),
        ("12", "ambiguous"),
        ("15", "not a card"),
        ("5.0", "not a card"),
        ("5-5-5-5-5", "fifth five"),
        ("hearts", "no rank"),
        ("5â™¥", "decoded wrongly"),
        (5, "bare integer 5"),
        (["5H", 6], "bare integer 6"),
        (b"5H", "not a card"),
        (None, "not a card"),
        ("5H" + " " * 999, "1,000 characters"),
        (repeat("5H"), "1,000 characters"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_bad_input_is_named(bad, reason):
    with pytest.raises(InvalidCardError, match=reason):
        parse_ranks(bad)
