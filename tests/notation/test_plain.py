"""The quick path takes every usual spelling, and reads it as the grammar does."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import parse_deal
from cribscore.cards import assign_suits, plain_ranks, plain_tokens
from cribscore.notation import Sizes, lists, plays, read_parts
from cribscore.notation.reader import Reader
from tests.helpers import distinct_cards, texts
from tests.notation.spellings import SPELLINGS


def assert_the_grammar_agrees(text, tokens):
    assert lists.read_whole(text) == tokens
    assert text.isdigit() or plays.read_order(f"{text} ").tokens == tokens
    parts = read_parts(text, Sizes(), "")
    assert (parts.held, parts.starter) == (tokens, None)


@settings(max_examples=500)
@given(distinct_cards(3, 8), st.sampled_from(list(SPELLINGS.values())), st.booleans())
def test_every_usual_spelling_is_plain(cards, spell, is_small):
    text = spell(cards).lower() if is_small else spell(cards)
    tokens = plain_tokens(text)
    assert texts(tokens) in (cards, [card[0] for card in cards])
    assert_the_grammar_agrees(text, tokens)
    assert plain_ranks(text) == assign_suits(tokens)[0]


def test_whatever_short_text_is_plain_is_read_alike_by_the_grammar():
    signs = [*"aA2tT01s♥ -,", "10", "\ufe0f"]
    found = 0
    for size in range(5):
        for text in map("".join, product(signs, repeat=size)):
            if (tokens := plain_tokens(text)) is not None:
                assert_the_grammar_agrees(text, tokens)
                found += 1
    assert found > 1000


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_a_plain_deal_never_reaches_the_grammar(spell, monkeypatch):
    monkeypatch.delattr(Reader, "sees")
    assert len(parse_deal(spell(["5H", "TD", "JS", "AC", "2C"])).cards) == 5
