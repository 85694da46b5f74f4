"""Reads one argument of an array function as numbers, with a cause for each bad cell."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from cribscore.cards import (
    Card,
)
from cribscore.columns.frames import as_array, library_of, plain
from cribscore.columns.numbering import BARE, MISSING, UNREAD
from cribscore.columns.numbers import whole_number_of
from cribscore.data import Array, Ints
from cribscore.errors import CribbageError, quote

_CHUNK = 1 << 13
_MOST_REMEMBERED = 10_000
_LARGEST = 30_000  # Far above any score, and small enough for two bytes.
_FLAGS = dict.fromkeys((True, "true", "yes", "y"), 1) | dict.fromkeys(
    (False, "false", "no", "n"), 0
)
IS_MISSING = "a value is missing"


class Column(NamedTuple):
    """An argument as numbers. Cards are not yet checked for repeats, nor ids for their range.

    Attributes:
        numbers: By `[..., place]`, where a row has a place for each card or number that it holds.
        causes: What is wrong at each `UNREAD`, by its place in the flattened numbers. If reading
            stopped at the first fault, all that follow it are `UNREAD` and have no cause.
        has_integers: Whether the cards came as integers, and are taken for ids.
    """

    numbers: Ints
    causes: dict[int, str] = {}  # noqa: RUF012
    is_text: bool = False
    has_integers: bool = False

    @property
    def shape(self) -> tuple[int, ...]:
        return self.numbers.shape[:-1]

    @property
    def has_bare(self) -> bool:
        return not self.has_integers and bool(self.numbers.max(initial=0) > BARE)

    @property
    def is_all_bare(self) -> bool:
        return self.has_bare and not ((self.numbers >= 0) & (self.numbers <= BARE)).any()


class Reading(NamedTuple):
    """How to read. `suits` is the argument of that name."""

    suits: bool | None = None
    stops_at_a_fault: bool = True


def read_flags(values: Any, what: str, reading: Reading) -> Column:
    """1 for true and 0 for false. A column may hold those or words. A lone 1 might be a seat."""
    cells = as_array(values, what)
    if cells.dtype == bool:
        return Column(cells.view(np.int8)[..., None])

    yes, no = ("crib", "hand") if what == "crib" else ("dealer", "pone")
    words: dict[object, int] = {**_FLAGS, yes: 1, no: 0}

    def read(cell: object) -> list[int]:
        if isinstance(cell, bool | np.bool_):
            return [int(cell)]
        if not cells.ndim:
            raise CribbageError(f"it must be True or False, not {quote(cell)}")
        word = cell.strip().lower() if isinstance(cell, str) else None
        if (number := words.get(word, whole_number_of(cell))) not in (0, 1):
            raise CribbageError(f"{quote(cell)} is not True or False, yes or no, or {yes} or {no}")
        return [int(number == 1)]

    flat = cells.reshape(-1)
    flags = np.full((cells.size, 1), UNREAD, np.int8)
    if cells.ndim and cells.dtype.kind in "iuf":
        flags[:, 0] = whole_between(flat, 0, 1)
    elif cells.ndim and cells.dtype == object:
        with suppress(TypeError):  # A cell is a list, or the like.
            found = map(words.get, flat.tolist(), repeat(UNREAD))
            flags[:, 0] = np.fromiter(found, np.int8, cells.size)
    causes = read_the_rest(flat, flags, read, reading)
    return Column(flags.reshape(*cells.shape, 1), causes)


def read_whole_numbers(values: Any, what: str, reading: Reading, width: int = 1) -> Column:
    """Rows of `width` numbers, in one cell or in a cell each. None is below 0."""
    cells = as_array(values, what)
    flat = cells.reshape(-1)
    if width > 1 and cells.shape[-1:] == (width,) and not any(map(np.ndim, flat[:width])):
        column = read_whole_numbers(cells, what, reading)
        return column._replace(numbers=column.numbers[..., 0])

    def read(cell: object) -> list[int]:
        items = plain(cell) if width > 1 and isinstance(plain(cell), list | tuple) else [cell]
        found = [min(n, _LARGEST) for n in map(whole_number_of, items) if n is not None and n >= 0]
        if not len(found) == len(items) == width:
            wanted = "a whole number" if width == 1 else f"{width} whole numbers"
            raise CribbageError(f"it must be {wanted} from 0 up, not {quote(cell)}")
        return found

    numbers = np.full((flat.size, width), UNREAD, np.int16)
    if width == 1 and flat.dtype.kind in "iuf":
        numbers[:, 0] = whole_between(flat, 0, _LARGEST)
    causes = read_the_rest(flat, numbers, read, reading)
    return Column(numbers.reshape(*cells.shape, width), causes)


def as_column(column: Column, given: Any) -> Column:
    """A frame with one column is that column. Left as it is, it would broadcast to n by n."""
    is_frame = library_of(given) and column.shape[1:] == (1,)
    return column._replace(numbers=column.numbers[:, 0]) if is_frame else column


def whole_between(numbers: Array, low: int, high: int, offset: int = 0) -> Ints:
    """With `MISSING` for NaN, and `UNREAD` for any other that is not whole or is out of range."""
    is_sound = (numbers >= low) & (numbers <= high)
    whole = np.where(is_sound, numbers, 0).astype(np.int16)
    if numbers.dtype.kind != "f":
        return np.where(is_sound, whole + offset, UNREAD)
    otherwise = np.where(np.isnan(numbers), MISSING, UNREAD)
    return np.where(is_sound & (whole == numbers), whole + offset, otherwise)


def read_the_rest(
    cells: Array, numbers: Ints, read: Callable[[Any], list[int]], reading: Reading
) -> dict[int, str]:
    """Fills in the `UNREAD` rows of `[cell, place]` one by one, and gives the causes."""
    causes, width = {}, numbers.shape[1]
    known: dict[tuple[type, object], list[int] | str] = {}
    for places in in_chunks(np.flatnonzero(numbers[:, 0] == UNREAD)):
        found: list[list[int]] = []
        for at, cell in zip(places.tolist(), cells[places].tolist(), strict=True):
            key = (type(cell), cell) if isinstance(cell, str | int | bytes | Card) else None
            answer = known.get(key) if key else None
            if answer is None:
                try:
                    answer = [MISSING] * width if is_missing(cell) else read(cell)
                except CribbageError as error:
                    answer = str(error)
                if key and len(known) < _MOST_REMEMBERED:
                    known[key] = answer
            if isinstance(answer, str):
                causes[at * width], answer = answer, [UNREAD] * width
            found.append(answer)
            if causes and reading.stops_at_a_fault:
                break
        numbers[places[: len(found)]] = found
        if causes and reading.stops_at_a_fault:
            break
    return causes


def in_chunks(array: Array) -> Iterator[Array]:
    return (array[start : start + _CHUNK] for start in range(0, len(array), _CHUNK))


def is_missing(cell: object) -> bool:
    if isinstance(cell, str | bytes):
        return not cell.strip()
    is_a_gap = not isinstance(cell, int | list | tuple) and str(cell) in (
        "nan",
        "<NA>",
        "NaT",
        "--",
    )
    return cell is None or is_a_gap
