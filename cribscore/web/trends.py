"""Whether a player's losses are changing by more than chance would change them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from math import sqrt
from statistics import NormalDist
from typing import Literal

import numpy as np

from cribscore.data import Floats

Trend = Literal["shrinking", "growing", "unclear"]
# How often a player who has not changed is told of a change, in all that is said at one time.
_FALSE_ALARMS = 0.08
# With fewer, the normal curve is a poor guide to what chance can do.
_FEWEST_MISTAKES = 6


def trend_of(losses: Iterable[tuple[Hashable, float]], judged_at_once: int = 1) -> Trend:
    """From each hand's or game's sort and loss, the oldest first.

    This is Spearman's test of loss against time, summed over the sorts. So like is compared only
    with like, and going on to harder hands is no change. Ranks keep one blunder from deciding it.
    """
    by_sort: dict[Hashable, list[float]] = defaultdict(list)
    for sort, loss in losses:
        by_sort[sort].append(loss)
    drift = variance = 0.0
    mistakes = 0
    for alike in (np.array(some) for some in by_sort.values() if len(some) > 1):
        ranks, times = _centred_ranks(alike), _centred_ranks(np.arange(len(alike), dtype=float))
        drift += float(ranks @ times)
        variance += float(ranks @ ranks * (times @ times)) / (len(alike) - 1)
        mistakes += int(np.count_nonzero(alike))
    noise = sqrt(variance) * NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / judged_at_once)
    if mistakes < _FEWEST_MISTAKES or abs(drift) <= noise:
        return "unclear"
    return "growing" if drift > 0 else "shrinking"


def _centred_ranks(values: Floats) -> Floats:
    """The share of the values that are below each one, less the share that are above it."""
    ranks: Floats = np.sign(values[:, None] - values).mean(axis=1)
    return ranks
