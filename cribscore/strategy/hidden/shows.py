"""How much the hands and the crib that I cannot see are likely to score.

A *distribution* is an array of probabilities whose last axis is the points.
"""

import numpy as np

from cribscore.data import Array, Floats, Ints
from cribscore.discard import Rates
from cribscore.scoring import (
    HAND_SIZE,
    HIGHEST_HAND,
    NOBS_POINTS,
    RANKS,
    flush_points,
    rank_counts,
    rank_points,
)
from cribscore.strategy.hidden.suits import flush_chances, jacks_in, nobs_by_ranks

SCORES = HIGHEST_HAND + 1


def unseen_hand(weights: Floats, unseen: Ints, rates: Rates) -> Floats:
    """`[starter's rank, points]`, for a keep drawn by these weights from the `unseen` ranks."""
    weights, counts = weights / weights.sum(), rank_counts(HAND_SIZE)
    by_ranks = by_starter(rank_points(), weights[:, None] * np.maximum(unseen - counts, 0))
    nobs = nobs_by_ranks(weights @ jacks_in(), np.arange(RANKS))
    return with_flush_and_nobs(by_ranks, weights @ flush_chances((), rates), nobs)


def with_flush_and_nobs(by_ranks: Floats, flush: Array, nobs: Floats) -> Floats:
    """A hand's distribution, from that of its ranks alone and its chances of a flush and nobs."""
    return with_bonus(with_bonus(by_ranks, NOBS_POINTS, nobs), int(flush_points()[0].min()), flush)


def by_starter(points: Ints, weights: Floats) -> Floats:
    """`[..., starter's rank, points]`, from arrays by `[..., cards, starter's rank]`."""
    weights = np.broadcast_to(weights, points.shape)
    counted = histograms(points.swapaxes(-1, -2), weights.swapaxes(-1, -2), SCORES)
    counted /= np.maximum(counted.sum(axis=-1, keepdims=True), np.finfo(float).tiny)
    return counted


def histograms(values: Array, weights: Array, bins: int) -> Array:
    """A weighted `bincount` along the last axis."""
    shape = values.shape[:-1]
    starts = np.arange(0, np.prod(shape) * bins, bins).reshape(*shape, 1)
    counts = np.bincount((starts + values).ravel(), weights.ravel(), starts.size * bins)
    return counts.reshape(*shape, bins)


def convolution_matrix(distribution: Floats, starts: int) -> Floats:
    """`[..., start, total]`: the chance of each total, when these points are added to a start."""
    *cases, scores = distribution.shape
    # Rows laid end to end and cut one cell shorter each begin one cell further on.
    rows = np.zeros((*cases, starts, starts + scores))
    rows[..., :scores] = distribution[..., None, :]
    return rows.reshape(*cases, -1)[..., :-starts].reshape(*cases, starts, -1)


def with_bonus(distribution: Array, points: int, chance: Array) -> Array:
    """The distribution after adding `points` by some chance. The top score holds."""
    moved = distribution[..., :-points] * chance[..., None]
    result = distribution.copy()
    result[..., :-points] -= moved
    result[..., points:] += moved
    return result
