"""Derives the expert opponent, by Hessel's method.

Both seats choose the best discard for every set of six ranks, given a table of average cribs.
Those choices give new averages, and so on until nothing moves.
"""

import numpy as np

from cribscore.data import Array
from cribscore.discard.by_ranks import show_means
from cribscore.discard.crib import average_cribs_by
from cribscore.discard.habits import random_habits
from cribscore.discard.throwers import THROWN, Thrower
from cribscore.game.rules import STANDARD_RULES

_MOST_ROUNDS = 100


def generate() -> dict[str, Array]:
    """The arrays of opponent.npz. Their first axis is whether the crib is the thrower's own."""

    def best_choices(cribs: Array) -> Array:
        # Rounded, so that ties fall the same way on every machine.
        return np.asarray(show_means(STANDARD_RULES, cribs).round(9).argmax(axis=2), np.uint8)

    choices = best_choices(random_habits(STANDARD_RULES).average_cribs)
    for _ in range(_MOST_ROUNDS):
        others = map(Thrower, choices[::-1])
        cribs = np.array([average_cribs_by(THROWN, other.probabilities) for other in others])
        previous, choices = choices, best_choices(cribs)
        if np.array_equal(previous, choices):
            return {"choices": choices, "average_cribs": cribs}
    raise RuntimeError(f"the discards did not settle in {_MOST_ROUNDS} rounds")
