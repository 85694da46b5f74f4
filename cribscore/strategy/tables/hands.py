"""Hands in the play, as sets of up to four ranks.

A hand's *slots* are its cards in ascending order. Laying either of two equal ranks is the same
move, so only the first slot of each rank counts as a choice.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cribscore.data import Ints, lazy_table
from cribscore.scoring import HAND_SIZE, NO_CARD, RANKS, pile_tables, rank_sets, set_index

PONE, DEALER = 0, 1
SLOTS = HAND_SIZE
# Nobody pegs more in the play of one deal.
MOST_PEGGED = 30


class Hands(NamedTuple):
    """All hands of one size, in the order of `rank_sets`."""

    ranks: Ints  # [hand, slot]
    values: Ints  # [hand, slot], or NO_CARD for a repeated rank
    rest: Ints  # [hand, slot]: the smaller hand that laying this card leaves
    lowest: Ints  # [hand]: the lowest value, or NO_CARD


@cache
def hands_of(size: int) -> Hands:
    ranks = rank_sets(size).astype(np.int8)
    values = pile_tables().values[ranks]
    values[:, 1:][ranks[:, 1:] == ranks[:, :-1]] = NO_CARD
    rest = np.zeros(ranks.shape, np.int32)
    for slot in range(size):
        rest[:, slot] = set_index(np.delete(ranks, slot, axis=1))
    return Hands(ranks, values, rest, values.min(axis=1, initial=NO_CARD))


class AllHands(NamedTuple):
    """The tables of `hands_of` for every size, numbered as one list with the keeps first."""

    size: Ints
    number: Ints  # Among the hands of its size.
    ranks: Ints
    values: Ints
    rest: Ints
    lowest: Ints


@lazy_table
def all_hands() -> AllHands:
    parts = []
    smaller = 0
    for size in range(SLOTS, -1, -1):
        ranks, values, rest, lowest = hands_of(size)
        smaller += len(lowest)
        padding = ((0, 0), (0, SLOTS - size))
        parts.append(
            (
                np.full(len(lowest), size, np.int8),
                np.arange(len(lowest), dtype=np.int16),
                np.pad(ranks, padding),
                np.pad(values, padding, constant_values=NO_CARD),
                np.pad(rest + smaller, padding).astype(np.int16),
                lowest,
            )
        )
    return AllHands(*map(np.concatenate, zip(*parts, strict=True)))


@lazy_table
def slots_of_ranks() -> Ints:
    """`[rank, hand]`: the slot that lays it, or -1. The hands are those of `all_hands`."""
    hands = all_hands()
    hand, slot = (hands.values != NO_CARD).nonzero()
    slots = np.full((RANKS, len(hands.size)), -1)
    slots[hands.ranks[hand, slot], hand] = slot
    return slots
