"""The choice of a keep from six ranks, as one more decision for the solver."""

import numpy as np

from cribscore.data import Array, lazy_table
from cribscore.discard.opponent import DEALT, KEEP_PLACES, THROW_PLACES, expert_model
from cribscore.scoring.ranks import rank_sets, set_index, ways
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.hands import DEALER, PONE
from cribscore.training.opponent import hand_means


@lazy_table
def keep_of() -> Array:
    """`[six ranks, choice]`: the four ranks kept."""
    return set_index(rank_sets(DEALT)[:, KEEP_PLACES])


def crib_means() -> Array:
    """`[seat, six ranks, choice]`: the mean crib for the two ranks thrown."""
    return expert_model().average_cribs[:, set_index(rank_sets(DEALT)[:, THROW_PLACES])]


def show_means() -> Array:
    """`[seat, six ranks, choice]`: the mean hand, plus one's own crib or less the other's."""
    hands, cribs = hand_means(), crib_means()
    return np.array([hands - cribs[PONE], hands + cribs[DEALER]])


def as_priors(choices: Array, deck: Array, random_share: float) -> Array:
    """How much likelier than chance each keep is, from probabilities by `[six ranks, choice]`.

    A share of keeps is taken to be random, so that no hand comes as a complete surprise.
    """
    dealt, by_chance = ways(DEALT, deck), ways(HAND_SIZE, deck)
    kept = np.bincount(keep_of().ravel(), (choices * dealt[:, None]).ravel()) / dealt.sum()
    ratio = kept * by_chance.sum() / np.maximum(by_chance, 1)
    priors: Array = (1 - random_share) * ratio + random_share
    return priors
