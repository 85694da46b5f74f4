"""A card without its suit matches no suit, and is shown as its rank."""

import json
import pickle
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cribscore
from cribscore import batch, parse_cards, strategy
from tests import oracle
from tests.helpers import distinct_cards, texts


def test_a_flush_in_place_of_suits_is_worth_what_one_with_suits_is():
    named, suited = (
        {texts(o.discard)[0][0] + texts(o.discard)[1][0]: o.hand for o in analysis}
        for analysis in (
            cribscore.analyze_discards(cards, own_crib=True)
            for cards in ("2-4-8-K flush 6-9", "2H 4H 8H KH 6C 9D")
        )
    )
    assert named == pytest.approx(suited)


def test_nothing_printed_shows_a_suit_that_was_not_given():
    check = strategy.check_deal(
        "6-7-9-J-3-Q", own_crib=False, discards="3-Q", starter="6", played="9 9"
    )
    analysis = cribscore.analyze_discards("5-5-6-7-J-K", own_crib=True)
    events = cribscore.explain_pegging(["K-Q-9-8", "5-7-8-9"], "K-5")
    results = [
        *(analysis, analysis[0], analysis[0].keep, cribscore.analyze_keep("5-5-6-7")),
        *(cribscore.pairs("5 5").combos, events, *events, *check.events, check.decisions),
        *(check.decisions[1].view, strategy.advise_discard("5-5-6-7-J-K", own_crib=True)),
    ]
    for result in results:
        shown = f"{result} {result!r} {pickle.loads(pickle.dumps(result))!r}"
        assert not [card for card in oracle.DECK if card in shown], shown


def test_a_bare_card_is_exported_as_its_rank_and_matches_no_suit():
    analysis, keep = cribscore.analyze_discards("5-5-6-7-J-K", own_crib=True), "2-6-9-J"
    rows = analysis.to_dicts(), cribscore.analyze_keep(keep).to_dicts()
    exported = json.dumps([*rows, cribscore.pairs("5 5").to_dict(), texts(analysis.cards)])
    assert not [card for card in oracle.DECK if card in exported]
    assert (rows[0][0]["keep"], rows[0][0]["suited"], len(rows[1])) == ("5 5 6 7", False, 48)
    assert not set(analysis.cards) & set(cribscore.DECK)
    for starter, points in cribscore.analyze_keep(keep).by_starter.items():
        cards = [*keep.split("-"), str(starter)]
        assert points == oracle.fifteens(cards) + oracle.pairs(cards) + oracle.runs(cards)
    with pytest.raises(cribscore.InvalidCardError, match="no suit"):
        parse_cards(analysis[0].keep)


@given(distinct_cards(5), st.lists(st.booleans(), min_size=5, max_size=5), st.booleans())
def test_a_hand_with_only_some_suits_is_refused_exactly_where_they_could_matter(cards, bare, crib):
    typed = [card[0] if is_bare else card for card, is_bare in zip(cards, bare, strict=True)]
    ways = product(*([c for c in oracle.DECK if c.startswith(text)] for text in typed))
    scores = {oracle.show(way[:4], way[4], crib) for way in ways if len(set(way)) == 5}
    # Each bare card is given a suit of its own, which nothing else has.
    apart = [text if len(text) > 1 else f"{text}{place}" for place, text in enumerate(typed)]
    known = oracle.show(apart[:4], apart[4], crib)
    for count in (
        lambda: cribscore.score_hand(typed[:4], typed[4], crib=crib),
        lambda: cribscore.explain_hand(typed[:4], typed[4], crib=crib).points,
        lambda: batch.score_hands([typed[:4]], [typed[4]], crib=crib)[0],
    ):
        if max(scores) > known and not all(bare):
            with pytest.raises(cribscore.InvalidCardError, match="could hide"):
                count()
        else:
            assert count() == known
