"""What a strong opponent is likely to keep, for reading their hand.

The solved strategy always makes the best keep by ranks. Real players also weigh flushes and the
score, so here every keep has a chance, which falls away with the points that it gives up.
"""

import numpy as np

from cribscore.data import Array, load
from cribscore.discard.by_ranks import keep_of, show_means
from cribscore.scoring.ranks import COPIES, RANKS
from cribscore.training.keep_choice import as_priors

# Giving up this many points makes a keep e times rarer. These two are round figures near the best
# fit to what ExpertBot keeps.
_TOLERANCE = 0.4
_RANDOM_KEEPS = 0.03


def generate() -> dict[str, Array]:
    """`[seat, keep]`: how much likelier than chance each keep is."""
    weights = np.exp((show_means() + load("pegging")["keep_values"][:, keep_of()]) / _TOLERANCE)
    choices, deck = weights / weights.sum(axis=2, keepdims=True), np.full(RANKS, COPIES)
    return {"priors": np.array([as_priors(by_seat, deck, _RANDOM_KEEPS) for by_seat in choices])}
