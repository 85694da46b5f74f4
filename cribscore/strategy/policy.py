"""The solved pegging strategy, in the form that ships.

A decision is named by the *history* that both players have seen and by the hand that is left.
A history is one integer, with a digit for each card: its rank and what followed it.
"""

from enum import IntEnum

import numpy as np

from cribscore.data import Array, load, once
from cribscore.scoring.piles import Turn
from cribscore.scoring.ranks import RANKS

DECIDING_SIZES = (2, 3, 4)


class Sequel(IntEnum):
    """What follows a card, which tells each player something about the other's hand."""

    OTHER_PLAYS = 0
    SAME_PLAYER_AGAIN = 1
    COUNT_ENDS = 2


_BASE = RANKS * len(Sequel) + 1
_LOWER_OR_HIGHER = np.eye(2)


def sequel_of(turn: Turn) -> Array:
    sequel: Array = turn.count_ends * np.int8(2) + ~(turn.count_ends | turn.other_is_next)
    return sequel


def extend_history(history: Array, rank: Array, sequel: Array | int) -> Array:
    extended: Array = history * _BASE + (rank * len(Sequel) + sequel + 1)
    return extended


class Policy:
    """How often to lay each card, for every history and hand.

    For each size of hand there is a sorted list of histories, stored as differences, and a row of
    shares for each. With two cards a row has a bit for each hand: whether to lay the higher.
    A history that is not listed, or a hand with no shares, lays its lowest card.
    """

    def __init__(self, arrays: dict[str, Array]) -> None:
        self._histories = {
            size: np.cumsum(arrays[f"history_steps_{size}"], dtype=np.int64)
            for size in DECIDING_SIZES
        }
        self._shares = {size: arrays[f"shares_{size}"] for size in DECIDING_SIZES}

    def odds(self, size: int, history: Array, hand: Array) -> Array:
        """`[..., slot]`: the chance of laying each card, for hands that have one that fits."""
        histories, shares = self._histories[size], self._shares[size]
        row = np.minimum(histories.searchsorted(history), len(histories) - 1)
        listed = histories.take(row) == history
        if size == 2:
            higher = (shares[row, hand >> 3] >> (hand & 7).astype(np.uint8)) & listed
            return np.asarray(_LOWER_OR_HIGHER.take(higher, axis=0))
        found = shares[row, hand] * listed[..., None]
        total = found @ np.ones(size, np.uint8)
        found[..., 0] += total == 0
        odds: Array = found / np.maximum(total, 1)[..., None]
        return odds


@once
def solved_policy() -> Policy:
    return Policy(load("pegging"))
