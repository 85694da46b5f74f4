"""The habits of a player whose throws have been fitted."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from cribscore.data import Array
from cribscore.discard.by_ranks import as_priors, throw_of
from cribscore.discard.fitting import chances_of, summed_by_pair
from cribscore.discard.habits import EXPERT, Habits
from cribscore.discard.throwers import DEALT, THROW_PLACES
from cribscore.scoring import COPIES, RANKS, rank_counts, ways

# The expert's throws count for as much as this many deals, so that a few change little.
_EXPERT_DEALS = 8


class Fit(NamedTuple):
    """For one seat."""

    deals: int
    weights: tuple[float, ...]


class FittedHabits(Habits):
    def __init__(self, fits: tuple[Fit, ...]) -> None:
        self.fits = fits

    @cached_property
    def chances(self) -> Array:
        """`[their place, ranks dealt, choice]`."""
        mixed = []
        for place, (deals, weights) in enumerate(self.fits):
            trust = deals / (deals + _EXPERT_DEALS)
            as_expert = np.eye(len(THROW_PLACES))[EXPERT.choices[place]]
            mixed.append(trust * chances_of(np.array(weights), place) + (1 - trust) * as_expert)
        return np.array(mixed)

    @cached_property
    def _throws(self) -> list[Array]:
        return [summed_by_pair(chances, throw_of()) for chances in self.chances]

    def rest_from(self, unseen: Array, place: int) -> Array:
        weights = ways(DEALT, unseen)
        (possible,) = weights.nonzero()
        starters = weights[possible, None] * (unseen - rank_counts(DEALT)[possible])
        both = self._throws[1 - place][possible].T @ starters
        return np.asarray(both / both.sum())

    @cached_property
    def keep_priors(self) -> Array:
        deck = np.full(RANKS, COPIES)
        return np.array(
            [
                as_priors(chances, deck, self.rates.random_keeps) if fit.deals else expert
                for fit, chances, expert in zip(
                    self.fits, self.chances, EXPERT.keep_priors, strict=True
                )
            ]
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return fitted_habits, (self.fits,)


@lru_cache(maxsize=4)
def fitted_habits(fits: tuple[Fit, ...]) -> FittedHabits:
    """A duel copies its players for each game, and the copies should share their tables."""
    return FittedHabits(fits)
