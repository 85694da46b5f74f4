"""The rules of the play as lookup tables, for every pile.

What a card scores depends on the count and on the pile's *tail*: its longest ending that is the
start of some pair or run. Tails are numbered, with 0 for none, and their points come from the
rules in `play`.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import permutations
from typing import NamedTuple

import numpy as np

from cribscore.cards import DECK, RANK_VALUES, Card
from cribscore.data import Array, Bools, Ints, lazy_table
from cribscore.scoring.play import GO_POINTS, HIGHEST_COUNT, SCORING_COUNTS, find_pair, find_run
from cribscore.scoring.ranks import COPIES, RANKS
from cribscore.scoring.show import (
    SHORTEST_RUN,
)

# The lowest value in an empty hand: too high to be laid on any count.
NO_CARD = HIGHEST_COUNT + 1


class PileTables(NamedTuple):
    values: Ints  # [rank]
    next_tail: Ints  # [tail * 13 + rank]
    tail_points: Ints  # [tail]
    count_points: Ints  # [count]


class Turn(NamedTuple):
    """What follows a card."""

    count_ends: Bools
    passes: list[Array]  # Whether the turn moves at least one seat to the left, two, and so on.
    go_points: Ints

    @property
    def other_is_next(self) -> Bools:
        return self.passes[0]


@lazy_table
def pile_tables() -> PileTables:
    groups = [(rank,) * size for rank in range(RANKS) for size in range(1, COPIES + 1)]
    groups += [
        tuple(range(low, past))
        for low in range(RANKS)
        for past in range(low + SHORTEST_RUN, RANKS + 1)
    ]
    starts = {
        start
        for group in groups
        if sum(RANK_VALUES[rank] for rank in group) <= HIGHEST_COUNT
        for length in range(len(group) + 1)
        for start in permutations(group, length)
    }
    tails = sorted(sorted(starts), key=len)
    number = {tail: index for index, tail in enumerate(tails)}

    # A tail goes on as it would without its oldest card, unless it can itself grow longer.
    next_tail = np.zeros((len(tails), RANKS), np.int32)
    for tail in tails[1:]:
        next_tail[number[tail[:-1]], tail[-1]] = number[tail]
    lengths = np.array([len(tail) for tail in tails])
    without_oldest = np.array([number[tail[1:]] for tail in tails])
    for length in range(1, lengths.max() + 1):
        rows = np.flatnonzero(lengths == length)
        next_tail[rows] = np.maximum(next_tail[rows], next_tail[without_oldest[rows]])

    piles = (tuple([DECK[COPIES * rank] for rank in tail]) for tail in tails[1:])
    tail_points = [sum([c.points for c in find_pair(pile) + find_run(pile)]) for pile in piles]
    count_points = np.zeros(HIGHEST_COUNT + 1, np.int8)
    for count, (_, points) in SCORING_COUNTS.items():
        count_points[count] = points
    return PileTables(
        np.array(RANK_VALUES, np.int8),
        next_tail.ravel(),
        np.array([0, *tail_points], np.int8),
        count_points,
    )


def lay_ranks(tail: Array, count: Array, rank: Ints) -> tuple[Array, Array, Array]:
    """The new tail, the new count and the points, for cards that fit."""
    tables = pile_tables()
    tail = tables.next_tail.take(tail * RANKS + rank)
    count = count + tables.values.take(rank)
    return tail, count, tables.tail_points.take(tail) + tables.count_points.take(count)


def pile_points(pile: Sequence[Card], count: int) -> int:
    """The points for the last card of a pile that is known to be sound."""
    next_tail, tail_points, count_points = one_card_tables()
    tail = 0
    for card in pile:
        tail = next_tail[tail * RANKS + card.rank - 1]
    return tail_points[tail] + count_points[count]


@cache
def one_card_tables() -> tuple[Sequence[int], Sequence[int], Sequence[int]]:
    """`next_tail`, `tail_points` and `count_points`, in a form that is quick for one card."""
    _, next_tail, tail_points, count_points = pile_tables()
    return next_tail.data, tail_points.tolist(), count_points.tolist()


def tail_of(pile: Sequence[Card]) -> int:
    tail = 0
    for card in pile:
        tail = int(pile_tables().next_tail[tail * RANKS + card.rank - 1])
    return tail


def next_turn(count: Ints, own_lowest: Ints, *others_lowest: Array) -> Turn:
    """`Pegging.lay`'s go, from the lowest value left in each hand, going left."""
    room = HIGHEST_COUNT - count
    can_play = [lowest <= room for lowest in others_lowest]
    ends = ~reduce(np.logical_or, can_play) & (own_lowest > room)
    passes: list[Array] = []
    for can, lowest in zip(can_play[::-1], others_lowest[::-1], strict=True):
        is_next = can | (ends & (lowest != NO_CARD))
        passes = [is_next | passes[0] if passes else is_next, *(~is_next & on for on in passes)]
    return Turn(ends, passes, (ends & (room > 0)) * np.int8(GO_POINTS))
