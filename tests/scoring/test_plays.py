import numpy as np
import pytest
from hypothesis import given, settings

from cribscore import (
    CribbageError,
    IllegalMoveError,
    explain_count,
    explain_pegging,
    explain_play,
    score_pegging,
    score_play,
)
from cribscore.scoring import lay_ranks
from tests import oracle
from tests.helpers import distinct_cards, outside_cases


@settings(max_examples=400)
@given(distinct_cards(13))
def test_each_card_of_a_count_equals_the_oracle(cards):
    pile = [card for size, card in enumerate(cards, 1) if oracle.count(cards[:size]) <= 31]
    tail = count = np.zeros(1, int)
    for size, score in enumerate(explain_count(pile)):
        tail, count, in_table = lay_ranks(tail, count, np.array([oracle.rank(pile[size]) - 1]))
        assert (
            oracle.last_card_points(pile[: size + 1])
            == score.points
            == score_play(pile[:size], pile[size])
            == explain_play(pile[:size], pile[size]).points
            == in_table[0]
        )


def test_outside_cases():
    for case in outside_cases("pegging.jsonl"):
        assert [score.points for score in explain_count(case["pile"])] == case["points"]
    for case in outside_cases("plays.jsonl"):
        assert list(score_pegging(case["hands"], case["order"])) == case["points"]


@pytest.mark.parametrize(
    ("pile", "card", "points"),
    [
        ("4-5-4", "3", 3),
        ("7-6-8", "6", 0),
        ("K-6-7", "8", 5),  # A run and 31.
        ("K", "5", 2),  # A court card adds ten.
        ("A-7-2-6-3-5", "4", 7),
        ("7-7-7", "7", 12),
    ],
)
def test_known_faults_of_other_programs(pile, card, points):
    assert score_play(pile, card) == points


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("KH QH", "card 2 .*QH is seat 0's, but it is seat 1's turn"),
        ("KH 5D QH 7S", "card 4 .*7S is seat 1's, but it is seat 0's turn"),
        ("KH 5D QH 9C", "card 4 .*9C would take the count from 25 to 34"),
        ("KH 2D", "card 2 .*2D is in no hand"),
        ("KH 5D KH", "card 3 .*laid already"),
    ],
)
def test_illegal_orders(order, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        explain_pegging(["KH QH 9C AC", "5D 7S 8S 9S"], order)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: score_pegging(["K-9", "Q-9"], "K-Q"), "still to be laid"),
        (lambda: score_pegging(["K-9"], "K"), "2, 3 or 4 hands"),
        (lambda: score_pegging(["K-9", "Q"], "K"), "same number"),
        (lambda: score_pegging(["KH", "KH"], "K-K"), "twice"),
        (lambda: score_pegging(["K", "Q"], "K-Q", leader=2), "leader"),
        (lambda: explain_count("K-K-K-2"), "2 would take the count from 30 to 32"),
        (lambda: score_play("5H", "5H"), "twice"),
    ],
)
def test_bad_input(call, reason):
    with pytest.raises(CribbageError, match=reason):
        call()
