"""The solved close finishes, in the form that ships. Each is read when it is first needed.

A finish is a deal begun with the pone and the dealer needing given points, solved as a game of its
own. Only what differs usefully from the strategy for points is stored.
"""

from functools import lru_cache

import numpy as np

from cribscore.data import Array, lazy_table, load

SOLVED_SIZES = (3, 4)
# Priors are stored as logarithms, and shifts as log-odds, in steps of one over this.
STEPS = 16
_HANDS = 2048
# A dealer who needs well over the 16 of an average deal must play for points as well.
_FARTHEST_DEALER = 20


class Finish:
    """One solution.

    Attributes:
        keep_priors: `[seat, keep]`: how much likelier than chance each keep is.
        shifts: `[seat, keep]`: what solving adds to the log-odds that the dealer wins, over an
            estimate that takes the play to be for points.
    """

    def __init__(self, arrays: dict[str, Array]) -> None:
        self.keep_priors: Array = np.exp(arrays["log_priors"] / STEPS)
        self.shifts: Array = arrays["shifts"] / STEPS
        self._mixes = arrays["shares"] / arrays["shares"].sum(axis=1, keepdims=True)
        self._decisions = {
            size: (_running_total(arrays[f"key_steps_{size}"]), arrays[f"mixes_{size}"])
            for size in SOLVED_SIZES
        }

    def mixes(self, size: int, history: Array, hand: Array) -> tuple[Array, Array]:
        """Which of these decisions are stored, and for those the chance of laying each slot."""
        keys, mixes = self._decisions[size]
        sought = decision_keys(history, hand)
        place = keys[:-1].searchsorted(sought)
        (stored,) = (keys.take(place) == sought).nonzero()
        return stored, self._mixes.take(mixes.take(place.take(stored)), axis=0)


def decision_keys(history: Array, hand: Array) -> Array:
    keys: Array = history * _HANDS + hand
    return keys


@lazy_table
def solved_finishes() -> frozenset[tuple[int, int]]:
    """What the pone and the dealer need in each."""
    solved = np.argwhere(~np.isnan(load("winning")["finishes"]))
    return frozenset((pone, dealer) for pone, dealer in solved.tolist())


def finish_at(pone_to_go: int, dealer_to_go: int) -> Finish | None:
    """The solution to play by, if there is one.

    A dealer who is too far off to peg out plays to keep the pone short, whatever they need
    themselves. So they take the solution of the farthest dealer who was solved against that pone.
    """
    if dealer_to_go <= _FARTHEST_DEALER:
        for solved in range(dealer_to_go, 0, -1):
            if (pone_to_go, solved) in solved_finishes():
                return _read(pone_to_go, solved)
    return None


def finish_name(pone_to_go: int, dealer_to_go: int) -> str:
    return f"finishes/{pone_to_go}-{dealer_to_go}"


@lru_cache(maxsize=32)
def _read(pone_to_go: int, dealer_to_go: int) -> Finish:
    return Finish(load(finish_name(pone_to_go, dealer_to_go)))


def _running_total(byte_planes: Array) -> Array:
    """Sorted keys, from their differences. A plane for each byte of those compresses best."""
    steps = np.ascontiguousarray(byte_planes.T).view("<u4")[:, 0]
    return np.cumsum(steps, dtype=np.int64)
