"""The choice of a keep from six ranks, as one more decision for the solver."""

import numpy as np

from cribscore.data import Array
from cribscore.discard.by_ranks import keep_of
from cribscore.discard.throwers import DEALT
from cribscore.scoring.ranks import ways
from cribscore.scoring.show import HAND_SIZE


def as_priors(choices: Array, deck: Array, random_share: float) -> Array:
    """How much likelier than chance each keep is, from probabilities by `[six ranks, choice]`.

    A share of keeps is taken to be random, so that no hand comes as a complete surprise.
    """
    dealt, by_chance = ways(DEALT, deck), ways(HAND_SIZE, deck)
    kept = np.bincount(keep_of().ravel(), (choices * dealt[:, None]).ravel()) / dealt.sum()
    ratio = kept * by_chance.sum() / np.maximum(by_chance, 1)
    priors: Array = (1 - random_share) * ratio + random_share
    return priors
