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
from cribscore.discard.by_ranks import keep_of, throw_of
from cribscore.discard.crib import average_cribs_by
from cribscore.discard.rates import Rates
from cribscore.discard.throwers import Thrower, random_probabilities, thrown_together
from cribscore.game import STANDARD_RULES, Rules, is_searched, variant_of
from cribscore.scoring import CRIB_SIZE, rank_sets, unseen_counts


class Habits(ABC):
    """How the others throw and keep, in one kind of game.

    Attributes:
        rules: The players and the variant.
        keeps_to_the_score: Whether they change what they keep in a close finish.
    """

    keeps_to_the_score = False

    def __init__(self, rules: Rules = STANDARD_RULES) -> None:
        self.rules = rules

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

    @property
    @abstractmethod
    def chances(self) -> Array:
        """`[their place, ranks dealt, choice]`: how often they make each throw."""

    @cached_property
    def split_odds(self) -> Array:
        """`[their place, keep, throw]`: the chance of one such split of the cards dealt."""
        keeps, throws = keep_of(self.rules).ravel(), throw_of(self.rules).ravel()
        cells, stray = keeps * (throws.max() + 1) + throws, self.rates.random_keeps
        odds = [np.bincount(cells, by.ravel()) / np.bincount(cells) for by in self.chances]
        by_split = np.reshape(odds, (len(odds), keeps.max() + 1, -1))
        return np.asarray((1 - stray) * by_split + stray / self.chances.shape[-1])

    @cached_property
    def average_cribs(self) -> Array:
        """`[my place, my throw]`."""
        return self.count_average_cribs()

    def count_average_cribs(self) -> Array:
        rests = (partial(self.rest_from, place=place) for place in range(self.rules.players))
        return np.array([average_cribs_by(self.rules.cards_discarded, rest) for rest in rests])

    @cached_property
    def rates(self) -> Rates:
        return Rates()

    @cached_property
    def keep_pegging(self) -> Array:
        """`[my place, keep]`: my side's mean points in the play, less the mean of the others'."""
        if is_searched(self.rules):
            return load("keeps", "net")["net"]
        return shipped_for(self.rules, "keep_pegging")


@lru_cache(maxsize=256)
def _remembered(habits: Habits, unseen: tuple[int, ...], place: int) -> Array:
    return habits.rest_from(np.array(unseen), place)


class ExpertHabits(Habits):
    """Read from the shipped tables, each when it is first needed."""

    keeps_to_the_score = True

    def rest_from(self, unseen: Array, place: int) -> Array:
        others = [one.probabilities(unseen) for at, one in enumerate(self.throwers) if at != place]
        return others[0] if len(others) == 1 else thrown_together(others, unseen)

    @cached_property
    def choices(self) -> Array:
        """`[their place, ranks dealt]`."""
        return self._shipped("opponent", "choices")

    @property
    def chances(self) -> Array:
        return np.asarray(np.eye(keep_of(self.rules).shape[1])[self.choices])

    @cached_property
    def throwers(self) -> list[Thrower]:
        return [Thrower(choices, self.rules) for choices in self.choices]

    @cached_property
    def average_cribs(self) -> Array:
        return self._shipped("opponent", "average_cribs")

    @cached_property
    def keep_priors(self) -> Array:
        return self._shipped("keep_priors", "priors")

    @cached_property
    def rates(self) -> Rates:
        if is_searched(self.rules):
            return Rates()
        return Rates(flush_preference=float(shipped_for(self.rules, "flush_preference")))

    def _shipped(self, solved_table: str, name: str) -> Array:
        is_apart = is_searched(self.rules)
        return load(solved_table, name)[name] if is_apart else shipped_for(self.rules, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return expert_habits, (self.rules,)  # Without its tables.


class RandomHabits(Habits):
    """Players who throw anything."""

    @cached_property
    def rates(self) -> Rates:
        return Rates(flush_preference=1)

    @property
    def chances(self) -> Array:
        shape = keep_of(self.rules).shape
        return np.full((self.rules.players, *shape), 1 / shape[1])

    def rest_from(self, unseen: Array, place: int) -> Array:
        return random_probabilities(CRIB_SIZE - self.rules.cards_discarded, unseen)

    @cached_property
    def keep_priors(self) -> Array:
        return np.ones((self.rules.players, len(rank_sets(variant_of(self.rules).kept))))

    def __reduce__(self) -> tuple[Any, ...]:
        return random_habits, (self.rules,)


@cache
def expert_habits(kind: Rules) -> ExpertHabits:
    return ExpertHabits(kind)


@cache
def random_habits(kind: Rules) -> Habits:
    return RandomHabits(kind)


EXPERT = expert_habits(STANDARD_RULES)


def table_name(rules: Rules) -> str:
    """Of the one file that holds all that is shipped for a game that is not solved."""
    return f"games/{rules.players}-{rules.variant}"


def shipped_for(rules: Rules, name: str) -> Array:
    return load(table_name(rules), name)[name]
