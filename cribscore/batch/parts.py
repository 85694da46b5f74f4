"""Scores many hands by their parts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore.batch.rows import Rows
from cribscore.cards.card import DECK
from cribscore.data import Array, lazy_table
from cribscore.scoring import show
from cribscore.scoring.ranks import SUITS, joined_index, rank_sets, set_index
from cribscore.scoring.show import HAND_SIZE
from cribscore.scoring.table import flush_points, nobs_points

_BY_RANKS = (show.fifteens, show.pairs, show.royal_pairs, show.runs)


def score_parts(hands: Any, starters: Any, *, crib: Any = False) -> dict[str, NDArray[np.int16]]:
    """The points of many hands, split as the six pure functions split them.

    The keys are `"fifteens"`, `"pairs"`, `"royal_pairs"`, `"runs"`, `"flushes"` and `"nobs"`. The
    arguments are those of `score_hands`, and the parts add up to its result.

    Examples:
        >>> parts = batch.score_parts(["5H 5D 5C JS"], "5S")
        >>> {name: int(points[0]) for name, points in parts.items() if points.any()}
        {'fifteens': 16, 'royal_pairs': 12, 'nobs': 1}
    """
    rows = Rows(hands, HAND_SIZE, starters=starters, crib=crib)
    rows.check()
    names = [part.__name__ for part in (*_BY_RANKS, show.flushes, show.nobs)]
    parts = {name: np.empty(rows.shape, np.int16) for name in names}
    for block in rows.blocks():
        held, turned = rows.hands[block].astype(np.intp), rows["starters"][block].astype(np.intp)
        five = joined_index(HAND_SIZE, 1)[set_index(np.sort(held // SUITS)), turned // SUITS]
        suits = held % SUITS
        flush = flush_points()[rows["crib"][block], suits[..., 0], turned % SUITS]
        found = (
            *(points.take(five) for points in _rank_parts()),
            flush * (suits == suits[..., :1]).all(axis=-1),
            nobs_points()[held, turned[..., None]].sum(axis=-1),
        )
        for name, points in zip(names, found, strict=True):
            parts[name][block] = points
    return parts


@lazy_table
def _rank_parts() -> Array:
    """`[part, five ranks]`."""
    ranks = rank_sets(HAND_SIZE + 1)
    points = np.zeros((len(_BY_RANKS), len(ranks)), np.int8)
    for row, ids in enumerate((SUITS * ranks + np.arange(HAND_SIZE + 1) % SUITS).tolist()):
        if ids[0] != ids[-1]:  # Not five of a rank.
            points[:, row] = [part([DECK[id] for id in ids]).points for part in _BY_RANKS]
    return points
