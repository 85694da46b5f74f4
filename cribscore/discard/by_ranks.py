"""Every discard from every set of six ranks, on average over the suits."""

import numpy as np

from cribscore.data import Array, lazy_table
from cribscore.discard.habits import EXPERT
from cribscore.discard.throwers import DEALT, KEEP_PLACES, THROW_PLACES
from cribscore.scoring import (
    CARDS,
    COPIES,
    SUITS,
    nobs_points,
    rank_counts,
    rank_points,
    rank_sets,
    set_index,
)


def hand_means() -> Array:
    """`[six ranks, choice]`: the mean points of the keep, without a flush."""
    hands = rank_sets(DEALT)
    keeps = hands[:, KEEP_PLACES]
    starters = np.maximum(COPIES - rank_counts(DEALT), 0) / (CARDS - DEALT)
    means = np.einsum("hcs,hs->hc", rank_points()[set_index(keeps)], starters)
    # By rank held, the chance of nobs with a starter of each rank.
    nobs = nobs_points().reshape(-1, SUITS, len(starters[0]), SUITS).mean(axis=(1, 3))
    means += np.einsum("hcs,hs->hc", nobs[keeps].sum(axis=2), starters)
    return np.asarray(means)


@lazy_table
def keep_of() -> Array:
    """`[six ranks, choice]`: the four ranks kept."""
    return set_index(rank_sets(DEALT)[:, KEEP_PLACES])


def crib_means() -> Array:
    """`[own crib, six ranks, choice]`: the mean crib for the two ranks thrown."""
    return EXPERT.average_cribs[:, set_index(rank_sets(DEALT)[:, THROW_PLACES])]


def show_means() -> Array:
    """`[own crib, six ranks, choice]`: the mean hand, plus one's own crib or less the other's."""
    hands, cribs = hand_means(), crib_means()
    return np.array([hands - cribs[0], hands + cribs[1]])
