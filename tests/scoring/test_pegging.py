import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import (
    CountEnded,
    CribbageError,
    IllegalMoveError,
    Played,
    SaidGo,
    explain_count,
    explain_pegging,
    explain_play,
    score_pegging,
    score_play,
)
from cribscore.scoring import lay_ranks
from tests import oracle
from tests.helpers import distinct_cards, outside_cases


@st.composite
def plays(draw):
    """Hands, the leader, and each `(seat, card, points)` as the oracle plays them out."""
    players = draw(st.integers(2, 4))
    cards, leader = draw(distinct_cards(4 * players)), draw(st.integers(0, players - 1))
    hands = [cards[seat::players] for seat in range(players)]
    laid = list(oracle.play_out(hands, leader, lambda fit: draw(st.sampled_from(fit))))
    return hands, leader, laid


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


@settings(max_examples=400)
@given(plays())
def test_whole_plays_equal_the_oracle(play):
    hands, leader, laid = play
    order = [card for _, card, _ in laid]
    totals = tuple(sum(p for s, _, p in laid if s == seat) for seat in range(len(hands)))
    assert score_pegging(hands, order, leader=leader) == totals
    ranks = [[card[0] for card in cards] for cards in (*hands, order)]
    assert score_pegging(ranks[:-1], ranks[-1], leader=leader) == totals


@given(plays())
def test_each_count_has_one_ending_and_only_stuck_seats_say_go_once(play):
    hands, leader, laid = play
    events = explain_pegging(hands, [card for _, card, _ in laid], leader=leader)
    held, last, said = [list(hand) for hand in hands], None, []
    for event in events:
        match event:
            case Played(seat, card):
                held[seat].remove(str(card))
                last = event
            case SaidGo(seat):
                assert seat not in said
                assert min(map(oracle.value, held[seat])) + last.count > 31
                said.append(seat)
            case CountEnded(seat, score):
                assert (seat, score.points) == (last.seat, last.count != 31)
                assert [c.kind for c in score.combos] in ([], ["go" if any(held) else "last_card"])
                last, said = None, []
    assert last is None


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


def test_a_final_31_is_two_and_nothing_crosses_a_reset():
    assert score_pegging(["K-9", "Q-2"], "K-Q-9-2") == (0, 2)
    assert score_pegging(["K-9", "Q-9"], "K-Q-9-9") == (1, 1)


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
