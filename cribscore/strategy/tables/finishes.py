"""The solved close finishes, in the form that ships. Each is read when it is first needed.

A finish is a deal begun with the pone and the dealer needing given points, solved as a game of its
own. Only what differs usefully from the strategy for points is stored.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from cribscore.data import Array, Floats, Ints, load

SOLVED_SIZES = (3, 4)
# Priors are stored as logarithms, and shifts as log-odds, in steps of one over this.
STEPS = 16
_HANDS = 2048


class Needs(NamedTuple):
    """The points that each of two players needs. `PONE` and `DEALER` index it."""

    pone: int
    dealer: int

    def less(self, pone: int = 0, dealer: int = 0) -> "Needs":
        return Needs(self.pone - pone, self.dealer - dealer)


# For each number of points that the pone needs, from 1 up, the least and most that the dealer
# needs. Here about one deal in ten or more ends in the play, so every finish is solved.
_DEALER_NEEDS = (
    *((1, 6), (1, 7), (1, 7), (1, 8), (1, 9), (2, 10), (2, 10), (2, 10), (2, 10), (2, 10)),
    *((2, 8), (2, 7), (3, 6), (3, 5)),
)
INNER_FINISHES = tuple(
    Needs(pone, dealer)
    for pone, (least, most) in enumerate(_DEALER_NEEDS, 1)
    for dealer in range(least, most + 1)
)
# Further out the play changes slowly with the score, so neighbours share a few solutions.
_OUTER = {
    4: (16,),
    7: (16, 22),
    10: (16, 22),
    12: (16,),
    13: (2, 8, 10, 16, 22),
    15: (16,),
    16: (2, 3, 5, 8, 11, 16, 22),
    18: (16,),
    20: (2, 3, 5, 8, 11, 16, 22),
    22: (16,),
    25: (2, 4, 6, 8, 11, 16, 22),
}
OUTER_FINISHES = tuple(Needs(pone, dealer) for pone, row in _OUTER.items() for dealer in row)
SOLVED = INNER_FINISHES + OUTER_FINISHES
_NEIGHBOURS = 3
# A change of 10% in the pone's need makes a finish as unlike as one of 35% in the dealer's. The
# pone counts first, so each of the pone's points changes which keeps have to peg.
_SCALES = (0.1, 0.35)
# The shares fade to nothing between these needs, beyond which both play for points.
_FADING = (26, 32)


class Finish:
    """The solution of one close finish.

    Attributes:
        keep_priors: `[seat, keep]`: how much likelier than chance each keep is.
    """

    def __init__(self, arrays: dict[str, Array]) -> None:
        self.keep_priors: Array = np.exp(arrays["log_priors"] / STEPS)
        self._mixes = arrays["shares"] / arrays["shares"].sum(axis=1, keepdims=True)
        self._decisions = {
            size: (_running_total(arrays[f"key_steps_{size}"]), arrays[f"mixes_{size}"])
            for size in SOLVED_SIZES
        }

    def mixes(self, size: int, history: Ints, hand: Ints) -> tuple[Array, Array]:
        """The indexes of the decisions that are stored, and their chances of laying each slot."""
        keys, mixes = self._decisions[size]
        sought = decision_keys(history, hand)
        place = keys[:-1].searchsorted(sought)
        (stored,) = (keys.take(place) == sought).nonzero()
        return stored, self._mixes.take(mixes.take(place.take(stored)), axis=0)


def decision_keys(history: Ints, hand: Ints) -> Ints:
    keys: Array = history * _HANDS + hand
    return keys


@cache
def shares_at(needs: Needs) -> dict[Needs, float]:
    """The solved finishes that stand for this one, the nearest first, and the share of each."""
    strength = float(np.interp(max(needs), _FADING, (1, 0)))
    if min(needs) <= 0 or strength == 0:
        return {}
    if needs in SOLVED:
        return {needs: 1}
    distances = np.square(np.log(np.divide(SOLVED, needs)) / _SCALES).sum(axis=1)
    nearest = distances.round(9).argsort(kind="stable")[:_NEIGHBOURS]
    weights = 1 / distances[nearest]
    shares = strength * weights / weights.sum()
    return {SOLVED[at]: share for at, share in zip(nearest, shares.tolist(), strict=True)}


def finish_at(needs: Needs) -> Finish | None:
    """The solution to play by, if one is near."""
    shares = shares_at(needs)
    return _read(next(iter(shares))) if sum(shares.values()) > 1 / 2 else None


def keep_shifts(needs: Needs, seat: int, keeps: Sequence[int]) -> Floats:
    """What playing to the score adds to the log-odds that the dealer gets there first."""
    shifts = np.zeros(len(keeps))
    for solved, share in shares_at(needs).items():
        shifts += share * _shift_steps(solved)[seat, keeps] / STEPS
    return shifts


def finish_name(needs: Needs) -> str:
    return f"finishes/{needs.pone}-{needs.dealer}"


@lru_cache(maxsize=32)
def _read(needs: Needs) -> Finish:
    return Finish(load(finish_name(needs)))


@cache
def _shift_steps(needs: Needs) -> Ints:
    return load(finish_name(needs), "shifts")["shifts"]


def _running_total(byte_planes: Ints) -> Ints:
    """Sorted keys, from their differences. A plane for each byte of those compresses best."""
    steps = np.ascontiguousarray(byte_planes.T).view("<u4")[:, 0]
    return np.cumsum(steps, dtype=np.int64)
