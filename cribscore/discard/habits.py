"""What is supposed of the opponent. All analysis and advice takes one of these values."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from cribscore.arguments import own_crib_flag
from cribscore.cards import Card, Cards, parse_ranks, require_count
from cribscore.data import Array, load
from cribscore.discard.rates import Rates
from cribscore.discard.throwers import THROWN, Thrower
from cribscore.scoring import index_of, unseen_counts


class Habits(ABC):
    """How a player throws and keeps in the two-player game. Each holds its own caches.

    Attributes:
        keeps_to_the_score: Whether they change what they keep in a close finish.
    """

    rates = Rates()
    keeps_to_the_score = False

    def __init__(self) -> None:
        self._remembered = lru_cache(maxsize=256)(
            lambda unseen, deals: self.throws_from(np.array(unseen), deals)
        )

    def throw_probabilities(self, seen: Sequence[Card], *, thrower_deals: bool) -> Array:
        """`[their throw, starter]`, as ranks, when they hold none of the cards `seen`."""
        return self._remembered(tuple(unseen_counts(seen).tolist()), thrower_deals)

    @abstractmethod
    def throws_from(self, unseen: Array, thrower_deals: bool) -> Array:
        """The same, given how many of each rank are unseen."""

    @property
    @abstractmethod
    def keep_priors(self) -> Array:
        """`[whether they deal, keep]`: how much likelier than chance each keep is."""


class ExpertHabits(Habits):
    """Read from the shipped tables, each when it is first needed."""

    keeps_to_the_score = True

    def throws_from(self, unseen: Array, thrower_deals: bool) -> Array:
        return self.throwers[thrower_deals].probabilities(unseen)

    @cached_property
    def throwers(self) -> list[Thrower]:
        """By whether the crib is the thrower's own."""
        return list(map(Thrower, load("opponent")["choices"]))

    @cached_property
    def average_cribs(self) -> Array:
        """`[whether the crib is mine, my throw]`."""
        return load("opponent")["average_cribs"]

    @cached_property
    def keep_priors(self) -> Array:
        return load("keep_priors")["priors"]


EXPERT = ExpertHabits()


def average_crib(discard: Cards, *, own_crib: bool) -> float:
    """The mean crib when you throw these two ranks and an expert throws the rest.

    This is the table that players learn, so it goes by ranks and averages over suits and over
    what you keep. `analyze_discards` gives the exact value for a given hand.

    Args:
        discard: The two cards thrown. Bare ranks work.
        own_crib: Whether the crib is yours, which decides what the expert throws to it.

    Examples:
        >>> average_crib("5-5", own_crib=True) > 8 > 4 > average_crib("9-K", own_crib=True)
        True
    """
    cards = parse_ranks(discard)
    require_count(cards, THROWN, "a discard")
    return float(EXPERT.average_cribs[int(own_crib_flag(own_crib)), index_of(cards)])
