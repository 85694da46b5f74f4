"""What the rest of the crib, and the starter, are likely to be."""

from itertools import combinations

import numpy as np

from cribscore.data import Array
from cribscore.game import STANDARD_RULES
from cribscore.scoring import (
    COPIES,
    HAND_SIZE,
    RANKS,
    rank_counts,
    rank_sets,
    set_index,
    ways,
)

DEALT = STANDARD_RULES.cards_dealt
THROWN = STANDARD_RULES.cards_discarded
# The 15 ways to throw two of six cards, as places in the sorted hand.
THROW_PLACES = np.array(list(combinations(range(DEALT), THROWN)))
KEEP_PLACES = np.array([[i for i in range(DEALT) if i not in throw] for throw in THROW_PLACES])


class Thrower:
    """A player who makes a fixed choice, out of the 15, for each set of six ranks."""

    def __init__(self, choices: Array) -> None:
        hands = rank_sets(DEALT)
        self.throws = set_index(np.take_along_axis(hands, THROW_PLACES[choices], axis=1))
        self.keeps = set_index(np.take_along_axis(hands, KEEP_PLACES[choices], axis=1))
        self._cells = (self.throws[:, None] * RANKS + hands).T.copy()

    def probabilities(self, unseen: Array) -> Array:
        """`[their throw, starter's rank]`, when their six cards come from the `unseen` ranks.

        The starter is drawn after all six. Removing only the two thrown would ignore that what
        a player keeps goes with what they throw, and leave cribs about 0.17 too low.
        """
        weights = ways(DEALT, unseen)
        throws = len(rank_sets(THROWN))
        held = sum(np.bincount(cells, weights, throws * RANKS) for cells in self._cells)
        starters = np.outer(np.bincount(self.throws, weights, throws), unseen)
        starters -= np.reshape(held, starters.shape)
        probabilities: Array = starters / starters.sum()
        return probabilities

    def keep_probabilities(self) -> Array:
        """How often each set of four ranks is kept."""
        weights = ways(DEALT, np.full(RANKS, COPIES))
        probabilities: Array = (
            np.bincount(self.keeps, weights, len(rank_sets(HAND_SIZE))) / weights.sum()
        )
        return probabilities


def draws(size: int, unseen: Array) -> Array:
    """`[set of ranks, starter's rank]`: the ways to draw `size` cards and then the starter."""
    counted: Array = ways(size, unseen)[:, None] * np.maximum(unseen - rank_counts(size), 0)
    return counted


def random_probabilities(size: int, unseen: Array) -> Array:
    counted = draws(size, unseen)
    probabilities: Array = counted / counted.sum()
    return probabilities
