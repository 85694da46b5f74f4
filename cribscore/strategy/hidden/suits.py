"""The odds of a flush and of nobs in cards that are known, or supposed, only by their ranks.

The crib's odds before my throw are in `discard.CribOutlook`, since they hang on what I throw.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from cribscore.cards import JACK, Card
from cribscore.data import Array, Bools, Floats, Ints
from cribscore.discard import Rates
from cribscore.scoring import HAND_SIZE, SUITS, find_nobs, rank_counts, unseen_counts
from cribscore.strategy.hidden.known import KnownCards


@cache
def unpaired(size: int = HAND_SIZE) -> Bools:
    """`[keep]`: whether its ranks differ, as those of a flush must."""
    differ: Array = rank_counts(size).max(axis=1) == 1
    return differ


def jacks_in(size: int = HAND_SIZE) -> Ints:
    """`[set of so many ranks]`: how many of them are jacks."""
    return rank_counts(size)[:, JACK - 1]


def flush_chances(shown: Sequence[Card], rates: Rates, size: int = HAND_SIZE) -> Floats:
    """`[keep]`: the chance that it is a flush, given those of its cards whose suits are known."""
    by_chance = float(SUITS ** (max(len(shown), 1) - size))
    if len({card.suit for card in shown}) > 1:
        by_chance = 0
    favoured = rates.flush_preference * by_chance
    return unpaired(size) * (favoured / (favoured + 1 - by_chance))


def nobs_by_ranks(jacks: Array, starter_rank: Array | int) -> Floats:
    """The chance of nobs for a hand with so many jacks, where no suit is known."""
    return np.asarray(jacks / SUITS * (starter_rank != JACK - 1))


def nobs_chances(known: KnownCards, jacks: Array, shown: Sequence[Card]) -> Floats:
    """The chance of nobs, after the cut, for a hand with so many jacks that holds those `shown`."""
    if not known.all_suits_known or known.cut.rank == JACK:
        return nobs_by_ranks(jacks, known.cut.rank - 1)
    if find_nobs(known.seen, known.cut):
        return np.full(np.shape(jacks), float(len(find_nobs(shown, known.cut))))
    hidden = np.maximum(jacks - sum(card.rank == JACK for card in shown), 0)
    return np.asarray(np.minimum(hidden / unseen_counts(known.seen)[JACK - 1], 1))
