"""What is supposed of the other players. All analysis and advice takes one of these values.

A *place* is a player's turn in the order of play: 0 leads, and the last deals. So with two players
it is also whether the crib is their own.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array, load
from cribscore.discard.crib import average_cribs_by
from cribscore.discard.rates import Rates
from cribscore.discard.throwers import Thrower, random_probabilities
from cribscore.game import STANDARD_RULES, Rules, variant_of
from cribscore.scoring import CRIB_SIZE, rank_sets, unseen_counts


class Habits(ABC):
    """How the others throw and keep, in one kind of game.

    Attributes:
        rules: The players and the variant.
        keeps_to_the_score: Whether they change what they keep in a close finish.
    """

    rules = STANDARD_RULES
    rates = Rates()
    keeps_to_the_score = False

    def rest_of_crib(self, seen: Sequence[Card], place: int) -> Array:
        """`[the rest of the crib, starter]`, as ranks, for one at `place` who has `seen` these."""
        return _remembered(self, tuple(unseen_counts(seen).tolist()), place)

    @abstractmethod
    def rest_from(self, unseen: Array, place: int) -> Array:
        """The same, given how many of each rank are unseen."""

    @property
    @abstractmethod
    def keep_priors(self) -> Array:
        """`[their place, keep]`: how much likelier than chance each keep is."""

    @cached_property
    def average_cribs(self) -> Array:
        """`[my place, my throw]`."""
        rests = (partial(self.rest_from, place=place) for place in range(self.rules.players))
        return np.array([average_cribs_by(self.rules.cards_discarded, rest) for rest in rests])

    @cached_property
    def keep_pegging(self) -> Array:
        """`[my place, keep]`: my side's mean points in the play, less the mean of the others'."""
        return load("keeps", "net")["net"]


@lru_cache(maxsize=256)
def _remembered(habits: Habits, unseen: tuple[int, ...], place: int) -> Array:
    return habits.rest_from(np.array(unseen), place)


class ExpertHabits(Habits):
    """Read from the shipped tables, each when it is first needed."""

    keeps_to_the_score = True

    def rest_from(self, unseen: Array, place: int) -> Array:
        return self.throwers[1 - place].probabilities(unseen)

    @cached_property
    def choices(self) -> Array:
        """`[their place, ranks dealt]`."""
        return load("opponent")["choices"]

    @cached_property
    def throwers(self) -> list[Thrower]:
        return list(map(Thrower, self.choices))

    @cached_property
    def average_cribs(self) -> Array:
        return load("opponent")["average_cribs"]

    @cached_property
    def keep_priors(self) -> Array:
        return load("keep_priors")["priors"]

    def __reduce__(self) -> str:
        return "EXPERT"  # By name, and not with its tables.


class RandomHabits(Habits):
    """Players who throw anything."""

    rates = Rates(flush_preference=1)

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def rest_from(self, unseen: Array, place: int) -> Array:
        return random_probabilities(CRIB_SIZE - self.rules.cards_discarded, unseen)

    @cached_property
    def keep_priors(self) -> Array:
        return np.ones((self.rules.players, len(rank_sets(variant_of(self.rules).kept))))

    def __reduce__(self) -> tuple[Any, ...]:
        return random_habits, (self.rules,)


EXPERT = ExpertHabits()


@cache
def random_habits(rules: Rules) -> Habits:
    return RandomHabits(rules)
