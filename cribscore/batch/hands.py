"""Scores many hands at once, by lookup."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore.batch.columns import (
    as_array,
    as_cells,
    bad_row,
    is_one_hand,
    out_of_range,
    read_hands,
    read_ids,
    row_of,
)
from cribscore.cards.card import DECK
from cribscore.checks import flag
from cribscore.data import Array
from cribscore.errors import CribbageError, InvalidCardError
from cribscore.scoring.show import HAND_SIZE
from cribscore.scoring.table import CARDS, hand_ids, tables

# Rows handled at a time: few enough that every intermediate array stays in the cache.
_CHUNK = 1 << 16


def score_hands(hands: Any, starters: Any, *, crib: Any = False) -> NDArray[np.int16]:
    """The points of many hands. Working memory stays small however many there are.

    Args:
        hands: Ids, text or `Card`s of shape (..., 4), or one string a hand. Lists, arrays, and
            pandas or polars columns and frames all work.
        starters: Cards that broadcast against the hands.
        crib: A bool, or bools that broadcast against the hands.

    Raises:
        InvalidCardError: For a wrong shape, or naming the first row (counted from 0) that has a
            repeated, unknown or missing card, a float, or an id out of range.

    Examples:
        >>> batch.score_hands(["5H 5D 5C JS", "2H 4H 6H 8H"], "5S")
        array([29, 11], dtype=int16)
        >>> batch.score_hands([16, 17, 18, 43], [19, 0, 51])
        array([29, 14, 21], dtype=int16)
    """
    try:
        ids, turned = read_hands(hands), read_ids(as_cells(starters, "starters"), "starters", 1)
    except InvalidCardError as error:
        _refuse_rows_before(row_of(error), hands, starters)
        raise
    is_crib = _read_flags(crib)
    try:
        shape = np.broadcast_shapes(ids.shape[:-1], turned.shape, is_crib.shape)
    except ValueError:
        raise InvalidCardError(
            f"hands for shape {ids.shape[:-1]} do not match starters of shape {turned.shape}"
            + (f" and crib of shape {is_crib.shape}" if is_crib.ndim else "")
        ) from None
    points = np.empty(shape, np.int16)
    ids, turned = np.broadcast_to(ids, (*shape, HAND_SIZE)), np.broadcast_to(turned, shape)
    crib_flags = np.broadcast_to(is_crib, shape)
    for block in _blocks(shape):
        rows, starter = _rows(ids[block]), _narrow(turned[block])
        if rows is None or starter is None:
            raise _first_fault(ids, turned)
        rows *= CARDS
        rows += starter.reshape(-1)
        # The cells are known to be in range, and "wrap" is the quickest of take's loops.
        if is_crib.ndim:
            in_crib = crib_flags[block].reshape(-1)
            found = np.where(
                in_crib, tables()[1].take(rows, mode="wrap"), tables()[0].take(rows, mode="wrap")
            )
        else:
            found = tables()[bool(is_crib)].take(rows, mode="wrap")
        if found.min() < 0:
            raise _first_fault(ids, turned)
        points[block] = found.reshape(starter.shape)
    return points


def hand_table(*, crib: bool = False) -> NDArray[np.int8]:
    """The read-only table of every hand (270,725 rows) with every starter (52 columns, by id).

    A cell is -1 where the starter is in the hand. Cells are single bytes, so widen them before
    multiplying.

    Examples:
        >>> table = batch.hand_table()
        >>> round(float(table[table >= 0].mean()), 6)
        4.769152
    """
    return tables()[flag("crib", crib)].view()


def all_hands() -> NDArray[np.int8]:
    """The ascending ids of all 270,725 hands, read-only, in the order of the table's rows.

    Examples:
        >>> batch.all_hands()[:2].tolist()
        [[0, 1, 2, 3], [0, 1, 2, 4]]
    """
    return hand_ids().view()


def hand_index(hands: Any) -> NDArray[np.intp]:
    """The table's row for each hand, given in any form that `score_hands` takes.

    Examples:
        >>> row = batch.hand_index("5H 5D 5C JS")
        >>> int(batch.hand_table()[row, Card("5S").id])
        29
    """
    ids = read_hands(hands)
    index = np.empty(ids.shape[:-1], np.intp)
    for block in _blocks(index.shape):
        rows = _rows(ids[block])
        if rows is None:
            raise _first_fault(ids, None)
        index[block] = rows.reshape(index[block].shape)
    return index


def _read_flags(crib: Any) -> Array:
    flags = as_array(crib, "crib")
    if flags.dtype != bool:
        for row, value in np.ndenumerate(flags):
            try:
                flag("it", value.item() if isinstance(value, np.generic) else value)
            except CribbageError as error:
                raise bad_row("crib", row, error) from None
    return flags.astype(bool, copy=False)


def _blocks(shape: tuple[int, ...]) -> Iterator[tuple[Any, ...]]:
    """Indexes that cover an array of `shape` in order, each of at most a chunk's rows."""
    if 0 in shape:
        return
    if not shape:
        yield (...,)
        return
    step = _CHUNK // int(np.prod(shape[1:]))
    if step:
        yield from ((slice(start, start + step),) for start in range(0, shape[0], step))
    else:
        yield from ((first, *rest) for first in range(shape[0]) for rest in _blocks(shape[1:]))


def _narrow(ids: Array) -> Array | None:
    """Ids as single bytes, or None if any is out of range."""
    # Read as unsigned, a negative id is a huge one, so one pass checks both ends.
    unsigned = ids.view(ids.dtype.str.replace("i", "u"))
    return ids.astype(np.uint8, order="C") if unsigned.max() < CARDS else None


def _rows(hands: Array) -> Array | None:
    """The table's rows for a chunk of hands, or None if any hand is faulty."""
    narrow = _narrow(hands)
    if narrow is None:
        return None
    # A sorting network: np.sort on rows this short costs more than all the rest together. Its
    # first step also splits the columns, by reading each hand as one word of four bytes.
    words = narrow.reshape(-1).view(np.uint32)
    left, right = (half.astype(np.uint16).view(np.uint8) for half in (words, words >> 16))
    lows, highs = np.minimum(left, right).view(np.uint16), np.maximum(left, right).view(np.uint16)
    a, b, c, d = lows & 255, highs & 255, lows >> 8, highs >> 8
    a, c, b, d = np.minimum(a, c), np.maximum(a, c), np.minimum(b, d), np.maximum(b, d)
    b, c = np.minimum(b, c), np.maximum(b, c)
    if ((a == b) | (b == c) | (c == d)).any():
        return None
    # C(a, 1) + C(b, 2) + C(c, 3) + C(d, 4). Arithmetic in narrow types beats looking these up.
    outer = (d * (d - 3) >> 1).astype(np.uint32)
    rows: Array = outer * (outer + 1) // 6
    rows += a + (b * (b - 1) >> 1) + (c * (c - 1) >> 1) * (c - 2) // 3
    return rows


def _first_fault(hands: Array, starters: Array | None) -> InvalidCardError:
    """Finds and words the first faulty row, once the quick checks know there is one."""
    shape = hands.shape[:-1]
    passed = 0
    for block in _blocks(shape):
        cards = hands[block].reshape(-1, HAND_SIZE).astype(np.int64)
        if starters is not None:
            cards = np.column_stack([cards, starters[block].reshape(-1).astype(np.int64)])
        outside = (cards < 0) | (cards >= CARDS)
        ordered = np.sort(cards)
        repeated = ordered[:, 1:] == ordered[:, :-1]
        for place in np.flatnonzero(outside.any(axis=1) | repeated.any(axis=1))[:1]:
            row = tuple(map(int, np.unravel_index(passed + place, shape)))
            if outside[place].any():
                column = outside[place].argmax()
                what = "hands" if column < HAND_SIZE else "starters"
                return bad_row(what, row, out_of_range(cards[place, column]))
            card = DECK[ordered[place, repeated[place].argmax()]]
            return bad_row("hands", row, f"'{card}' (id {card.id}) appears twice")
        passed += len(cards)
    raise AssertionError("no row is faulty")


def _refuse_rows_before(row: tuple[int, ...], hands: Any, starters: Any) -> None:
    """Text is read one argument at a time, so an earlier row may hold a fault of another kind."""
    if len(row) != 1 or not row[0]:
        return
    held, turned = as_array(hands, "hands"), as_array(starters, "starters")
    if "f" in (held.dtype.kind, turned.dtype.kind):
        return  # The gap that made a column floats is the fault to name.
    try:
        score_hands(
            held if is_one_hand(held) else held[: row[0]],
            turned[: row[0]] if turned.ndim else turned,
        )
    except InvalidCardError as earlier:
        if row_of(earlier):  # Otherwise the arguments do not line up row by row.
            raise earlier from None
