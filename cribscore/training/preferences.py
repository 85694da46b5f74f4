"""How much likelier than chance a good player is to hold each keep."""

import numpy as np

from cribscore.data import Array, lazy_table
from cribscore.discard.opponent import expert_model
from cribscore.scoring.ranks import COPIES, RANKS, ways
from cribscore.scoring.show import HAND_SIZE

# The share of keeps taken to be random, so that no hand comes as a complete surprise.
_RANDOM_KEEPS = 0.05


@lazy_table
def keep_preferences() -> Array:
    """`[seat, keep]`: the keeps that the pegging is solved for, from the expert model."""
    kept = np.array([thrower.keep_probabilities() for thrower in expert_model().throwers])
    return as_preferences(kept, _RANDOM_KEEPS)


def as_preferences(kept: Array, random_share: float) -> Array:
    """`[..., keep]`: how much likelier than chance each keep is, from how often it is kept."""
    chance = ways(HAND_SIZE, np.full(RANKS, COPIES))
    chance /= chance.sum()
    preferences: Array = (1 - random_share) * kept / chance + random_share
    return preferences
