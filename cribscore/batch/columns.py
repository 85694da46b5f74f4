"""Reads arrays and data-frame columns of cards as arrays of ids."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore.batch.frames import frame_ids
from cribscore.cards.card import DECK, Card
from cribscore.cards.parse import PLAIN_SPELLINGS, parse_suited, require_count
from cribscore.data import Array
from cribscore.errors import CribbageError, InvalidCardError, quote
from cribscore.scoring.show import HAND_SIZE
from cribscore.scoring.table import CARDS

_TEXT_CHUNK = 1 << 14
_MOST_SPELLINGS = 10_000


def bad_row(what: str, row: tuple[int, ...], problem: object) -> InvalidCardError:
    row = tuple(map(int, row))
    where = f", row {row[0] if len(row) == 1 else row}" if row else ""
    error = InvalidCardError(f"{what}{where}: {problem}")
    vars(error)["_row"] = row
    return error


def row_of(error: InvalidCardError) -> tuple[int, ...]:
    """Where a `bad_row` is, to compare it with the faults in other arguments."""
    return tuple(vars(error).get("_row", ()))


def card_ids(cards: Any) -> NDArray[np.int8]:
    """The ids of an array or column of cards, in the same shape.

    Cells may be text, `Card`s or ids. If they hold several cards each, as "5H 6D" does, the
    result gains a last axis.

    Raises:
        InvalidCardError: For anything else, such as a float or a missing value, naming the row.

    Examples:
        >>> batch.card_ids(["5H", "10d", Card("KS")]).tolist()
        [18, 37, 51]
        >>> batch.card_ids(["AC AD", "KH KS"]).tolist()
        [[0, 1], [50, 51]]
    """
    cells = as_cells(cards, "cards")
    ids = read_ids(cells, "cards", _cards_per_cell(cells))
    require_in_range(ids, "cards")
    return ids.astype(np.int8)


def as_cells(cards: Any, what: str) -> Array:
    ids = frame_ids(cards)
    return as_array(cards, what) if ids is None else ids


def as_array(values: Any, what: str) -> Array:
    """An array that has changed no value: numpy would turn `[5, "5H"]` into text, say."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        return np.array(values.tolist(), dtype=object)
    try:
        if isinstance(values, list | tuple | str):
            return np.array(values, dtype=object)
        return np.asarray(values)
    except (ValueError, TypeError) as error:
        raise InvalidCardError(f"{what} is not a rectangular array: {error}") from None


def read_hands(hands: Any) -> Array:
    """Ids of shape (..., 4), not yet checked for range or repeats."""
    cells = as_cells(hands, "hands")
    if cells.shape == (0,):
        return np.zeros((0, HAND_SIZE), np.int8)
    one_card_cells = _cards_per_cell(cells) == 1
    if one_card_cells and cells.shape[-1:] == (HAND_SIZE,):
        return read_ids(cells, "hands", 1, row_axes=cells.ndim - 1)
    if cells.ndim > 1 and cells.shape[-1] == 1 and not one_card_cells:
        cells = cells[..., 0]  # A frame with one column.
    elif cells.dtype.kind not in "OUT" or (one_card_cells and cells.ndim > 1):
        raise InvalidCardError(
            f"hands must have shape (..., {HAND_SIZE}) or be one string a hand, "
            f"found shape {cells.shape}"
        )
    return read_ids(cells, "hands", HAND_SIZE)


def is_one_hand(cells: Array) -> bool:
    return not cells.ndim or (cells.shape == (HAND_SIZE,) and _cards_per_cell(cells) == 1)


def read_ids(cells: Array, what: str, width: int, row_axes: int | None = None) -> Array:
    """Ids for cells that hold `width` cards each. Integer arrays pass through uncopied."""
    if cells.dtype.kind in "iu":
        return cells
    flat = cells.reshape(-1)
    if cells.dtype.kind == "f" and np.isnan(flat).any():
        # One gap turns a column of ids into floats, so the gap is the fault to name.
        row = np.unravel_index(np.isnan(flat).argmax(), cells.shape)
        raise bad_row(what, tuple(map(int, row[:row_axes])), "a value is missing (nan)")
    ids = np.empty((flat.size, width), np.int8)
    spellings = _Spellings(PLAIN_SPELLINGS_IDS)
    for start in range(0, flat.size, _TEXT_CHUNK):
        chunk = flat[start : start + _TEXT_CHUNK].tolist()
        found = _read_quickly(chunk, width, spellings.__getitem__)
        if found is None:
            found = bytearray()
            for offset, cell in enumerate(chunk, start):
                try:
                    found.extend(_read_cell(cell, width))
                except CribbageError as error:
                    row = np.unravel_index(offset, cells.shape)
                    raise bad_row(what, tuple(map(int, row[:row_axes])), error) from None
        ids[start : start + len(chunk)] = np.frombuffer(found, np.int8).reshape(-1, width)
    return ids.reshape(cells.shape if width == 1 else (*cells.shape, width))


def require_in_range(ids: Array, what: str) -> None:
    if ids.size and (ids.min() < 0 or ids.max() >= CARDS):
        row = np.unravel_index(((ids < 0) | (ids >= CARDS)).argmax(), ids.shape)
        raise bad_row(what, tuple(map(int, row)), out_of_range(ids[row]))


def out_of_range(id: object) -> str:
    return f"{id} is not a card id, which runs from 0 to {CARDS - 1}"


PLAIN_SPELLINGS_IDS: dict[object, int] = {
    **{spelling: card.id for spelling, card in PLAIN_SPELLINGS.items()},
    **{card: card.id for card in DECK},
}


class _Spellings(dict[object, int]):
    """Ids by spelling, which learns those that one column uses."""

    def __missing__(self, cell: object) -> int:
        # Numbers are never remembered, since 5.0 would then pass for 5.
        (id,) = _read_cell(cell, 1)
        if isinstance(cell, str) and len(self) < _MOST_SPELLINGS:
            self[cell] = id
        return id


def _read_quickly(cells: list[Any], width: int, id_of: Callable[[object], int]) -> bytearray | None:
    """The ids, if cells are single cards or cleanly spaced hands; else None."""
    with suppress(CribbageError, TypeError, KeyError):
        if width == 1:
            return bytearray(map(id_of, cells))
        if max(map(len, cells)) <= 4 * width:
            words = list(map(str.split, cells))
            if set(map(len, words)) == {width}:
                return bytearray(map(PLAIN_SPELLINGS_IDS.__getitem__, chain.from_iterable(words)))
    return None


def _read_cell(cell: Any, width: int | None) -> list[int]:
    if isinstance(cell, list | tuple | np.ndarray):
        ids = [id for item in cell for id in _read_cell(item, 1)]
    elif isinstance(cell, int | np.integer) and not isinstance(cell, bool):
        if not 0 <= cell < CARDS:
            raise InvalidCardError(out_of_range(quote(int(cell))))
        ids = [int(cell)]
    elif isinstance(cell, str | Card):
        ids = [card.id for card in parse_suited(cell, ": flush and nobs need suits")]
    elif cell is None or str(cell) in ("nan", "<NA>", "NaT"):
        raise InvalidCardError(f"a value is missing ({cell})")
    else:
        raise InvalidCardError(
            f"{quote(cell)} is a {type(cell).__name__}: expected text, a Card or an integer id"
        )
    if width is not None:
        require_count([DECK[id] for id in ids], width, "each cell")
    return ids


def _cards_per_cell(cells: Array) -> int:
    """Going by the first cell. If that is faulty, reading it for real will say how."""
    with suppress(CribbageError, IndexError):
        return len(_read_cell(cells.flat[0], None)) or 1
    return 1
