import pickle
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import (
    CribbageError,
    explain_hand,
    fifteens,
    flushes,
    nobs,
    pairs,
    parse_cards,
    royal_pairs,
    runs,
    score_hand,
)
from cribscore.notation.reader import Reader
from tests import oracle
from tests.helpers import distinct_cards, outside_cases
from tests.notation.spellings import SPELLINGS


@settings(max_examples=600)
@given(distinct_cards(5), st.booleans())
def test_lookup_reasons_and_parts_all_equal_the_oracle(cards, crib):
    *hand, starter = cards
    score = explain_hand(hand, starter, crib=crib)
    parts = [rule(cards) for rule in (fifteens, pairs, royal_pairs, runs)]
    parts += [flushes(hand, starter, crib=crib), nobs(hand, starter)]
    assert set(sum(parts).combos) == set(score.combos)
    *held, turned = parse_cards(cards)
    assert (
        oracle.show(hand, starter, crib)
        == score.points
        == score_hand(held, turned, crib=crib)
        == score_hand(" ".join(hand), starter, crib=crib)
    )


@settings(max_examples=60)
@given(distinct_cards(0, 13))
def test_rank_rules_on_up_to_13_cards(cards):
    bare = [card[0] for card in cards]
    assert fifteens(bare).points == oracle.fifteens(cards)
    assert (pairs(bare) + royal_pairs(bare)).points == oracle.pairs(cards)
    assert runs(bare).points == oracle.runs(cards)


def test_outside_cases():
    for case in outside_cases("hands.jsonl"):
        given = case["hand"], case["starter"]
        assert score_hand(*given, crib=case["crib"]) == case["points"]
        assert explain_hand(*given, crib=case["crib"]).points == case["points"]


@pytest.mark.parametrize(
    ("hand", "starter", "in_hand", "in_crib"),
    [
        ("2H 4H 8H KH", "QS", 4, 0),  # A crib has no four-card flush.
        ("2H 4H 8H KH", "QH", 5, 5),
        ("2H 4H 8H KS", "QH", 0, 0),  # Three cards and the starter are no flush.
        ("2H 4H 8H KS", "JH", 0, 0),  # A jack turned is not nobs.
        ("JH QD KC 2S", "2D", 5, 5),  # A pair outside a run does not double it.
        ("QH KD AC 2S", "9D", 0, 0),  # Runs do not go round the corner.
    ],
)
def test_known_faults_of_other_programs(hand, starter, in_hand, in_crib):
    assert (score_hand(hand, starter), score_hand(hand, starter, crib=True)) == (in_hand, in_crib)


def test_a_score_counts_aloud_and_pickles():
    score = explain_hand("7H 8H 8S JC", "2C")
    assert str(score) == "fifteen two, fifteen four, a pair is six and one for his nobs is seven"
    assert pickle.loads(pickle.dumps(score)) == score


@pytest.mark.parametrize("score", [score_hand, explain_hand])
@pytest.mark.parametrize(
    ("hand", "starter", "crib", "reason"),
    [
        ("5H 5D 5C J", "5S", False, "could hide a flush or his nobs"),
        ("5H 5D 5C JS", "5H", False, "'5H' appears twice"),
        (parse_cards("5H 5D 5C JS"), parse_cards("5H")[0], False, "'5H' appears twice"),
        (parse_cards("5H 5D") * 2, parse_cards("6H")[0], False, "appears twice"),
        ("5H 5D 5C", "5S", False, "4 cards, found 3"),
        ("5H 5D 5C JS", "5S 6S", False, "1 card, found 2"),
        ([1, 2, 3, 4], parse_cards("6H")[0], False, "bare integer"),
        ("5H 5D 5C JS", "5S", "no", "crib must be True or False"),
    ],
)
def test_bad_hands(score, hand, starter, crib, reason):
    with pytest.raises(CribbageError, match=reason):
        score(hand, starter, crib=crib)


def test_fourteen_cards_are_too_many():
    with pytest.raises(CribbageError, match="at most 13"):
        fifteens(oracle.DECK[:14])


@settings(max_examples=300)
@given(distinct_cards(4), st.booleans(), st.booleans())
def test_before_the_cut(hand, is_a_flush, crib):
    if is_a_flush and len({card[0] for card in hand}) == 4:
        hand = [f"{card[0]}H" for card in hand]
    by_ranks = oracle.fifteens(hand) + oracle.pairs(hand) + oracle.runs(hand)
    flush = 4 * (len({card[1] for card in hand}) == 1 and not crib)
    for given_as in (hand, parse_cards(hand), " and ".join(hand)):
        assert score_hand(given_as, None, crib=crib) == by_ranks + flush
        assert explain_hand(given_as, None, crib=crib).points == by_ranks + flush
    assert (flushes(hand, None, crib=crib).points, nobs(hand, None).points) == (flush, 0)
    assert score_hand([card[0] for card in hand], None) == by_ranks


def test_before_the_cut_a_missing_suit_may_still_hide_a_flush():
    assert score_hand("5H 5D 5C J", None) == 14
    with pytest.raises(CribbageError, match="could hide"):
        score_hand("2H 4H 6H 8", None)


@settings(max_examples=600)
@given(distinct_cards(5), st.sampled_from(list(SPELLINGS)), st.booleans(), st.booleans())
def test_every_usual_spelling_is_looked_up(cards, spelling, crib, is_five_card):
    variant = "five-card" if is_five_card else "six-card"
    *hand, starter = cards[1:] if is_five_card and not crib else cards
    spell, shown = SPELLINGS[spelling], [*hand, starter]
    by_ranks = oracle.fifteens(shown) + oracle.pairs(shown) + oracle.runs(shown)
    points = by_ranks if spelling.startswith("bare") else oracle.show(hand, starter, crib)
    typed, terms = (spell(hand), spell([starter])), {"crib": crib, "variant": variant}
    with patch.object(Reader, "sees", side_effect=AssertionError):
        assert score_hand(*typed, **terms) == explain_hand(*typed, **terms).points == points
        assert score_hand([spell([card]) for card in hand], typed[1], **terms) == points


@pytest.mark.parametrize(
    ("hand", "starter", "variant"),
    [
        ("5-5-5-5", "5", "six-card"),
        ("5 5 5", "5", "six-card"),
        ("5,5,5,J", "5", "five-card"),
        ("a 5, 6 7", "8", "six-card"),
        ("5H 6D 6D", "7S", "five-card"),
        ("5H 5H 6D", "7S", "five-card"),
        ("5H 6D 7S", "7S", "five-card"),
        ("5H 6D 7S 8S", "9S", "five-card"),
        ("5 6 7", "8", "seven-card"),
    ],
)
def test_no_lookup_takes_a_bad_hand(hand, starter, variant):
    with pytest.raises(CribbageError):
        score_hand(hand, starter, variant=variant)
