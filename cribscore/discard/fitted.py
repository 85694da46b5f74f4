"""The habits of a player whose throws have been fitted."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from cribscore.data import Array
from cribscore.discard.by_ranks import as_priors, throw_of
from cribscore.discard.fitting import chances_of, summed_by_pair
from cribscore.discard.habits import EXPERT, Habits
from cribscore.discard.throwers import DEALT, MixedThrower
from cribscore.scoring import COPIES, RANKS

# The expert's throws count for as much as this many deals, so that a few change little.
_EXPERT_DEALS = 8


class Fit(NamedTuple):
    """For one seat."""

    deals: int
    weights: tuple[float, ...]


class FittedHabits(Habits):
    def __init__(self, fits: tuple[Fit, ...]) -> None:
        super().__init__()
        self.fits = fits

    @cached_property
    def chances(self) -> Array:
        mixed = []
        for place, (deals, weights) in enumerate(self.fits):
            trust = deals / (deals + _EXPERT_DEALS)
            own = chances_of(np.array(weights), place)
            mixed.append(trust * own + (1 - trust) * EXPERT.chances[place])
        return np.array(mixed)

    @cached_property
    def _throwers(self) -> list[MixedThrower]:
        return [MixedThrower(summed_by_pair(by, throw_of()), DEALT) for by in self.chances]

    def rest_from(self, unseen: Array, place: int) -> Array:
        return self._throwers[1 - place].probabilities(unseen)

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
