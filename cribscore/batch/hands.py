"""Scores many hands at once, by lookup."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore.arguments import flag
from cribscore.columns import BARE, Rows, bad_row, ranks_in, token_for
from cribscore.data import Array
from cribscore.errors import InvalidCardError
from cribscore.scoring import (
    CARDS,
    HAND_SIZE,
    RANKS,
    SUITS,
    Score,
    find_flush,
    find_nobs,
    flush_points,
    hand_ids,
    nobs_points,
    rank_points,
    set_index,
    tables,
    take_show,
)


def score_hands(
    hands: Any, starters: Any, *, crib: Any = False, suits: bool | None = None
) -> NDArray[np.int16]:
    """The points of many hands. Working memory stays small however many there are.

    Args:
        hands: Ids, text or `Card`s of shape (..., 4), or one string a hand. Lists, arrays, and
            pandas, polars or Arrow columns and frames all work. Bare ranks make no flush or nobs.
        starters: Cards that broadcast against the hands. A frame with one column is a column.
        crib: A bool, or a column of bools or of 0 and 1.
        suits: True says that integers are ids, and False that they are ranks from 1 to 13. It is
            needed for a list or a frame whose integers could be either. False drops all suits.

    Raises:
        InvalidCardError: For a wrong shape, or naming the first row (counted from 0) that has a
            repeated, unknown or missing card, a float, or an id out of range. Also for pandas
            objects whose indexes differ.

    Examples:
        >>> batch.score_hands(["5H 5D 5C JS", "2H 4H 6H 8H"], "5S")
        array([29, 11], dtype=int16)
        >>> batch.score_hands([16, 17, 18, 43], [19, 0, 51])
        array([29, 14, 21], dtype=int16)
    """
    rows = Rows(hands, HAND_SIZE, suits=suits, starters=starters, crib=crib)
    points = np.empty(rows.shape, np.int16)
    held, turned, is_crib = rows.hands, rows["starters"], rows["crib"]
    if rows.has_bare:
        for block, ranks, flushes, nobs in bare_blocks(rows):
            found = rank_points().take(ranks) + flushes + nobs
            points[block] = found.reshape(points[block].shape)
        return points
    for block in rows.blocks():
        cells, starter = table_rows(held[block]), narrow_ids(turned[block])
        if cells is None or starter is None:
            raise rows.first_fault()
        cells *= CARDS
        cells += starter.reshape(-1)
        # The cells are known to be in range, and "wrap" is the quickest of take's loops.
        if rows.is_scalar("crib"):
            found = tables()[is_crib.flat[0]].take(cells, mode="wrap")
        else:
            as_hand, as_crib = (table.take(cells, mode="wrap") for table in tables())
            found = np.where(is_crib[block].reshape(-1), as_crib, as_hand)
        if found.min() < 0:
            raise rows.first_fault()
        points[block] = found.reshape(starter.shape)
    return points


def bare_blocks(rows: Rows) -> Iterator[tuple[Any, Array, Array, Array]]:
    """For hands that may lack suits: each block, its cells of `rank_points`, flushes and nobs."""
    rows.check()
    passed = 0
    for block in rows.blocks():
        cards, is_crib = rows.cards(block), rows["crib"][block].reshape(-1)
        ranks, has_suit = ranks_in(cards), cards <= BARE
        flushes, nobs = np.zeros((2, len(cards)), np.int16)
        whole = has_suit.all(axis=1)
        ids, suits = cards[whole], cards[whole] % SUITS
        is_flush = (suits[:, :-1] == suits[:, :1]).all(axis=1)
        flushes[whole] = flush_points()[is_crib[whole], suits[:, 0], suits[:, -1]] * is_flush
        nobs[whole] = nobs_points()[ids[:, :-1], ids[:, -1:]].sum(axis=1)
        # A mixture is rare, and the rule for one hand says when it could hide points.
        for row in np.flatnonzero(has_suit.any(axis=1) & ~whole):
            *held, turned = map(token_for, cards[row].tolist())
            try:
                hand, starter = take_show(held, turned, "six-card", bool(is_crib[row]))
            except InvalidCardError as error:
                raise bad_row("hands", np.unravel_index(passed + row, rows.shape), error) from None
            flushes[row] = Score(find_flush(hand, starter, is_crib[row])).points
            nobs[row] = Score(find_nobs(hand, starter)).points
        passed += len(cards)
        yield block, set_index(np.sort(ranks[:, :-1])) * RANKS + ranks[:, -1], flushes, nobs


def hand_table(*, crib: bool = False) -> NDArray[np.int8]:
    """The read-only table of every hand (270,725 rows) with every starter (52 columns, by id).

    A cell is -1 where the starter is in the hand. Cells are single bytes, so widen them before
    multiplying.

    Args:
        crib: Give the scores of cribs, in which four cards make no flush.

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


def hand_index(hands: Any, *, suits: bool | None = None) -> NDArray[np.intp]:
    """The table's row for each hand. The arguments are those of `score_hands`, but need suits.

    Examples:
        >>> row = batch.hand_index("5H 5D 5C JS")
        >>> int(batch.hand_table()[row, Card("5S").id])
        29
    """
    rows = Rows(hands, HAND_SIZE, suits=suits)
    if rows.has_bare:
        raise InvalidCardError("a card has no suit, so its hand has no row in the table")
    index = np.empty(rows.shape, np.intp)
    for block in rows.blocks():
        found = table_rows(rows.hands[block])
        if found is None:
            raise rows.first_fault()
        index[block] = found.reshape(index[block].shape)
    return index


def narrow_ids(ids: Array) -> Array | None:
    """Ids as single bytes, or None if any is out of range."""
    # Read as unsigned, a negative id is a huge one, so one pass checks both ends.
    unsigned = ids.view(ids.dtype.str.replace("i", "u"))
    return ids.astype(np.uint8, order="C") if unsigned.max() < CARDS else None


def table_rows(hands: Array) -> Array | None:
    """The table's rows for a chunk of hands, or None if any hand is faulty."""
    narrow = narrow_ids(hands)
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
    return rows.view(np.int32)  # A 32-bit platform takes no unsigned index.
