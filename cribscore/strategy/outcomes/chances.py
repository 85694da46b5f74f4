"""The chance of each result from any score, by dynamic programming.

Somebody scores in every deal, so a position depends only on those nearer the end. From 118 all,
say, a deal either ends the game or leads to a score such as 120-119, whose results are known by
then. Close finishes take their chance of winning from their own solutions instead.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribscore.arguments import own_crib_flag, whole_number
from cribscore.data import Array, load
from cribscore.errors import Argument, CribbageError, Message
from cribscore.game import COUNTINGS, MATCH_POINTS, STANDARD_TARGET, Rules, Support, skunk_lines
from cribscore.strategy.outcomes.results import (
    LEAST_CHANCE,
    LEVELS,
    RESULTS,
    PointsToGo,
    ResultTable,
    first_wins,
    from_standpoint,
    with_chance,
)
from cribscore.strategy.tables import Race, deal_race

ADVICE = Support(
    f"six-card cribbage between two players, to a target of at most {STANDARD_TARGET}",
    {"target": range(1, STANDARD_TARGET + 1), "match_scoring": MATCH_POINTS, "counting": COUNTINGS},
    hint="; GreedyBot plays any game",
)
# The table's deals were played for points. Between players who play to win, one who is far behind
# takes risks, and the odds that a loss is a skunk are this much higher. It is fitted to self-play.
_SKUNK_ODDS = 1.2


def win_probability(
    my_score: int, their_score: int, *, own_crib: bool, target: int = STANDARD_TARGET
) -> float:
    """My chance of winning a two-player game between experts, before the next deal.

    Args:
        my_score: Below the target.
        their_score: Below the target.
        own_crib: Whether I deal next.
        target: At most 121.

    Examples:
        >>> round(strategy.win_probability(0, 0, own_crib=True), 2)
        0.56
        >>> strategy.win_probability(115, 115, own_crib=True) < 0.5  # The other counts first.
        True
    """
    own_crib = own_crib_flag(own_crib)
    mine, theirs, _ = read_points_to_go(my_score, their_score, target)
    # Only skunks depend on the target, so the shipped table serves every one.
    return float(first_wins(_results(PointsToGo(mine, theirs, STANDARD_TARGET), own_crib)))


class Chances(NamedTuple):
    win: float
    skunk: float
    skunked: float


def chances_before_deal(my_score: int, their_score: int, *, own_crib: bool, target: int) -> Chances:
    to_go = read_points_to_go(my_score, their_score, target)
    results, line = _results(to_go, own_crib), skunk_lines(target)[0]
    return Chances(
        float(first_wins(results)),
        max(float(results[1:LEVELS].sum()), LEAST_CHANCE * (their_score < line)),
        max(float(results[LEVELS + 1 :].sum()), LEAST_CHANCE * (my_score < line)),
    )


def _results(to_go: PointsToGo, own_crib: bool) -> Array:
    """With my wins first."""
    return from_standpoint(result_table(to_go.target)[to_go.by_seat(own_crib)], own_crib)


def read_points_to_go(my_score: int, their_score: int, target: int) -> PointsToGo:
    target = whole_number("target", target, 1, STANDARD_TARGET)
    to_go = []
    for name, score in (("my_score", my_score), ("their_score", their_score)):
        to_go.append(target - whole_number(name, score, 0))
        if to_go[-1] <= 0:
            raise CribbageError(
                Message(Argument(name), f" is at or past the target of {target}: the game is over")
            )
    return PointsToGo(to_go[0], to_go[1], target)


@lru_cache(maxsize=8)
def result_table(target: int) -> ResultTable:
    shipped = load("winning")
    board, to_go = ResultTable(target), np.arange(1, target + 1)
    if target == STANDARD_TARGET:
        results = shipped["results"].astype(float)
        results /= results.sum(axis=2, keepdims=True)
    else:
        solved = solve_results(target, deal_race(load("deals")), shipped["finishes"])
        results = solved[to_go[:, None], to_go]
    is_skunk = np.arange(RESULTS) % LEVELS > 0
    board[to_go[:, None], to_go] = with_chance(results * _SKUNK_ODDS**is_skunk, first_wins(results))
    return board


def solve_results(target: int, deal: Race, finishes: Array) -> ResultTable:
    """`finishes[pone's to go, dealer's to go]` is the dealer's chance where solved, else NaN."""
    board, wins = ResultTable(target), np.zeros((target + 1, target + 1))
    wins[:, 0] = 1
    cells = [(pone, dealer) for pone, dealer in np.ndindex(wins.shape) if pone and dealer]
    for pone, dealer in sorted(cells, key=sum):
        results = board.counting(pone, dealer).after_whole_deal(deal)
        is_solved = pone < finishes.shape[0] and dealer < finishes.shape[1]
        win = finishes[pone, dealer] if is_solved else np.nan
        win = float(first_wins(results) if np.isnan(win) else win)
        # A point never hurts, though two estimates made in different ways might say so.
        win = min(max(win, wins[pone - 1, dealer]), wins[pone, dealer - 1])
        wins[pone, dealer] = win = min(max(win, 10 * LEAST_CHANCE), 1 - 10 * LEAST_CHANCE)
        board[pone, dealer] = with_chance(results, win)
    return board


def supports(rules: Rules) -> bool:
    return ADVICE.covers(rules)
