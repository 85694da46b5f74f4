"""Lines up the arguments of an array function row by row, and names the first faulty row."""

import warnings
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from cribscore.cards import RANK_NAMES
from cribscore.columns.cells import (
    BARE_RANKS,
    IDS,
    UNREAD,
    Column,
    as_column,
    bad_row,
    read_cards,
    read_flags,
    read_hands,
)
from cribscore.columns.frames import library_of
from cribscore.data import Array
from cribscore.errors import InvalidCardError
from cribscore.scoring import COPIES, HAND_SIZE

# Rows handled at a time: few enough that every intermediate array stays in the cache.
_CHUNK = 1 << 16
_NOT_RANKS = "integers are card ids, from 0 to 51; for ranks, pass suits=False"


class Rows:
    """Hands of `width` cards, with the other arguments broadcast against them.

    `starters` is a column of cards, and any other keyword is a column of flags.

    Attributes:
        shape: Of the rows.
        hands: Ids, or without `suits` ranks, of that shape with the cards on a last axis.
    """

    def __init__(self, hands: Any, width: int, *, suits: bool = True, **others: Any) -> None:
        self._numbering = IDS if suits else BARE_RANKS
        self._hands = read_hands(hands, width, self._numbering)
        self._others = {
            what: as_column(
                read_cards(given, what, self._numbering)
                if what == "starters"
                else read_flags(given, what),
                given,
            )
            for what, given in others.items()
        }
        shapes = {what: column.numbers.shape for what, column in self._others.items()}
        held = self._hands.numbers
        try:
            self.shape = np.broadcast_shapes(held.shape[:-1], *shapes.values())
        except ValueError:
            listed = " and ".join(f"{what} of shape {at}" for what, at in shapes.items() if at)
            raise InvalidCardError(
                f"hands for shape {held.shape[:-1]} do not match {listed}"
            ) from None
        self.hands = np.broadcast_to(held, (*self.shape, width))
        if any(column.fault for column in (self._hands, *self._others.values())):
            raise self.first_fault()
        _warn_of_indexes({"hands": hands, **others})
        if suits:
            read = [(hands, self._hands), *((others[w], c) for w, c in self._others.items())]
            # Real ids for a whole deal are hardly ever all so low, so a plain list is warned too.
            warn_of_ranks(read, frames_only=width <= HAND_SIZE)

    def __getitem__(self, what: str) -> Array:
        return np.broadcast_to(self._others[what].numbers, self.shape)

    def is_scalar(self, what: str) -> bool:
        return not self._others[what].numbers.ndim

    def blocks(self, rows: int = _CHUNK) -> Iterator[tuple[Any, ...]]:
        """Indexes that cover the rows in order, at most so many at a time."""
        return _blocks(self.shape, rows)

    def check(self) -> None:
        if fault := self._find_fault():
            raise fault

    def first_fault(self) -> InvalidCardError:
        """For when a quicker check has shown that there is one."""
        unread = (column.fault for column in (self._hands, *self._others.values()))
        return self._find_fault() or next(filter(None, unread))

    def _find_fault(self) -> InvalidCardError | None:
        low, high, width = self._numbering.low, self._numbering.high, self.hands.shape[-1]
        apart = 1 if self._numbering is IDS else COPIES
        columns = [self._hands] * width + list(self._others.values())
        cards = width + ("starters" in self._others)
        passed = 0
        for block in self.blocks():
            parts = [
                self.hands[block].reshape(-1, width),
                *(self[w][block].reshape(-1) for w in self._others),
            ]
            numbers = np.column_stack([part.astype(np.int64) for part in parts])
            outside = numbers == UNREAD
            outside[:, :cards] |= (numbers[:, :cards] < low) | (numbers[:, :cards] > high)
            ordered = np.sort(numbers[:, :cards])
            repeated = ordered[:, apart:] == ordered[:, :-apart]
            for place in np.flatnonzero(outside.any(axis=1) | repeated.any(axis=1))[:1]:
                row = np.unravel_index(passed + place, self.shape)
                if not outside[place].any():
                    return bad_row("hands", row, self._repeat(ordered[place], repeated[place]))
                at = outside[place].argmax()
                problem = self._numbering.out_of_range(numbers[place, at])
                return columns[at].fault or bad_row(columns[at].what, row, problem)
            passed += len(numbers)
        return None

    def _repeat(self, ordered: Array, repeated: Array) -> str:
        number = int(ordered[repeated.argmax()])
        if self._numbering is BARE_RANKS:
            return f"there is a fifth {RANK_NAMES[number - 1]}, and a deck has only four"
        hint = f": {_NOT_RANKS}" if self._hands.were_integers and _could_be_ranks(ordered) else ""
        return f"'{IDS.name_of(number)}' (id {number}) appears twice{hint}"


def warn_of_ranks(
    arguments: list[tuple[Any, Column]], stacklevel: int = 4, frames_only: bool = True
) -> None:
    integers = [(given, column.numbers) for given, column in arguments if column.were_integers]
    suspects = [given for given, _ in integers if library_of(given) or not frames_only]
    if suspects and all(_could_be_ranks(numbers) for _, numbers in integers):
        message = f"every integer here is from 1 to 13, as ranks are, but {_NOT_RANKS}"
        warnings.warn(message, stacklevel=stacklevel)


def _could_be_ranks(numbers: Array) -> bool:
    # The first rows nearly always settle it.
    return bool(numbers.size) and all(
        part.max() <= BARE_RANKS.high and part.min() >= BARE_RANKS.low
        for part in (numbers.flat[:100], numbers)
    )


def _warn_of_indexes(arguments: dict[str, Any]) -> None:
    indexed = {
        what: given.index
        for what, given in arguments.items()
        if library_of(given) == "pandas" and hasattr(getattr(given, "index", None), "equals")
    }
    for (first, index), (second, other) in pairwise(indexed.items()):
        if not index.equals(other):
            warnings.warn(
                f"{first} and {second} have different indexes, and are paired by position: "
                "align them first, or pass .to_numpy()",
                stacklevel=4,
            )


def _blocks(shape: tuple[int, ...], rows: int) -> Iterator[tuple[Any, ...]]:
    if 0 in shape:
        return
    if not shape:
        yield (...,)
        return
    if step := rows // int(np.prod(shape[1:])):
        yield from ((slice(start, start + step),) for start in range(0, shape[0], step))
    else:
        yield from (
            (first, *rest) for first in range(shape[0]) for rest in _blocks(shape[1:], rows)
        )
