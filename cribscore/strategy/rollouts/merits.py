"""What laying each card is worth, in the games whose play is not solved.

A card's *merit* is its points now, plus three learnt weights for what follows. They go by how much
the pile would offer the next player, by the count and the cards still held, and by the rank laid
and the cards still held. `training/laying.py` learns them from self-play.
"""

from functools import cache, reduce
from itertools import accumulate
from math import prod
from typing import NamedTuple

import numpy as np

from cribscore.cards import RANK_VALUES
from cribscore.data import Array, lazy_table
from cribscore.discard import shipped_for
from cribscore.game import Rules
from cribscore.scoring import HAND_SIZE, HIGHEST_COUNT, RANKS, lay_ranks, pile_tables
from cribscore.strategy.rollouts.arrays import ranks_of, values_of
from cribscore.strategy.rollouts.plays import Plays
from cribscore.strategy.search import BEST_CARD

_COUNTS = HIGHEST_COUNT + 1
_SYMBOLS = RANKS + 1  # The last is an empty slot.
_THREATS = 32
_NEVER = np.float32(1000)
_SHAPES = (
    (2, HAND_SIZE + 1, _THREATS, _COUNTS),
    (_SYMBOLS ** (HAND_SIZE - 1), _COUNTS),
    (_SYMBOLS ** (HAND_SIZE - 1), RANKS),
)
_, _BY_COUNT, _BY_RANK, WEIGHTS = accumulate(map(prod, _SHAPES), initial=0)


class Options(NamedTuple):
    """By `[slot, game]`."""

    fits: Array
    points: Array
    cells: tuple[Array, ...]  # Among the weights.


def options_for(hands: Array, tail: Array, count: Array, is_again: Array) -> Options:
    """`hands[slot, game]` has a slot for each card of a keep."""
    held = np.minimum(ranks_of(hands), RANKS).astype(np.int32)
    # The cards left after each is laid, as digits.
    digits = _SYMBOLS ** np.arange(len(held) - 1, dtype=np.int32)[:, None]
    rest = np.concatenate(
        [(held[1:] * digits).sum(0, np.int32)[None], (held[:-1] - held[1:]) * digits]
    )
    sizes = (held < RANKS).sum(axis=0, dtype=np.int32)
    slots = sizes.max(initial=1)
    for slot in range(1, slots):
        rest[slot] += rest[slot - 1]

    rest, ranks = rest[:slots], np.minimum(held[:slots], RANKS - 1)
    after = count + values_of(hands[:slots])
    fits, after = after <= HIGHEST_COUNT, np.minimum(after, HIGHEST_COUNT).astype(np.int32)
    piles = pile_tables()
    tails = piles.next_tail.take(tail * RANKS + ranks)
    threats = (is_again * np.int32(HAND_SIZE + 1) + sizes) * _THREATS + _threats().take(
        tails * _COUNTS + after
    )
    cells = (
        threats * _COUNTS + after,
        _BY_COUNT + rest * _COUNTS + after,
        _BY_RANK + rest * RANKS + ranks,
    )
    return Options(fits, piles.tail_points.take(tails) + piles.count_points.take(after), cells)


def merits_of(options: Options, weights: Array) -> Array:
    """A card that does not fit is far behind all that do."""
    merits = reduce(np.add, map(weights.take, options.cells)) + options.points
    return np.asarray(merits - ~options.fits * _NEVER)


def best_slots(options: Options, weights: Array, to_go: Array | None = None) -> Array:
    """A card that gets its player home is taken first."""
    merits = merits_of(options, weights)
    if to_go is not None and to_go.min(initial=BEST_CARD + 1) <= BEST_CARD:
        merits[options.fits & (options.points >= to_go)] = np.inf
    # The first of the best. On so short an axis, this is several times as quick as argmax.
    is_behind = merits[:-1] < merits.max(axis=0)
    return np.asarray(
        sum(accumulate(is_behind, np.logical_and), np.zeros(merits.shape[1], np.intp))
    )


def options_in(plays: Plays) -> Options:
    return options_for(plays.hands[0], plays.tail, plays.count, plays.is_again)


@cache
def shipped_weights(kind: Rules) -> Array:
    return shipped_for(kind, "merits").astype(np.float32)


@lazy_table
def _threats() -> Array:
    """`[tail * 32 + count]`: the points that the next card would score, summed over the ranks."""
    tails, counts = np.arange(len(pile_tables().tail_points))[:, None], np.arange(_COUNTS)
    total = np.zeros((len(tails), _COUNTS), np.int8)
    for rank, value in enumerate(RANK_VALUES):
        total[:, :-value] += lay_ranks(tails, counts[:-value], np.array(rank))[2]
    return np.minimum(total, _THREATS - 1).ravel()
