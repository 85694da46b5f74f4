"""Scores many hands at once, by lookup, and turns card text into ids and back."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore.arguments import flag
from cribscore.cards import DECK
from cribscore.columns import (
    BARE,
    Rows,
    bad_row,
    numbering_for,
    ranks_in,
    read_cards,
    refuse_doubt,
    token_for,
)
from cribscore.data import Array, Bools, Ints, lazy_table
from cribscore.errors import InvalidCardError
from cribscore.scoring import (
    CARDS,
    HAND_SIZE,
    NOBS_POINTS,
    RANKS,
    SUITS,
    Kind,
    Score,
    by_rank,
    fifteens,
    find_flush,
    find_nobs,
    find_runs,
    find_sets,
    flush_points,
    flushes,
    hand_ids,
    hand_tables,
    joined_index,
    nobs,
    nobs_points,
    pairs,
    rank_points,
    rank_sets,
    royal_pairs,
    runs,
    set_index,
    take_show,
)

_TEXTS = np.array([str(token_for(number)) for number in range(BARE + RANKS + 1)])


def card_ids(cards: Any, *, suits: bool | None = None) -> NDArray[np.int8]:
    """The ids of an array or column of cards, in the same shape.

    Args:
        cards: Text, `Card`s or ids. If each cell holds several, as "5H 6D" does, the result gains a
            last axis.
        suits: True says that integers in a list or a frame are ids, though none is over 13.

    Returns:
        An array of ids, from 0 to 51.

    Raises:
        InvalidCardError: For anything else, such as a bare rank or a missing value, naming the row.

    Examples:
        >>> batch.card_ids(["5H", "10d", Card("KS")]).tolist()
        [18, 37, 51]
        >>> batch.card_ids(["AC AD", "KH KS"]).tolist()
        [[0, 1], [50, 51]]
    """
    numbers = _read(cards, suits)
    for row in np.argwhere(numbers > BARE)[:1]:
        raise bad_row("cards", tuple(row), f"'{_TEXTS[numbers[*row]]}' has no suit, and so no id")
    return numbers


def card_text(ids: Any, *, suits: bool | None = None) -> NDArray[np.str_]:
    """The text of each card, such as "5H", in the same shape.

    Args:
        ids: All that `card_ids` takes, and bare ranks.
        suits: True says that integers are ids, and False that they are ranks from 1 to 13.

    Returns:
        An array of texts.

    Raises:
        InvalidCardError: If a number is not a card's id. It names the row.

    Examples:
        >>> batch.card_text([[18, 37], [0, 51]]).tolist()
        [['5H', 'TD'], ['AC', 'KS']]
        >>> batch.card_text([5, 11], suits=False).tolist()
        ['5', 'J']
    """
    return np.asarray(_TEXTS[_read(ids, suits)])


def row_texts(ids: Ints, has_suit: Bools) -> Array:
    """One string for each row of `[row, card]`."""
    texts = _TEXTS[np.where(has_suit, ids, BARE + 1 + ids // SUITS)]
    return np.array(list(map(" ".join, texts.tolist())), str)


def _read(cards: Any, suits: bool | None) -> NDArray[np.int8]:
    numbering = numbering_for(suits)
    column = read_cards(cards, "cards", numbering, None)
    numbers = column.numbers
    if column.fault:
        raise column.fault
    if not column.has_bare:
        for row in np.argwhere((numbers < numbering.low) | (numbers > numbering.high))[:1]:
            raise bad_row("cards", tuple(row), numbering.out_of_range(numbers[*row]))
    if suits is None:
        refuse_doubt([(cards, column)])
    return numbers.astype(np.int8) + np.int8(BARE * (suits is False))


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

    Returns:
        An array with the points of each hand.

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
        for block, ranks, for_flush, for_nobs in bare_blocks(rows):
            found = rank_points().take(ranks) + for_flush + for_nobs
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
            found = hand_tables()[is_crib.flat[0]].take(cells, mode="wrap")
        else:
            as_hand, as_crib = (table.take(cells, mode="wrap") for table in hand_tables())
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
        for_flush, for_nobs = np.zeros((2, len(cards)), np.int16)
        whole = has_suit.all(axis=1)
        ids, suits = cards[whole], cards[whole] % SUITS
        is_flush = (suits[:, :-1] == suits[:, :1]).all(axis=1)
        for_flush[whole] = flush_points()[is_crib[whole], suits[:, 0], suits[:, -1]] * is_flush
        for_nobs[whole] = nobs_points()[ids[:, :-1], ids[:, -1:]].sum(axis=1)
        # A mixture is rare, and the rule for one hand says when it could hide points.
        for row in np.flatnonzero(has_suit.any(axis=1) & ~whole):
            *held, turned = map(token_for, cards[row].tolist())
            try:
                hand, starter = take_show(held, turned, "six-card", bool(is_crib[row]))
            except InvalidCardError as error:
                raise bad_row("hands", np.unravel_index(passed + row, rows.shape), error) from None
            for_flush[row] = Score(find_flush(hand, starter, is_crib[row])).points
            for_nobs[row] = Score(find_nobs(hand, starter)).points
        passed += len(cards)
        yield block, set_index(np.sort(ranks[:, :-1])) * RANKS + ranks[:, -1], for_flush, for_nobs


def hand_table(*, crib: bool = False) -> NDArray[np.int8]:
    """The read-only table of every hand (270,725 rows) with every starter (52 columns, by id).

    A cell is -1 where the starter is in the hand. Cells are single bytes, so widen them before
    multiplying.

    Args:
        crib: Give the scores of cribs, in which four cards make no flush.

    Returns:
        The array itself, and not a copy.

    Raises:
        CribbageError: Unless `crib` is True or False.

    Examples:
        >>> table = batch.hand_table()
        >>> round(float(table[table >= 0].mean()), 6)
        4.769152
    """
    return hand_tables()[flag("crib", crib)].view()


def all_hands() -> NDArray[np.int8]:
    """The ascending ids of all 270,725 hands, read-only, in the order of the table's rows.

    Returns:
        An array of shape (270725, 4).

    Examples:
        >>> batch.all_hands()[:2].tolist()
        [[0, 1, 2, 3], [0, 1, 2, 4]]
    """
    return hand_ids().view()


def hand_index(hands: Any, *, suits: bool | None = None) -> NDArray[np.intp]:
    """The table's row for each hand.

    Args:
        hands: A row for each hand: ids or texts with a card in each cell, or one text for the whole
            hand.
        suits: True says that integers are ids. The hands must have suits.

    Returns:
        An array of row numbers, for `hand_table`.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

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


def narrow_ids(ids: Ints) -> Array | None:
    """Ids as single bytes, or None if any is out of range."""
    # Read as unsigned, a negative id is a huge one, so one pass checks both ends.
    unsigned = ids.view(ids.dtype.str.replace("i", "u"))
    return ids.astype(np.uint8, order="C") if unsigned.max() < CARDS else None


def table_rows(hands: Ints) -> Array | None:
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


_BY_RANKS = (fifteens, pairs, royal_pairs, runs)
_PART_OF_KIND = {Kind.PAIR: 1, Kind.ROYAL_PAIR: 2, Kind.DOUBLE_ROYAL_PAIR: 2, Kind.RUN: 3}


def score_parts(
    hands: Any, starters: Any, *, crib: Any = False, suits: bool | None = None
) -> dict[str, NDArray[np.int16]]:
    """The points of many hands, split as the six pure functions split them.

    The keys are `"fifteens"`, `"pairs"`, `"royal_pairs"`, `"runs"`, `"flushes"` and `"nobs"`. The
    parts add up to its result.

    Args:
        hands: A row for each hand: ids or texts with a card in each cell, or one text for the whole
            hand.
        starters: A card for each hand, or one for them all.
        crib: Whether each is a crib: a bool, or a column of them.
        suits: True says that integers are ids, and False that they are ranks from 1 to 13. It is
            needed for a list or a frame whose integers could be either.

    Returns:
        A dict with an array for each part.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    Examples:
        >>> parts = batch.score_parts(["5H 5D 5C JS"], "5S")
        >>> {name: int(points[0]) for name, points in parts.items() if points.any()}
        {'fifteens': 16, 'royal_pairs': 12, 'nobs': 1}
    """
    rows = Rows(hands, HAND_SIZE, suits=suits, starters=starters, crib=crib)
    names = [part.__name__ for part in (*_BY_RANKS, flushes, nobs)]
    parts = {name: np.zeros(rows.shape, np.int16) for name in names}
    if rows.has_bare:
        for block, ranks, *by_suits in bare_blocks(rows):
            for name, points in zip(names, (*_rank_parts()[ranks].T, *by_suits), strict=True):
                parts[name][block] = points.reshape(parts[name][block].shape)
        return parts
    # For each starter, the one card that scores with it.
    nobs_card = np.where(nobs_points().any(axis=0), nobs_points().argmax(axis=0), -1)
    flush = np.pad(flush_points(), ((0, 0), (0, 1), (0, 0)))
    for block in rows.blocks():
        hand, starter = table_rows(rows.hands[block]), narrow_ids(rows["starters"][block])
        if hand is None or starter is None:
            raise rows.first_fault()
        held = rows.hands[block].reshape(-1, HAND_SIZE).T.astype(np.uint8, order="C")
        turned, is_crib = starter.reshape(-1), rows["crib"][block].reshape(-1).astype(np.uint8)
        if (held == turned).any():
            raise rows.first_fault()
        ranks, suit = np.divmod(_ranks_and_suit().take(hand), SUITS + 1)
        found = (
            *_rank_parts().take(ranks * RANKS + turned // SUITS, axis=0).T,
            flush.take((is_crib * (SUITS + 1) + suit) * SUITS + turned % SUITS),
            (held == nobs_card.astype(np.uint8).take(turned)).any(axis=0) * np.int8(NOBS_POINTS),
        )
        for name, points in zip(names, found, strict=True):
            parts[name][block] = points.reshape(starter.shape)
    return parts


@lazy_table
def _ranks_and_suit() -> Ints:
    """`[hand]`: its set of ranks and its one suit, or `SUITS` for none, in one small number."""
    suits = hand_ids() % SUITS
    suit = np.where((suits == suits[:, :1]).all(axis=1), suits[:, 0], SUITS)
    return np.asarray(set_index(hand_ids() // SUITS) * (SUITS + 1) + suit, np.uint16)


@lazy_table
def _rank_parts() -> Ints:
    """`[four ranks and then the starter's, part]`."""
    ranks = rank_sets(HAND_SIZE + 1)
    points = np.zeros((len(ranks), len(_BY_RANKS)), np.int8)
    for row, ids in enumerate((SUITS * ranks + np.arange(HAND_SIZE + 1) % SUITS).tolist()):
        if ids[0] != ids[-1]:  # Not five of a rank.
            groups = by_rank([DECK[id] for id in ids])
            for combo in find_sets(groups) + find_runs(groups):
                points[row, _PART_OF_KIND[combo.kind]] += combo.points
    points = points[joined_index(HAND_SIZE, 1).reshape(-1)]
    # Fifteens are the slowest to find, and are what is left of the tabled total.
    points[:, 0] = rank_points().reshape(-1) - points.sum(axis=1)
    return np.asarray(points)
