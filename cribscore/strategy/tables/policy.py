"""The solved pegging strategy, in the form that ships.

A decision is named by the *history* that both players have seen and by the hand that is left.
A history is one integer, with a digit for each card: its rank and what followed it.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeVar

import numpy as np

from cribscore.data import Array, Ints, lazy_table, load
from cribscore.event import Event
from cribscore.scoring import RANKS, CountEnded, Played, Turn

H = TypeVar("H", Array, int)
DECIDING_SIZES = (2, 3, 4)
# Nearly all decisions are between two cards, so those are kept in thirds, at two bits each.
THIRDS = 3


class AfterCard(IntEnum):
    """What follows a card, which tells each player something about the other's hand."""

    OTHER_PLAYS = 0
    SAME_PLAYER_AGAIN = 1
    COUNT_ENDS = 2


_BASE = RANKS * len(AfterCard) + 1


def after_card(turn: Turn) -> Ints:
    after: Array = turn.count_ends * np.int8(2) + ~(turn.count_ends | turn.other_is_next)
    return after


def extend_history(history: H, rank: H, after: H | int) -> H:
    extended: H = history * _BASE + (rank * len(AfterCard) + after + 1)
    return extended


def history_of(events: Sequence[Event], next_seat: int) -> int:
    """The history of a deal's events, when `next_seat` is to play."""
    history, last = 0, None
    for event in events:
        if isinstance(event, Played):
            history, last = _close(history, last, event.seat), event
        elif isinstance(event, CountEnded):
            history, last = _close(history, last, None), None
    return _close(history, last, next_seat)


def _close(history: int, last: Played | None, next_seat: int | None) -> int:
    if last is None:
        return history
    after = AfterCard.COUNT_ENDS if next_seat is None else int(next_seat == last.seat)
    return extend_history(history, last.card.rank - 1, after)


def card_in(history: Ints, from_the_end: int) -> tuple[Array, Array]:
    """The rank of one card of a history, and what came after it. The last card is 0."""
    digit = (history // _BASE**from_the_end % _BASE).astype(np.intp, copy=False)
    return np.divmod(digit - 1, len(AfterCard))


class _Histories:
    """A sorted list of histories, and a hash table that spares most look-ups a binary search."""

    def __init__(self, steps: Ints) -> None:
        self._sorted = np.cumsum(steps, dtype=np.int64)
        self._guesses = np.zeros(4 * len(steps) + 1, np.int32)
        self._guesses[self._sorted % len(self._guesses)] = np.arange(len(steps))

    def find(self, history: Ints) -> tuple[Array, Array]:
        """Each history's place in the list, and whether it is listed at all."""
        place = self._guesses.take((history % len(self._guesses)).astype(np.intp, copy=False))
        listed = self._sorted.take(place) == history
        # The last history with a hash takes its cell, so a guess of 0 hides no other.
        missed = (~listed & (place > 0)).nonzero()
        if len(missed[0]):
            sought = history[missed]
            place[missed] = found = self._sorted[:-1].searchsorted(sought)
            listed[missed] = self._sorted.take(found) == sought
        return place, listed


class Policy:
    """How often to lay each card, for every history and hand.

    Few different *mixes* of the slots occur, so a decision is stored as the number of its mix. For
    each size of hand there is a sorted list of histories, stored as differences, and for each
    history a row with a number for every hand. Rows for two cards hold four numbers to a byte,
    from the lowest bits up. A history that is not listed has mix 0, which lays the lowest card.

    Attributes:
        mixes: `[mix, slot]`: the chance of laying each card.
    """

    def __init__(self, arrays: dict[str, Array]) -> None:
        self.mixes: Array = arrays["shares"] / arrays["shares"].sum(axis=1, keepdims=True)
        self._histories = {
            size: _Histories(arrays[f"history_steps_{size}"]) for size in DECIDING_SIZES
        }
        self._rows = {size: arrays[f"mixes_{size}"] for size in DECIDING_SIZES}

    def mix(self, size: int, history: Ints, hand: Ints) -> Ints:
        """The number of the mix, for hands that have a card that fits."""
        row, listed = self._histories[size].find(history)
        rows = self._rows[size]
        start = row * rows.shape[1]
        if size == 2:
            found = rows.take(start + (hand >> 2)) >> 2 * (hand & 3) & THIRDS
        else:
            found = rows.take(start + hand)
        mix: Array = found * listed
        return mix


@lazy_table
def solved_policy() -> Policy:
    return Policy(load("pegging"))
