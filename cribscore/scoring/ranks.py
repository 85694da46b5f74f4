"""Hands as ranks alone, which is all that fifteens, pairs and runs depend on.

Throughout the array code, a rank is an index from 0 (ace) to 12 (king): a card's id // 4.
"""

from collections.abc import Iterable
from functools import cache
from math import comb

import numpy as np

from cribscore.cards import DECK, RANK_VALUES, Card
from cribscore.data import Array, Floats, Ints, lazy_table
from cribscore.scoring.show import HAND_SIZE, by_rank, find_fifteens, find_runs, find_sets
from cribscore.scoring.variants import FIVE_CARD

RANKS = 13
SUITS = 4
COPIES = SUITS  # Of each rank in the pack.


def subsets(items: int, size: int) -> Ints:
    """Every ascending row of `size` numbers below `items`, ordered by their highest number.

    In this order a row's position is the sum of `comb(row[i], i + 1)`.
    """
    rows = np.zeros((1, 0), np.int8)
    for width in range(1, size + 1):
        heights = [comb(top, width - 1) for top in range(items)]
        lower = np.concatenate([rows[:height] for height in heights])
        rows = np.column_stack([lower, np.repeat(np.arange(items, dtype=np.int8), heights)])
    return rows


@cache
def rank_sets(size: int) -> Ints:
    """Every ascending row of `size` ranks, repeats allowed (even beyond four)."""
    return subsets(RANKS + size - 1, size) - np.arange(size)


@cache
def _set_offsets(place: int) -> Ints:
    return np.array([comb(rank + place, place + 1) for rank in range(RANKS)])


def set_index(ascending: Ints) -> Ints:
    """The rows of `rank_sets` that hold these ranks, which ascend along the last axis."""
    index = np.zeros(ascending.shape[:-1], np.intp)
    for place in range(ascending.shape[-1]):
        index += _set_offsets(place).take(ascending[..., place])
    return index


def index_of(cards: Iterable[Card]) -> int:
    """The row of `rank_sets` for some cards."""
    index = 0
    for place, rank in enumerate(sorted([card.rank for card in cards])):
        index += comb(rank - 1 + place, place + 1)
    return index


@cache
def joined_index(first: int, second: int) -> Ints:
    """`[i, j]` is the row of the union of set i of size `first` and set j of size `second`."""
    left, right = rank_sets(first), rank_sets(second)
    both = np.empty((len(left), len(right), first + second), np.int8)
    both[..., :first], both[..., first:] = left[:, None], right[None]
    return set_index(np.sort(both))


@cache
def rank_counts(size: int) -> Ints:
    """`[set, rank]`: how many of each rank the sets of `size` hold."""
    counts: Array = (rank_sets(size)[..., None] == np.arange(RANKS)).sum(axis=1)
    return counts


def unseen_counts(seen: Iterable[Card]) -> Ints:
    """How many cards of each rank are left once `seen` are taken from the deck."""
    return COPIES - np.bincount([card.rank - 1 for card in seen], minlength=RANKS)


@cache
def _draws(size: int) -> Ints:
    """`[place, set]`: the rank drawn, and how many of it came before, as one index."""
    ranks = rank_sets(size).T
    earlier = [(ranks[:place] == ranks[place]).sum(axis=0) for place in range(size)]
    draws: Array = np.ascontiguousarray(ranks * size + np.array(earlier))
    return draws


def ways(size: int, available: Ints) -> Floats:
    """In how many ways each set of `size` ranks can be drawn, given each rank's cards left."""
    earlier = np.arange(size)
    factors = np.maximum(available[:, None] - earlier, 0) / (earlier + 1)
    product: Array = np.rint(factors.take(_draws(size)).prod(axis=0))
    return product


@lazy_table
def rank_points() -> Ints:
    """`[four ranks, starter's rank]`: fifteens, pairs and runs, by the rules in `show`."""
    return _rank_points(HAND_SIZE)


@lazy_table
def three_card_rank_points() -> Ints:
    """The same for a hand of five-card cribbage."""
    return _rank_points(FIVE_CARD.kept)


def keep_rank_points(size: int) -> Ints:
    return rank_points() if size == HAND_SIZE else three_card_rank_points()


def _rank_points(size: int) -> Ints:
    fifteens_by_values: dict[tuple[int, ...], int] = {}
    points = []
    ranks = rank_sets(size + 1)
    ids = (SUITS * ranks + np.arange(size + 1) % SUITS).tolist()
    for row, values in zip(ids, map(tuple, np.take(RANK_VALUES, ranks).tolist()), strict=True):
        if row[0] == row[-1]:  # Five of a rank.
            points.append(0)
            continue
        cards = [DECK[id] for id in row]
        if values not in fifteens_by_values:
            fifteens_by_values[values] = sum([combo.points for combo in find_fifteens(cards)])
        groups = by_rank(cards)
        total = fifteens_by_values[values]
        for combo in find_sets(groups) + find_runs(groups):
            total += combo.points
        points.append(total)
    table: Array = np.array(points, np.int8)[joined_index(size, 1)]
    return table
