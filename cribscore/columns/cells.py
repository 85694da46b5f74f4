"""Reads arrays and data-frame columns of cards as arrays of ids, or of ranks."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from cribscore.cards import (
    DECK,
    PLAIN_SPELLINGS,
    Card,
    Cards,
    Token,
    as_token,
    assign_suits,
    card_of,
    read_tokens,
    require_count,
)
from cribscore.columns.frames import as_array, library_of, plain, read_by_spelling
from cribscore.data import Array, Ints
from cribscore.errors import CribbageError, InvalidCardError, quote
from cribscore.scoring import CARDS, RANKS

_TEXT_CHUNK = 1 << 14
_MOST_SPELLINGS = 10_000
# Stands for the first cell that cannot be read, and for all after it.
UNREAD = -1
# A card that text gives without its suit is read as this plus its rank, which is above every id.
BARE = CARDS - 1


class Numbering(NamedTuple):
    """How cards are written as integers: as ids, or as ranks."""

    name: str
    low: int
    high: int
    read_text: Callable[[Cards], list[int]]
    plain: dict[object, int]
    name_of: Callable[[int], Token]

    def out_of_range(self, number: object) -> str:
        return f"{number} is not a {self.name}, which runs from {self.low} to {self.high}"


def _ids_in(text: Cards) -> list[int]:
    tokens = read_tokens(text)
    if any(token.matched for token in tokens):
        raise InvalidCardError("give each card of the flush its suit here")
    if len(tokens) > 1:
        assign_suits(tokens)
    return [BARE + rank if suit is None else card_of(rank, suit).id for rank, suit, _ in tokens]


def token_for(number: int) -> Token:
    """From an id, or from a bare card's number."""
    return Token(number - BARE, None) if number > BARE else as_token(DECK[number])


_CARDS: dict[object, Card] = {**PLAIN_SPELLINGS, **{card: card for card in DECK}}  # type: ignore[dict-item]
_BARE_SPELLINGS = {text[:-1]: c.rank for text, c in PLAIN_SPELLINGS.items() if text[-1] == "C"}
IDS = Numbering(
    *("card id", 0, CARDS - 1),
    _ids_in,
    {spelling: card.id for spelling, card in _CARDS.items()}
    | {spelling: BARE + rank for spelling, rank in _BARE_SPELLINGS.items()},
    token_for,
)
BARE_RANKS = Numbering(
    *("rank", 1, RANKS),
    lambda text: [token.rank for token in read_tokens(text)],
    {spelling: card.rank for spelling, card in _CARDS.items()} | _BARE_SPELLINGS,
    lambda rank: Token(rank, None),
)


class Column(NamedTuple):
    """An argument as integers, which are not yet checked for range or repeats."""

    what: str
    numbers: Ints
    were_integers: bool
    fault: InvalidCardError | None = None  # What is wrong with the first `UNREAD` cell.
    is_text: bool = False
    has_bare: bool = False


def bad_row(what: str, row: tuple[Any, ...], problem: object) -> InvalidCardError:
    row = tuple(map(int, row))
    where = f", row {row[0] if len(row) == 1 else row}" if row else ""
    return InvalidCardError(f"{what}{where}: {problem}")


def read_cards(cards: Any, what: str, numbering: Numbering, width: int | None = 1) -> Column:
    """Cells of `width` cards each or, given None, of as many as the first has."""
    cells, is_text = _as_cells(cards, what, numbering)
    width = width or _cards_per_cell(cells, numbering)
    return _read_cells(cells, what, numbering, width, cells.ndim, is_text)


def read_hands(hands: Any, width: int, numbering: Numbering) -> Column:
    """Numbers of shape (..., width), from a card in each cell or a hand in each cell."""
    cells, is_text = _as_cells(hands, "hands", numbering)
    if cells.shape in ((0,), (0, 1)):
        return Column(
            "hands", np.zeros((0, width), np.int8), False, is_text=cells.dtype.kind not in "iu"
        )
    is_one_each = _cards_per_cell(cells, numbering) == 1
    if is_one_each and cells.shape[-1:] == (width,):
        return _read_cells(cells, "hands", numbering, 1, cells.ndim - 1, is_text)
    if cells.ndim > 1 and cells.shape[-1] == 1 and cells.dtype.kind in "OUTS":
        cells = cells[..., 0]  # A frame with one column.
    elif cells.dtype.kind not in "OUTS" or (is_one_each and cells.ndim > 1):
        raise InvalidCardError(
            f"hands must have shape (..., {width}) or be one string a hand, "
            f"found shape {cells.shape}"
        )
    return _read_cells(cells, "hands", numbering, width, cells.ndim, is_text)


def read_flags(values: Any, what: str) -> Column:
    """1 for true and 0 for false. A column may hold those, but a lone 1 might be a seat."""
    cells = as_array(values, what)
    if library_of(values) and cells.shape[1:] == (1,):
        cells = cells[:, 0]
    if cells.dtype == bool:
        return Column(what, cells.view(np.int8), False)
    if cells.ndim and cells.dtype.kind in "iu" and not ((cells < 0) | (cells > 1)).any():
        return Column(what, cells.astype(np.int8), False)
    _refuse_gap_in_floats(cells, what, cells.ndim)
    flags = np.full(cells.shape, UNREAD, np.int8)
    for row, cell in np.ndenumerate(cells):
        value = cell.item() if isinstance(cell, np.generic) else cell
        if not isinstance(value, bool) and not (row and isinstance(value, int) and value in (0, 1)):
            problem = f"it must be True or False, not {quote(value)}"
            fault = bad_row(what, row, _missing(value) if is_missing(value) else problem)
            return Column(what, flags, False, fault)
        flags[row] = value
    return Column(what, flags, False)


def as_column(column: Column, given: Any) -> Column:
    """A frame with one column is that column. Left as it is, it would broadcast to n by n."""
    is_frame = library_of(given) and column.numbers.shape[1:] == (1,)
    return column._replace(numbers=column.numbers[:, 0]) if is_frame else column


def _as_cells(cards: Any, what: str, numbering: Numbering) -> tuple[Array, bool]:
    """The cells, and whether they are numbers that have been read from text."""
    numbers = read_by_spelling(cards, lambda text: _read_cell(text, 1, numbering)[0])
    return (as_array(cards, what), False) if numbers is None else (numbers, True)


def _read_cells(
    cells: Array, what: str, numbering: Numbering, width: int, row_axes: int, is_text: bool
) -> Column:
    if cells.dtype.kind in "iu":
        return Column(what, cells, not is_text, None, is_text, is_text and cells.max() > BARE)
    row_axes = 1 if cells.shape[1:] == (1,) else row_axes
    _refuse_gap_in_floats(cells, what, row_axes)
    flat, fault = cells.reshape(-1), None
    numbers = np.full(flat.size * width, UNREAD, np.int8)
    spellings = _Spellings(numbering)
    for start in range(0, flat.size, _TEXT_CHUNK):
        chunk = flat[start : start + _TEXT_CHUNK].tolist()
        found = _read_quickly(chunk, width, spellings)
        if found is None:
            found = bytearray()
            for offset, cell in enumerate(chunk, start):
                try:
                    found.extend(_read_cell(cell, width, numbering))
                except CribbageError as error:
                    fault = bad_row(what, np.unravel_index(offset, cells.shape)[:row_axes], error)
                    break
        numbers[start * width :][: len(found)] = np.frombuffer(found, np.int8)
        if fault:
            break
    first = plain(flat[0]) if flat.size else ""
    first = first[0] if isinstance(first, list | tuple) and first else first
    return Column(
        what,
        numbers.reshape(cells.shape if width == 1 else (*cells.shape, width)),
        were_integers=isinstance(first, int | np.integer),
        fault=fault,
        is_text=isinstance(first, str | bytes),
        has_bare=numbers.max(initial=0) > BARE,
    )


def _refuse_gap_in_floats(cells: Array, what: str, row_axes: int) -> None:
    """One gap turns a column of integers into floats, so the gap is the fault to name."""
    if cells.dtype.kind == "O" and cells.ndim and any(isinstance(c, float) for c in cells[:1].flat):
        gaps = np.asarray(np.frompyfunc(is_missing, 1, 1)(cells), bool)
    else:
        gaps = np.isnan(cells) if cells.dtype.kind == "f" else np.zeros(0, bool)
    if gaps.any():
        row = np.unravel_index(gaps.argmax(), cells.shape)
        raise bad_row(what, row[:row_axes], _missing(cells[row]))


class _Spellings(dict[object, int]):
    """Numbers by spelling, which learns those that one column uses."""

    def __init__(self, numbering: Numbering) -> None:
        super().__init__(numbering.plain)
        self._numbering = numbering

    def __missing__(self, cell: object) -> int:
        # Numbers are never remembered, since 5.0 would then pass for 5.
        (number,) = _read_cell(cell, 1, self._numbering)
        if isinstance(cell, str | bytes) and len(self) < _MOST_SPELLINGS:
            self[cell] = number
        return number


def _read_quickly(cells: list[Any], width: int, spellings: _Spellings) -> bytearray | None:
    """The numbers, if cells are single cards or cleanly spaced hands; else None."""
    with suppress(Exception):  # Reading cell by cell will name the fault.
        if width == 1:
            return bytearray(map(spellings.__getitem__, cells))
        if max(map(len, cells)) <= 4 * width:
            words = list(map(str.split, cells))
            if set(map(len, words)) == {width}:
                known = spellings._numbering.plain.__getitem__
                return bytearray(map(known, chain.from_iterable(words)))
    return None


def _read_cell(cell: Any, width: int | None, numbering: Numbering) -> list[int]:
    if not isinstance(cell, str | int | Card):
        cell = plain(cell)
    if isinstance(cell, bytes):
        cell = cell.decode(errors="replace")
    if isinstance(cell, list | tuple):
        numbers = [number for item in cell for number in _read_cell(item, 1, numbering)]
    elif isinstance(cell, int | np.integer) and not isinstance(cell, bool):
        if not numbering.low <= cell <= numbering.high:
            raise InvalidCardError(numbering.out_of_range(quote(int(cell))))
        numbers = [int(cell)]
    elif isinstance(cell, str | Card):
        # A cell of one card stands apart from the others, which makes "12" a queen.
        numbers = numbering.read_text([cell, ""] if width == 1 else cell)
    elif is_missing(cell):
        raise InvalidCardError(_missing(cell))
    else:
        raise InvalidCardError(
            f"{quote(cell)} is a {type(cell).__name__}: expected text, a Card or an integer"
        )
    if width is not None:
        require_count(list(map(numbering.name_of, numbers)), width, "each cell")
    return numbers


def is_missing(cell: object) -> bool:
    return cell is None or (not isinstance(cell, str) and str(cell) in ("nan", "<NA>", "NaT", "--"))


def _missing(cell: object) -> str:
    return f"a value is missing ({cell})"


def _cards_per_cell(cells: Array, numbering: Numbering) -> int:
    """Going by the first few cells, since any one of them may be the faulty one."""
    sizes = []
    for cell in islice(cells.flat, 8):
        with suppress(CribbageError):
            sizes.append(len(_read_cell(cell, None, numbering)))
    return max(sizes, key=sizes.count, default=1) or 1
