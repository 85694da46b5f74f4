"""Reads a column of cards, or of hands, whatever its cells hold."""

from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from cribscore.cards import (
    DECK,
    Card,
    as_token,
    assign_suits,
    read_card,
    read_tokens,
    require_count,
)
from cribscore.columns.cells import (
    IS_MISSING,
    Column,
    Reading,
    in_chunks,
    is_missing,
    read_the_rest,
    whole_between,
)
from cribscore.columns.frames import as_array, distinct_cells, library_of, plain
from cribscore.columns.numbering import BARE, UNREAD, number_for, ranks_in, token_for
from cribscore.columns.numbers import whole_number_of
from cribscore.columns.plain import plain_numbers
from cribscore.data import Array, Ints
from cribscore.errors import CribbageError, InvalidCardError, quote
from cribscore.scoring import CARDS, RANKS

_FIRST_FEW, _TOO_MANY_DIGITS = 8, 10**20
_TEXTS = list(map(str, DECK))


class _Cells(NamedTuple):
    """An argument's cells. With `places`, the values are only the distinct ones."""

    values: Array
    places: Ints | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.values if self.places is None else self.places).shape


def not_an_id(number: object) -> str:
    return f"{number} is not a card id, which runs from 0 to {CARDS - 1}"


def _not_a_rank(number: object) -> str:
    return f"{number} is not a rank, which runs from 1 to {RANKS}"


def read_cards(cards: Any, what: str, reading: Reading, width: int | None = 1) -> Column:
    """A row for each cell, of `width` cards or, given None, of as many as the first cells have."""
    cells = _cells_of(cards, what)
    return _read_cards(cells, width or _cards_per_cell(cells) or 1, reading)


def read_hands(
    hands: Any, what: str, width: int, reading: Reading, shape: tuple[int, ...] | None = None
) -> Column:
    """Rows of `width` cards, in one cell or in a cell each. Any `shape` is the one expected."""
    cells = _cells_of(hands, what)
    if cells.shape in ((0,), (0, 1)):
        return Column(np.zeros((0, width), np.int8), is_text=cells.values.dtype.kind not in "iu")
    per_cell, is_table = _cards_per_cell(cells), len(cells.shape) > 1
    is_one_each = per_cell == 1 or (is_table and not per_cell)
    if cells.shape != shape and is_one_each and cells.shape[-1:] == (width,):
        column = _read_cards(cells, 1, reading)
        return column._replace(numbers=column.numbers[..., 0])
    is_one_column = is_table and cells.shape[-1] == 1
    # read_csv makes a number of ranks that are run together, as 67 for a throw.
    may_be_digits = library_of(hands) and (is_one_column or not is_table)
    has_numbers = cells.values.dtype.kind not in "OUTS" and per_cell and not may_be_digits
    if width > 1 and (has_numbers or (is_one_each and is_table and not is_one_column)):
        raise InvalidCardError(
            f"{what} must have shape (..., {width}) or be one string a row, "
            f"found shape {cells.shape}"
        )
    column = _read_cards(cells, width, reading)
    return column._replace(numbers=column.numbers[..., 0, :]) if is_one_column else column


def _cells_of(cards: Any, what: str) -> _Cells:
    return _Cells(*distinct_cells(cards) or (as_array(cards, what),))


def _read_cards(cells: _Cells, width: int, reading: Reading) -> Column:
    values, places = cells
    if width == 1 and values.dtype.kind in "iu" and reading.suits is not False:
        return Column(values[..., None], has_integers=True)
    flat = values.reshape(-1)
    kinds = _kinds_in(flat)
    is_text = any(issubclass(kind, str | bytes) for kind in kinds)
    # One table has one notation. read_csv makes integers of a column with no court card in it.
    are_ranks = reading.suits is False or (reading.suits is None and (is_text or Card in kinds))
    numbers = np.full((flat.size, width), UNREAD, np.int8)
    if is_text or Card in kinds:
        for chunk, found in zip(in_chunks(flat), in_chunks(numbers), strict=True):
            found[:] = plain_numbers(_texts_of(chunk, is_text), width)
    elif width == 1 and flat.dtype.kind in "iuf":
        limits = (1, RANKS, BARE) if are_ranks else (0, CARDS - 1)
        numbers[:, 0] = whole_between(flat, *limits)
    if places is not None:  # The first of the distinct cells to be bad may not be the first row.
        reading = reading._replace(stops_at_a_fault=False)
    causes = read_the_rest(flat, numbers, lambda cell: _read_cell(cell, width, are_ranks), reading)
    if reading.suits and numbers.max(initial=0) > BARE and _has_an_integer(flat):
        raise InvalidCardError(
            "this table has bare ranks, so its integers cannot be card ids: leave out suits=True"
        )
    if reading.suits is False:
        numbers = np.where(numbers < 0, numbers, BARE + 1 + ranks_in(numbers))
    if places is not None:
        numbers, places = numbers.take(places.reshape(-1), axis=0), places.reshape(-1)
        bad = np.flatnonzero(numbers[:, 0] == UNREAD)
        causes = {at * width: causes[cell * width] for at, cell in np.c_[bad, places[bad]].tolist()}
    # Ranks that were run together as a number count as text, and so does a column of blanks.
    had_digits = width > 1 and not is_text and any(map(whole_number_of, flat))
    is_text |= had_digits or not (numbers >= 0).any()
    has_integers = not (are_ranks or is_text or Card in kinds)
    return Column(numbers.reshape(*cells.shape, width), causes, is_text, has_integers)


def _has_an_integer(cells: Array) -> bool:
    return any(not isinstance(c, str) and whole_number_of(c) is not None for c in cells.tolist())


def _texts_of(cells: Array, is_text: bool) -> list[str]:
    """Of text, or else of `Card`s. Any other cell is blank here, and is read by itself later."""
    if not is_text:
        return [_TEXTS[cell.id] if type(cell) is Card else "" for cell in cells.tolist()]
    texts: list[str] = []
    stripped = map(str.strip, cells.tolist())
    while len(texts) < len(cells):
        try:  # This is much quicker than asking each cell its type.
            texts.extend(stripped)
        except TypeError:
            texts.append("")
    return texts


def _kinds_in(cells: Array) -> set[type]:
    """The types of the cells that are not missing, and of what any lists among them hold."""
    if cells.dtype != object:
        return {str if cells.dtype.kind in "UTS" else int}
    if not cells.size or any(isinstance(cell, str) and cell.strip() for cell in cells[:_FIRST_FEW]):
        return {str}  # No other type would change how the table is read.
    listed = cells.tolist()
    kinds = set(map(type, listed))
    if any(hasattr(kind, "__len__") and not issubclass(kind, str | bytes) for kind in kinds):
        rows = (row if isinstance(row, list | tuple) else [row] for row in map(plain, listed))
        listed = list(chain.from_iterable(rows))
        kinds = set(map(type, listed))
    if not any(isinstance(cell, str) and cell.strip() for cell in listed if str in kinds):
        kinds.discard(str)
    return kinds - {type(None)}


def _read_cell(cell: Any, width: int | None, are_ranks: bool) -> list[int]:
    if not isinstance(cell, str | int | Card):
        cell = plain(cell)
    if isinstance(cell, bytes):
        cell = cell.decode(errors="replace")
    if is_missing(cell):
        raise InvalidCardError(IS_MISSING)
    if (width or 0) > 1 and not isinstance(cell, str) and (digits := whole_number_of(cell)):
        cell = str(digits) if digits < _TOO_MANY_DIGITS else cell
    if isinstance(cell, list | tuple):
        numbers = [number for item in cell for number in _read_cell(item, 1, are_ranks)]
    elif isinstance(cell, Card):
        numbers = [number_for(as_token(cell))]
    elif isinstance(cell, str):
        tokens = read_card(cell) if width == 1 else read_tokens(cell)
        if any(token.matched for token in tokens):
            assign_suits(tokens)
        numbers = list(map(number_for, tokens))
    elif (number := whole_number_of(cell)) is None:
        raise InvalidCardError(
            f"{quote(cell)} is a {type(cell).__name__}: expected text, a Card or a whole number"
        )
    elif are_ranks and not 1 <= number <= RANKS:
        raise InvalidCardError(_not_a_rank(quote(number)))
    elif not 0 <= number < CARDS:
        raise InvalidCardError(not_an_id(quote(number)))
    else:
        numbers = [BARE + number if are_ranks else number]
    if width is not None:
        require_count(list(map(token_for, numbers)), width, "each cell")
    return numbers


def _cards_per_cell(cells: _Cells) -> int:
    """Going by the first few cells, since any one of them may be bad. 0 if none can be read."""
    if cells.values.dtype.kind in "iu":
        return 1
    sizes = []
    for cell in islice(cells.values.flat, _FIRST_FEW):
        with suppress(CribbageError):
            sizes.append(len(_read_cell(cell, None, are_ranks=False)))
    return max(sorted(sizes, reverse=True), key=sizes.count, default=0)
