"""Sums up running totals as a `Race`."""

import numpy as np

from cribscore.data import Array
from cribscore.strategy.tables.hands import DEALER, PONE
from cribscore.strategy.tables.races import Race


def race_of(running: Array, weight: Array, shape: tuple[int, int]) -> Race:
    """`running[seat, moment, deal]` starts from 0. Totals past `shape` count as the highest."""
    points = np.minimum(running, np.array(shape)[:, None, None] - 1).astype(np.intp)
    totals, size = np.zeros(shape), max(shape)
    np.add.at(totals, (points[PONE, -1], points[DEALER, -1]), weight)
    # A score reaches every total above the one before it, up to its own.
    changes = np.zeros((2, size + 1, size))
    for seat in (PONE, DEALER):
        moment, deal = np.nonzero(np.diff(points[seat], axis=0))
        other = points[1 - seat, moment, deal]
        np.add.at(changes[seat], (points[seat, moment, deal] + 1, other), weight[deal])
        np.subtract.at(changes[seat], (points[seat, moment + 1, deal] + 1, other), weight[deal])
    return Race(totals, np.maximum(changes.cumsum(axis=1)[:, :-1], 0))
