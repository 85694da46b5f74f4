"""Scores many hands at once, by lookup."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from cribscore.batch.ids import narrow_ids, table_rows
from cribscore.cards import DECK
from cribscore.columns import (
    BARE,
    Block,
    CardColumn,
    Errors,
    FlagColumn,
    Rows,
    is_mixed,
    ranks_in,
    token_for,
)
from cribscore.data import Array, Ints, lazy_table
from cribscore.errors import InvalidCardError
from cribscore.scoring import (
    CARDS,
    HAND_SIZE,
    NOBS_POINTS,
    RANKS,
    SUITS,
    Kind,
    Score,
    VariantName,
    by_rank,
    find_flush,
    find_nobs,
    find_runs,
    find_sets,
    flush_points,
    hand_ids,
    hand_tables,
    joined_index,
    keep_rank_points,
    nobs_points,
    rank_sets,
    set_index,
    show_size,
    take_show,
)

PARTS = ("fifteens", "pairs", "royal_pairs", "runs", "flushes", "nobs")
_BY_RANKS = PARTS.index("flushes")
_PART_OF_KIND = {Kind.PAIR: 1, Kind.ROYAL_PAIR: 2, Kind.DOUBLE_ROYAL_PAIR: 2, Kind.RUN: 3}


def score_hands(
    hands: CardColumn,
    starters: CardColumn,
    *,
    crib: FlagColumn = False,
    suits: bool | None = None,
    variant: VariantName = "six-card",
) -> NDArray[np.int16]:
    """The points of many hands. Working memory stays small however many there are.

    Args:
        hands: A row for each hand: ids, text or `Card`s of shape (..., 4), or the hand in one text.
            Bare ranks make no flush or nobs.
        starters: The card turned for each hand, or one card for them all. They broadcast against
            the hands, and a frame with one column is a column. Unlike in `score_hand`, None is a
            missing card here, and not a count before the cut.
        crib: Whether the hands are cribs: one bool for every row, or a column of them.
        suits: True says that integers are card ids. False says that they are ranks from 1 to 13,
            and drops every suit. It is needed where the integers could be either.
        variant: With `"five-card"`, a hand has three cards. A crib still has four, so score the
            cribs in a call of their own, with `crib=True`.

    Returns:
        An array with the points of each hand.

    Raises:
        InvalidCardError: For a wrong shape, for pandas objects whose indexes differ, or naming the
            first row that has a repeated, unknown or missing card. The error's `row` is that row's
            position, counted from 0.

    See Also:
        `batch.score_parts` says where the points come from, and can pass over bad rows.
        `score_hand` is for one hand.

    Examples:
        >>> batch.score_hands(["5H 5D 5C JS", "2H 4H 6H 8H"], "5S")
        array([29, 11], dtype=int16)
        >>> batch.score_hands([16, 17, 18, 43], [19, 0, 51])
        array([29, 14, 21], dtype=int16)
    """
    size = show_size(variant, crib is True or crib is np.True_)
    rows = Rows(hands, size, suits=suits, starters=starters, crib=crib)
    points = np.empty(rows.shape, np.int16)
    if rows.has_bare or size != HAND_SIZE:
        for block, ranks, for_flush, for_nobs in _by_ranks(rows, variant):
            block.fill(points, keep_rank_points(size).take(ranks) + for_flush + for_nobs)
        return points
    held, turned, is_crib = rows["hands"], rows["starters"], rows["crib"]
    for block in rows.blocks():
        cells, starter = table_rows(held[block.at]), narrow_ids(turned[block.at])
        if cells is None or starter is None:
            rows.fail()
        cells *= CARDS
        cells += starter.reshape(-1)
        # The cells are known to be in range, and "wrap" is the quickest of take's loops.
        if rows.shape_of("crib"):
            as_hand, as_crib = (table.take(cells, mode="wrap") for table in hand_tables())
            found = np.where(is_crib[block.at].reshape(-1), as_crib, as_hand)
        else:
            found = hand_tables()[is_crib.flat[0]].take(cells, mode="wrap")
        if found.min() < 0:
            rows.fail()
        block.fill(points, found)
    return points


@overload
def score_parts(
    hands: CardColumn,
    starters: CardColumn,
    *,
    crib: FlagColumn = False,
    suits: bool | None = None,
    variant: VariantName = "six-card",
    errors: Literal["raise"] = "raise",
) -> dict[str, NDArray[np.int16]]: ...
@overload
def score_parts(
    hands: CardColumn,
    starters: CardColumn,
    *,
    crib: FlagColumn = False,
    suits: bool | None = None,
    variant: VariantName = "six-card",
    errors: Errors,
) -> dict[str, NDArray[Any]]: ...
def score_parts(
    hands: CardColumn,
    starters: CardColumn,
    *,
    crib: FlagColumn = False,
    suits: bool | None = None,
    variant: VariantName = "six-card",
    errors: Errors = "raise",
) -> dict[str, NDArray[Any]]:
    """The points of many hands, split by the kind of combination that makes them.

    The keys are `"fifteens"`, `"pairs"`, `"royal_pairs"`, `"runs"`, `"flushes"` and `"nobs"`, as
    the functions for one hand are named. The parts add up to the result of `score_hands`.

    Args:
        hands: A row for each hand: a card in each cell, or the hand in one text.
        starters: The card turned for each hand, or one card for them all.
        crib: Whether the hands are cribs: one bool for every row, or a column of them.
        suits: True says that integers are card ids. False says that they are ranks from 1 to 13,
            and drops every suit. It is needed where the integers could be either.
        variant: With `"five-card"`, a hand has three cards. A crib still has four, so score the
            cribs in a call of their own, with `crib=True`.
        errors: With `"coerce"`, a bad row does not stop the call. The parts are then floats, with
            NaN in a bad row. A further key, `"error"`, has each row's cause, or `""` if it is good.

    Returns:
        A dict with an array for each part.

    Raises:
        InvalidCardError: For a wrong shape, or naming the first bad row. The error's `row` is that
            row's position, counted from 0.

    See Also:
        `batch.score_hands` gives only the totals, and `explain_hand` lists one hand's combinations.

    Examples:
        >>> parts = batch.score_parts(["5H 5D 5C JS"], "5S")
        >>> {name: int(points[0]) for name, points in parts.items() if points.any()}
        {'fifteens': 16, 'royal_pairs': 12, 'nobs': 1}
        >>> parts = batch.score_parts(["5H 5D 5C JS", None], "5S", errors="coerce")
        >>> parts["fifteens"].tolist(), parts["error"].tolist()
        ([16.0, nan], ['', 'hands: a value is missing'])
    """
    size = show_size(variant, crib is True or crib is np.True_)
    rows = Rows(hands, size, suits=suits, errors=errors, starters=starters, crib=crib)
    parts = {name: np.empty(rows.shape, float if rows.is_coerced else np.int16) for name in PARTS}
    is_usual = size == HAND_SIZE and not rows.has_bare
    for block, ranks, *by_suits in _by_ids(rows) if is_usual else _by_ranks(rows, variant):
        by_ranks = _rank_parts(size).take(ranks, axis=0).T
        for name, points in zip(PARTS, (*by_ranks, *by_suits), strict=True):
            block.fill(parts[name], points)
    return rows.marked(parts)


def _by_ranks(rows: Rows, variant: VariantName) -> Iterator[tuple[Block, Array, Array, Array]]:
    """For any hands: each block, its cells of `keep_rank_points`, its flushes and its nobs."""
    rows.check()
    for block in rows.blocks():
        cards, is_crib = rows.cards(block), rows.part("crib", block)[:, 0]
        ranks, size = ranks_in(cards), cards.shape[1] - 1
        for_flush, for_nobs = np.zeros((2, len(cards)), np.int16)
        # A mixture of suits and none is rare, and the rule for one hand says if it hides points.
        is_odd = is_mixed(cards) | ((is_crib > 0) & (size != HAND_SIZE))
        whole = (cards[:, 0] <= BARE) & ~is_odd
        ids, suits = cards[whole].T, cards[whole].T % SUITS
        is_flush = (suits[:-1] == suits[0]).all(axis=0)
        for_flush[whole] = flush_points(size)[is_crib[whole], suits[0], suits[-1]] * is_flush
        for_nobs[whole] = nobs_points()[ids[:-1], ids[-1]].sum(axis=0)
        for row in np.flatnonzero(is_odd).tolist():
            *held, turned = map(token_for, cards[row].tolist())
            try:
                hand, starter = take_show(held, turned, variant, bool(is_crib[row]))
            except InvalidCardError as error:
                rows.refuse("hands", block.first + row, error)
            else:
                for_flush[row] = Score(find_flush(hand, starter, is_crib[row])).points
                for_nobs[row] = Score(find_nobs(hand, starter)).points
        yield block, set_index(np.sort(ranks[:, :-1])) * RANKS + ranks[:, -1], for_flush, for_nobs


def _by_ids(rows: Rows) -> Iterator[tuple[Block, Array, Array, Array]]:
    """The same, more quickly, for hands of four cards that all have their suits."""
    nobs_card, flush = _by_suits()
    for block in rows.blocks():
        cards = rows.part("hands", block)
        hand, turned = table_rows(cards), narrow_ids(rows.part("starters", block)[:, 0])
        held = cards.T.astype(np.uint8, order="C")
        if hand is None or turned is None or (held == turned).any():
            rows.fail()
        is_crib = rows.part("crib", block)[:, 0].astype(np.uint8)
        ranks, suit = np.divmod(_ranks_and_suit().take(hand), SUITS + 1)
        yield (
            block,
            ranks * RANKS + turned // SUITS,
            flush.take((is_crib * (SUITS + 1) + suit) * SUITS + turned % SUITS),
            (held == nobs_card.take(turned)).any(axis=0) * np.int8(NOBS_POINTS),
        )


@lazy_table
def _by_suits() -> tuple[Array, Array]:
    """For each starter, the one card that has nobs. And `flush_points`, with a suit for none."""
    nobs_card = np.where(nobs_points().any(axis=0), nobs_points().argmax(axis=0), CARDS)
    return nobs_card.astype(np.uint8), np.pad(flush_points(), ((0, 0), (0, 1), (0, 0)))


@lazy_table
def _ranks_and_suit() -> Ints:
    """`[hand]`: its set of ranks and its one suit, or `SUITS` for none, in one small number."""
    suits = hand_ids() % SUITS
    suit = np.where((suits == suits[:, :1]).all(axis=1), suits[:, 0], SUITS)
    return np.asarray(set_index(hand_ids() // SUITS) * (SUITS + 1) + suit, np.uint16)


@cache
def _rank_parts(size: int) -> Ints:
    """`[the hand's ranks and then the starter's, part]`."""
    ranks = rank_sets(size + 1)
    points = np.zeros((len(ranks), _BY_RANKS), np.int8)
    for row, ids in enumerate((SUITS * ranks + np.arange(size + 1) % SUITS).tolist()):
        if len(set(ids)) == len(ids):  # Not five of a rank.
            groups = by_rank([DECK[id] for id in ids])
            for combo in find_sets(groups) + find_runs(groups):
                points[row, _PART_OF_KIND[combo.kind]] += combo.points
    points = points[joined_index(size, 1).reshape(-1)]
    # Fifteens are the slowest to find, and are what is left of the tabled total.
    points[:, 0] = keep_rank_points(size).reshape(-1) - points.sum(axis=1)
    return np.asarray(points)
