"""What the rest of the crib, and the starter, are likely to be."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cribscore.data import Array
from cribscore.game import STANDARD_RULES, Rules
from cribscore.scoring import (
    RANKS,
    rank_counts,
    rank_sets,
    set_index,
    ways,
)

DEALT = STANDARD_RULES.cards_dealt
THROWN = STANDARD_RULES.cards_discarded


class Places(NamedTuple):
    """`[choice, card]`: each way to split a hand, as places in it, the lowest throws first."""

    kept: Array
    thrown: Array


@cache
def split_places(rules: Rules) -> Places:
    places = range(rules.cards_dealt)
    throws = list(combinations(places, rules.cards_discarded))
    keeps = [[place for place in places if place not in throw] for throw in throws]
    return Places(np.array(keeps), np.array(throws))


KEEP_PLACES, THROW_PLACES = split_places(STANDARD_RULES)


class Thrower:
    """A player who makes a fixed choice for each set of ranks that may be dealt."""

    def __init__(self, choices: Array, rules: Rules = STANDARD_RULES) -> None:
        hands, self._rules = rank_sets(rules.cards_dealt), rules
        self.throws = set_index(np.take_along_axis(hands, split_places(rules).thrown[choices], 1))
        self._cells = (self.throws[:, None] * RANKS + hands).T.copy()

    def probabilities(self, unseen: Array) -> Array:
        """`[their throw, starter's rank]`, when their cards come from the `unseen` ranks.

        The starter is drawn after them all. Removing only those thrown would ignore that what
        a player keeps goes with what they throw, and leave cribs about 0.17 too low.
        """
        weights = ways(self._rules.cards_dealt, unseen)
        throws = len(rank_sets(self._rules.cards_discarded))
        held = sum(np.bincount(cells, weights, throws * RANKS) for cells in self._cells)
        starters = np.outer(np.bincount(self.throws, weights, throws), unseen)
        starters -= np.reshape(held, starters.shape)
        probabilities: Array = starters / starters.sum()
        return probabilities


def draws(size: int, unseen: Array) -> Array:
    """`[set of ranks, starter's rank]`: the ways to draw `size` cards and then the starter."""
    counted: Array = ways(size, unseen)[:, None] * np.maximum(unseen - rank_counts(size), 0)
    return counted


def random_probabilities(size: int, unseen: Array) -> Array:
    counted = draws(size, unseen)
    probabilities: Array = counted / counted.sum()
    return probabilities
