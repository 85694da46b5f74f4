"""How likely another player is to hold each keep, by Bayes' rule.

A keep's weight is how much good players favour it, times the ways to deal it from the unseen
cards, times the chance that its holder would have laid each card that was laid.
"""

from collections.abc import Sequence

import numpy as np

from cribscore.cards import RANK_VALUES, Card
from cribscore.data import Array, Floats, Ints
from cribscore.scoring import HAND_SIZE, index_of, joined_index, ways


def keep_weights(
    priors: Floats, unseen: Ints, size: int = HAND_SIZE, shown: Sequence[Card] = (), floor: int = 1
) -> Floats:
    """`[hidden ranks]`: the first two factors of the weight, not normalised.

    Args:
        priors: `[keep]`: how much likelier than chance each is.
        unseen: `[rank]`: the copies that I have not seen.
        size: The cards in a keep.
        shown: Those of its cards that have been laid.
        floor: The lowest value that the others can have. After a go at 25, it is 7.
    """
    if floor > 1:
        unseen = unseen * (np.array(RANK_VALUES) >= floor)
    if shown:
        priors = priors[whole_keeps(size, shown)]
    weights: Array = priors * ways(size - len(shown), unseen)
    return weights


def whole_keeps(size: int, shown: Sequence[Card]) -> Ints:
    """`[hidden ranks]`: the keep that they make with the cards `shown`."""
    return joined_index(size - len(shown), len(shown))[:, index_of(shown)]


def chance_of_laying(by_strategy: Array, at_random: Array, strays: Array | float) -> Floats:
    """A card's chance, from a player who follows a strategy but sometimes `strays` from it."""
    return np.asarray((1 - strays) * by_strategy + strays * at_random)
