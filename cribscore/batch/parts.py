"""Scores many hands by their parts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore.batch.hands import bare_blocks, narrow_ids, table_rows
from cribscore.cards import DECK
from cribscore.columns import Rows
from cribscore.data import Array, lazy_table
from cribscore.scoring import (
    HAND_SIZE,
    NOBS_POINTS,
    RANKS,
    SUITS,
    fifteens,
    flush_points,
    flushes,
    hand_ids,
    joined_index,
    nobs,
    nobs_points,
    pairs,
    rank_sets,
    royal_pairs,
    runs,
    set_index,
)

_BY_RANKS = (fifteens, pairs, royal_pairs, runs)


def score_parts(
    hands: Any, starters: Any, *, crib: Any = False, suits: bool | None = None
) -> dict[str, NDArray[np.int16]]:
    """The points of many hands, split as the six pure functions split them.

    The keys are `"fifteens"`, `"pairs"`, `"royal_pairs"`, `"runs"`, `"flushes"` and `"nobs"`. The
    arguments are those of `score_hands`, and the parts add up to its result.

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
def _ranks_and_suit() -> Array:
    """`[hand]`: its set of ranks and its one suit, or `SUITS` for none, in one small number."""
    suits = hand_ids() % SUITS
    suit = np.where((suits == suits[:, :1]).all(axis=1), suits[:, 0], SUITS)
    return np.asarray(set_index(hand_ids() // SUITS) * (SUITS + 1) + suit, np.uint16)


@lazy_table
def _rank_parts() -> Array:
    """`[four ranks and then the starter's, part]`."""
    ranks = rank_sets(HAND_SIZE + 1)
    points = np.zeros((len(ranks), len(_BY_RANKS)), np.int8)
    for row, ids in enumerate((SUITS * ranks + np.arange(HAND_SIZE + 1) % SUITS).tolist()):
        if ids[0] != ids[-1]:  # Not five of a rank.
            points[row] = [part([DECK[id] for id in ids]).points for part in _BY_RANKS]
    return np.asarray(points[joined_index(HAND_SIZE, 1).reshape(-1)])
