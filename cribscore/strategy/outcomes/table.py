"""The results before a deal from every pair of scores, in six-card cribbage for two."""

from functools import lru_cache
from math import ceil

import numpy as np
from numpy import fft

from cribscore.data import Array, Floats, Ints, load
from cribscore.strategy.outcomes.results import (
    GAINS,
    LEAST_CHANCE,
    RESULTS,
    Counting,
    Goal,
    contest_margins,
    results_of,
    skunk_levels,
    swapped,
)
from cribscore.strategy.tables import DEALER, PONE, Needs, deal_race

# Results are worked out for a square of scores of this size at a time, when it is first needed.
_SQUARE = 128
# Chances are summed exactly up to this need. In a longer game, two needs that add up to more than
# the second figure are scaled down to it.
_MOST_SUMMED, _SCALED_TOTAL = 250, 350


class ResultTable:
    """The results from every score of a game to one target.

    All follows from `wins[pone's need, dealer's need]`, the chance that the dealer wins.
    """

    def __init__(self, goal: Goal, wins: Floats) -> None:
        self._goal, self._wins = goal, wins
        levels = skunk_levels(np.arange(goal.target + _SQUARE + max(GAINS)), goal)
        is_short = np.arange(len(levels)) < goal.target
        self._dealer_wins = np.eye(RESULTS)[levels] * is_short[:, None]
        self._pone_wins = swapped(self._dealer_wins)
        self._square = lru_cache(maxsize=8)(self._count_square)

    def __getitem__(self, needs: Needs) -> Floats:
        """The results before a deal, which are those after a scoreless one by the other dealer."""
        return swapped(self.counting(Needs(pone=needs.dealer, dealer=needs.pone)).counted[0, 0])

    def counting(self, needs: Needs) -> Counting:
        pone, dealer = self._goal.target - needs.pone, self._goal.target - needs.dealer
        row, column = pone % _SQUARE, dealer % _SQUARE
        square = self._square(pone - row, dealer - column)
        return Counting(
            needs,
            self._pone_wins[dealer : dealer + GAINS[DEALER]],
            self._dealer_wins[pone : pone + GAINS[PONE]],
            square[row : row + GAINS[PONE], column : column + GAINS[DEALER]],
        )

    def _count_square(self, pone: int, dealer: int) -> Floats:
        """`[pone's gain, dealer's gain, result]` as a deal ends, from these scores."""
        ended = np.zeros((_SQUARE + GAINS[PONE], _SQUARE + GAINS[DEALER], RESULTS))
        needs = self._goal.target - pone, self._goal.target - dealer
        rows, columns = np.minimum(needs, ended.shape[:2])
        ended[:rows, columns:] = self._dealer_wins[pone : pone + rows, None]
        # The deal passes, so the next deal's dealer is this one's pone.
        next_dealer, next_pone = np.reshape(needs, (2, 1, 1)) - np.indices((rows, columns))
        chances = [
            self._dealer_first(next_pone - less.pone, next_dealer - less.dealer)
            for less in contest_margins(self._goal)
        ]
        ended[:rows, :columns] = swapped(results_of(np.stack(chances, axis=-1)))
        return ended

    def _dealer_first(self, pone: Ints, dealer: Ints) -> Floats:
        most = len(self._wins) - 1
        chances = self._wins[pone.clip(0, most), dealer.clip(0, most)]
        if self._goal.target > most:
            is_far = (pone + dealer > _SCALED_TOTAL) & (pone > 0) & (dealer > 0)
            chances[is_far] = _scaled(self._wins, pone[is_far], dealer[is_far])
        return np.asarray(chances)


def _scaled(wins: Floats, pone: Ints, dealer: Ints) -> Floats:
    """Luck grows as the square root of the distance, so a lead is worth that much less."""
    pones = np.arange(_SCALED_TOTAL - _MOST_SUMMED, _MOST_SUMMED + 1)
    leads, chances = 2 * pones - _SCALED_TOTAL, wins[pones, _SCALED_TOTAL - pones]
    even = np.interp(0.5, chances, leads)
    lead = even + (pone - dealer - even) * np.sqrt(_SCALED_TOTAL / (pone + dealer))
    return np.asarray(np.interp(lead, leads, chances))


@lru_cache(maxsize=4)
def result_table(goal: Goal) -> ResultTable:
    wins, most = load("winning")["wins"], min(goal.target, _MOST_SUMMED)
    return ResultTable(goal, wins if most < len(wins) else extended(wins, most))


def extended(shipped: Array, most: int) -> Array:
    """The dealer's chance for greater needs. Each pass looks one deal further ahead."""
    # Sizes with small factors are the quick ones to transform.
    deal, size = deal_race(load("deals")), (ceil((most + 1 + max(GAINS)) / 48) * 48,) * 2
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
