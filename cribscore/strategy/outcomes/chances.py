"""The chance of each result from any score, before a deal."""

from functools import lru_cache
from typing import NamedTuple

from cribscore.arguments import own_crib_flag, whole_number
from cribscore.data import Array, load
from cribscore.errors import Argument, CribbageError, Message
from cribscore.game import COUNTINGS, MATCH_POINTS, STANDARD_TARGET, Rules, Support, skunk_lines
from cribscore.strategy.outcomes.results import (
    LEAST_CHANCE,
    LEVELS,
    THE_GAME,
    PointsToGo,
    ResultTable,
    contest_chances,
    contests,
    first_wins,
    from_standpoint,
)
from cribscore.strategy.tables import Needs

ADVICE = Support(
    f"six-card cribbage between two players, to a target of at most {STANDARD_TARGET}",
    {"target": range(1, STANDARD_TARGET + 1), "match_scoring": MATCH_POINTS, "counting": COUNTINGS},
    hint="; GreedyBot plays any game",
)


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
    return ResultTable(target, load("winning")["wins"])


class Contest(NamedTuple):
    place: int  # Among `contests`.
    needs: Needs


def main_contest(to_go: PointsToGo, own_crib: bool, stakes: Array) -> Contest:
    """The one that a deal is played for: where the most is both at stake and in doubt."""
    needs = to_go.by_seat(own_crib)
    chances = contest_chances(result_table(to_go.target)[needs])
    place = int((stakes * chances * (1 - chances)).argmax())
    found = contests(*needs, to_go.target)[place]
    return Contest(place, found) if min(found) > 0 else Contest(THE_GAME, needs)


def supports(rules: Rules) -> bool:
    return ADVICE.covers(rules)
