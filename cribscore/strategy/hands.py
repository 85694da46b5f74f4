"""Hands in the play, as sets of up to four ranks.

A hand's *slots* are its cards in ascending order. Laying either of two equal ranks is the same
move, so only the first slot of each rank counts as a choice.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cribscore.data import Array
from cribscore.scoring.piles import NO_CARD, pile_tables
from cribscore.scoring.ranks import rank_sets, set_index

PONE, DEALER = 0, 1


class Hands(NamedTuple):
    """All hands of one size, in the order of `rank_sets`."""

    ranks: Array  # [hand, slot]
    values: Array  # [hand, slot], or NO_CARD for a repeated rank
    rest: Array  # [hand, slot]: the smaller hand that laying this card leaves
    lowest: Array  # [hand]: the lowest value, or NO_CARD


@cache
def hands_of(size: int) -> Hands:
    ranks = rank_sets(size).astype(np.int8)
    values = pile_tables().values[ranks]
    values[:, 1:][ranks[:, 1:] == ranks[:, :-1]] = NO_CARD
    rest = np.zeros(ranks.shape, np.int32)
    for slot in range(size):
        rest[:, slot] = set_index(np.delete(ranks, slot, axis=1))
    return Hands(ranks, values, rest, values.min(axis=1, initial=NO_CARD))
