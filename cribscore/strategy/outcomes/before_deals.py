"""The chance of each result from any score, before a deal."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import fft

from cribscore.data import Array, load
from cribscore.game import evaluator_for, is_searched
from cribscore.scoring import VariantName
from cribscore.strategy.outcomes.arrivals import first_home, results_for
from cribscore.strategy.outcomes.results import (
    GAINS,
    LEAST_CHANCE,
    LEVELS,
    THE_GAME,
    PointsToGo,
    ResultTable,
    contest_chances,
    contests,
    first_wins,
    from_standpoint,
    skunks_possible,
)
from cribscore.strategy.outcomes.standpoint import Standpoint, read_standpoint
from cribscore.strategy.tables import DEALER, Needs, deal_race


class Chances(NamedTuple):
    """One side's chances before a deal.

    Attributes:
        win: That it wins the game.
        skunk: That it wins by a skunk or a double skunk.
        skunked: That another side does.

    Examples:
        >>> strategy.chances(100, 100, own_crib=True).skunk
        0.0
    """

    win: float
    skunk: float
    skunked: float


def chances(
    my_score: int,
    their_score: int | Sequence[int],
    *,
    own_crib: bool,
    target: int | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: int | None = None,
) -> Chances:
    """My chances of winning and of a skunk, in a game between experts, before the next deal.

    Args:
        my_score: Below the target.
        their_score: Below the target. With three players it is a pair, from my left.
        own_crib: Whether the next crib is my side's.
        target: The score that wins. The default is 121, or 61 for five-card.
        players: 2, 3, or 4 in partnerships.
        variant: `"six-card"`, or `"five-card"` for two players.
        from_dealer: My place at the table: 0 is the dealer, and 1 is on their left and leads. It is
            needed only where it matters and nothing else settles it.

    Examples:
        >>> round(strategy.chances(100, 70, own_crib=True).skunk, 1)
        0.8
        >>> strategy.chances(80, (70, 60), own_crib=True, players=3).win > 0.5
        True
    """
    return chances_at(
        read_standpoint(own_crib, my_score, their_score, target, players, variant, from_dealer)
    )


def win_probability(
    my_score: int,
    their_score: int | Sequence[int],
    *,
    own_crib: bool,
    target: int | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: int | None = None,
) -> float:
    """The `win` of `chances`, which takes the same arguments.

    Examples:
        >>> round(strategy.win_probability(0, 0, own_crib=True), 2)
        0.56
        >>> strategy.win_probability(115, 115, own_crib=True) < 0.5  # The other counts first.
        True
    """
    return chances_at(
        read_standpoint(own_crib, my_score, their_score, target, players, variant, from_dealer)
    ).win


def chances_at(standpoint: Standpoint) -> Chances:
    rules, own_crib, (mine, *others) = standpoint.rules, standpoint.own_crib, standpoint.scores
    if is_searched(rules):
        needs = PointsToGo(rules.target - mine, rules.target - others[0], rules.target)
        results = from_standpoint(result_table(rules.target)[needs.by_seat(own_crib)], own_crib)
    else:
        side = int(own_crib) if rules.sides == 2 else standpoint.place
        from_the_lead = np.roll(standpoint.needs, side)[:, None]
        (results,) = results_for(
            side, first_home(evaluator_for(rules).kind, from_the_lead, rules.target)
        )
    can_skunk, can_be_skunked = skunks_possible(standpoint.needs, rules.target)
    return Chances(
        float(first_wins(results).round(12).clip(LEAST_CHANCE, 1 - LEAST_CHANCE)),
        max(float(results[1:LEVELS].sum()), LEAST_CHANCE * can_skunk),
        max(float(results[LEVELS + 1 :].sum()), LEAST_CHANCE * can_be_skunked),
    )


@lru_cache(maxsize=4)
def result_table(target: int) -> ResultTable:
    wins = load("winning")["wins"]
    return ResultTable(target, wins if target < len(wins) else _extended(wins, target))


def _extended(shipped: Array, most: int) -> Array:
    """The dealer's chance for greater needs. Each pass looks one deal further ahead."""
    deal, size = deal_race(load("deals")), (most + 1 + max(GAINS),) * 2
    out_now = np.zeros((most + 1, most + 1))
    reached = deal.reaching[DEALER].cumsum(axis=1).T
    out_now[1:, : reached.shape[1]] = reached[np.arange(most).clip(max=len(reached) - 1)]
    wins, gains = np.full_like(out_now, 0.5), fft.rfft2(deal.totals, size)
    while True:
        # The deal passes, so the seats change places.
        later = np.pad(1 - wins[1:, 1:].T, (1, 0))
        ahead = out_now + fft.irfft2(gains * fft.rfft2(later, size), size)[: most + 1, : most + 1]
        ahead = ahead.clip(10 * LEAST_CHANCE, 1 - 10 * LEAST_CHANCE)
        ahead[0], ahead[1:, 0] = 0, 1
        ahead[: len(shipped), : len(shipped)] = shipped
        if np.abs(ahead - wins).max() < LEAST_CHANCE:
            return np.asarray(ahead)
        wins = ahead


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
