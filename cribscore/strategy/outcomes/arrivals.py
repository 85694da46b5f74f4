"""The chance of each result in the games that are not solved, as a race between the sides.

Each side is taken to score by itself, as it does in self-play. That gives the chance that it is
still short of any need at each *moment*: the cut, each card and each count, deal after deal. The
side that arrives first wins, and it gives a skunk if the others are then short of the line.
"""

from functools import lru_cache, reduce

import numpy as np

from cribscore.data import Array
from cribscore.discard import shipped_for
from cribscore.game import STANDARD_TARGET, Rules, skunk_lines
from cribscore.strategy.outcomes.results import LEVELS, RESULTS

_NEGLIGIBLE = 1e-7
# With any side this near the end, the play may decide the game, so players keep cards that peg.
NEAR_THE_END = 6


def first_home(kind: Rules, needs: Array, target: int) -> Array:
    """`[side, level, case]`: that it wins, at least by a skunk, and by a double skunk.

    `needs[side, case]` are before a deal in which side 0 leads.
    """
    chances, is_near = (
        np.zeros((len(needs), LEVELS, needs.shape[1])),
        needs.min(axis=0) <= NEAR_THE_END,
    )
    for near in set(is_near.tolist()):
        short = _still_short(kind, max(target, STANDARD_TARGET), near)
        chances[..., is_near == near] = _race(short, needs[:, is_near == near], target)
    return chances


def _race(short: Array, needs: Array, target: int) -> Array:
    # Only the moments at which the game may end matter, and only the needs that occur.
    lowest, highest, sides = needs.min(axis=1), needs.max(axis=1), range(len(needs))
    may_be_over = (short[sides, lowest] < 1 - _NEGLIGIBLE).any(axis=0)
    may_go_on = (short[sides, highest] > _NEGLIGIBLE).all(axis=0)
    moments = slice(may_be_over.argmax() - 1, may_go_on.argmin() + 1)
    spans = [np.arange(low, high + 1) for low, high in zip(lowest, highest, strict=True)]
    rows = needs - lowest[:, None]

    chances = np.zeros((len(needs), LEVELS, needs.shape[1]))
    for side in sides:
        arrives = -np.diff(short[side, spans[side], moments])
        others = [other for other in sides if other != side]
        for level, line in enumerate((target, *skunk_lines(target))):
            if (highest[others] > target - line).all():
                waits = (short[o, (spans[o] - target + line).clip(0), moments] for o in others)
                # Two that arrive at the same moment are each first half the time.
                halves = [(wait[:, 1:] + wait[:, :-1]) / 2 for wait in waits]
                table = reduce(lambda joint, wait: joint[:, None] * wait, halves) @ arrives.T
                chances[side, level] = table[(*rows[others], rows[side])]
    return np.asarray(chances / chances[:, 0].sum(axis=0))


def results_for(side: int, chances: Array) -> Array:
    """`[case, result]`, with that side's wins first, from `first_home`."""
    at_least = np.array([chances[side], chances.sum(axis=0) - chances[side]])
    return np.asarray(-np.diff(at_least, axis=1, append=0).reshape(RESULTS, -1).T.clip(max=0))


@lru_cache(maxsize=6)
def _still_short(kind: Rules, most: int, is_near: bool) -> Array:
    """`[side, need, moment]`, where moment 0 is before the first cut."""
    usual, near_the_end = shipped_for(kind, "gains")
    gains = near_the_end if is_near else usual
    so_far, moments = np.eye(1, most).repeat(len(gains), axis=0), []
    moments.append(so_far)
    while so_far.sum() > _NEGLIGIBLE / 10:
        for gain in gains.swapaxes(0, 1):
            moments.append(
                np.array([np.convolve(*two)[:most] for two in zip(so_far, gain, strict=True)])
            )
        # The deal passes, so each side takes the part of the one on its right.
        so_far = moments[-1]
        gains = usual = np.roll(usual, 1, axis=0)
    below = np.stack(moments, axis=-1).cumsum(axis=1).astype(np.float32)
    return np.pad(below, ((0, 0), (1, 0), (0, 0)))
