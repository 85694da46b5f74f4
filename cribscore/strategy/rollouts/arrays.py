"""Cards and pegs for many games at once.

Every array has the games on its last axis, and single bytes for cards, which lets numpy work on
many games with each instruction. A hand is ascending ids, padded with `EMPTY`:

    hands[place, slot]   game 0   game 1
    [0, 0]                    2       17
    [0, 1]                   40    EMPTY
"""

import copy
from collections.abc import Sequence
from typing import Self

import numpy as np

from cribscore.cards import RANK_VALUES
from cribscore.data import Array
from cribscore.scoring import NO_CARD, SUITS

EMPTY = 127


class PerGame:
    """A value whose arrays all have the games on their last axis."""

    def select(self, games: Array) -> Self:
        """A copy for some of the games, by their indexes."""
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(twin, name, value.take(games, axis=-1))
            elif isinstance(value, PerGame):
                setattr(twin, name, value.select(games))
        return twin


class Pegs(PerGame):
    """`scores[side, game]`, which stop changing once a side is home. Side 0 has the lead."""

    def __init__(self, scores: Array, target: int) -> None:
        self.scores, self.target = scores.astype(np.int16), target
        self.live: Array = self.scores.max(axis=0) < target

    def peg(self, place: Array | int, points: Array) -> None:
        side, points = wrapped(np.asarray(place, np.int8), len(self.scores)), points * self.live
        for number, scores in enumerate(self.scores):
            scores += points * (side == number)
        self.live = self.scores.max(axis=0) < self.target

    def next_deal(self) -> Array:
        """The scores by the next deal's sides. The deal and the lead pass to the left."""
        return np.roll(self.scores, -1, axis=0)

    def to_go(self, place: Array) -> Array:
        return self.target - at_slots(self.scores, wrapped(place, len(self.scores)).astype(np.intp))


def lead_of(points: Array) -> Array:
    """Each side's points less the mean of the others', for `points[side, game]`."""
    return np.asarray((len(points) * points - points.sum(axis=0)) / (len(points) - 1))


def wrapped(numbers: Array, size: int) -> Array:
    """The remainder, for numbers below twice the size. Division is far slower on bytes."""
    return np.asarray(numbers - (numbers >= size) * np.int8(size))


def ranks_of(ids: Array) -> Array:
    """An empty slot has a rank above the king."""
    return np.asarray(ids // np.int8(SUITS))


def values_of(ids: Array) -> Array:
    """An empty slot has `NO_CARD`."""
    values: Array = np.minimum(ranks_of(ids) + 1, max(RANK_VALUES))
    values += (ids == EMPTY) * np.int8(NO_CARD - max(RANK_VALUES))
    return values


def take_out(hands: Array, cards: Array) -> None:
    """Removes one card from each of `hands[slot, game]`, and closes the gap."""
    hands[:-1] += (hands[:-1] >= cards) * (hands[1:] - hands[:-1])
    hands[-1] = EMPTY


def at_slots(hands: Array, slots: Array) -> Array:
    return np.asarray(hands.take(slots * hands.shape[1] + np.arange(hands.shape[1])))


def sorted_hands(hands: Array) -> Array:
    """Sorts each game's cards by exchanging neighbours, which beats np.sort on so short an axis."""
    hands = hands.copy()
    for sweep in range(len(hands)):
        first, second = hands[sweep % 2 : -1 : 2], hands[sweep % 2 + 1 :: 2]
        first[:], second[:] = np.minimum(first, second), np.maximum(first, second)
    return hands


def draw_places(rng: np.random.Generator, limits: Sequence[int], games: int) -> Array:
    """`[draw, game]`: distinct places, each below its limit. The limits must not fall.

    Each is drawn as a position among those still left, and then moved past the ones taken.
    """
    drawn = np.array(
        [
            rng.integers(limit - taken, size=games, dtype=np.int8)
            for taken, limit in enumerate(limits)
        ]
    )
    for place in range(len(limits) - 2, -1, -1):
        drawn[place + 1 :] += drawn[place + 1 :] >= drawn[place]
    return drawn


def by_weight(weights: Array, draws: int, rng: np.random.Generator) -> Array:
    """Indexes at even steps through the total, which is steadier than independent draws."""
    totals = weights.cumsum()
    steps = (np.arange(draws) + rng.random()) * (totals[-1] / draws)
    return rng.permutation(totals.searchsorted(steps, "right"))
