"""Every discard from every set of ranks that may be dealt, on average over the suits."""

from functools import cache

import numpy as np

from cribscore.data import Array, Floats, Ints
from cribscore.discard.crib import split_places
from cribscore.game import STANDARD_RULES, Rules, scores_crib, variant_of
from cribscore.scoring import (
    CARDS,
    COPIES,
    RANKS,
    SUITS,
    keep_rank_points,
    nobs_points,
    rank_counts,
    rank_sets,
    set_index,
    ways,
)


@cache
def hand_means(rules: Rules = STANDARD_RULES) -> Floats:
    """`[ranks dealt, choice]`: the mean points of the keep, without a flush."""
    dealt = rules.cards_dealt
    keeps = rank_sets(dealt)[:, split_places(rules).kept]
    starters = np.maximum(COPIES - rank_counts(dealt), 0) / (CARDS - dealt)
    means = np.einsum("hcs,hs->hc", keep_rank_points(keeps.shape[-1])[keep_of(rules)], starters)
    # By rank held, the chance of nobs with a starter of each rank.
    nobs = nobs_points().reshape(RANKS, SUITS, RANKS, SUITS).mean(axis=(1, 3))
    means += np.einsum("hcs,hs->hc", nobs[keeps].sum(axis=2), starters)
    return np.asarray(means)


@cache
def keep_of(rules: Rules = STANDARD_RULES) -> Ints:
    """`[ranks dealt, choice]`: the ranks kept."""
    return set_index(rank_sets(rules.cards_dealt)[:, split_places(rules).kept])


@cache
def throw_of(rules: Rules = STANDARD_RULES) -> Ints:
    """`[ranks dealt, choice]`: the ranks thrown."""
    return set_index(rank_sets(rules.cards_dealt)[:, split_places(rules).thrown])


def crib_share(rules: Rules, own_crib: bool) -> float:
    """What a point in the crib adds to my side's lead over the mean of the other sides."""
    return 1 if own_crib else -1 / (rules.sides - 1)


def show_means(rules: Rules, average_cribs: Floats) -> Floats:
    """`[place, ranks dealt, choice]`: the mean hand, with my share of the crib."""
    shares = [crib_share(rules, scores_crib(rules, place)) for place in range(rules.players)]
    cribs = average_cribs * np.array(shares)[:, None]
    return np.asarray(hand_means(rules) + cribs[:, throw_of(rules)])


def as_priors(
    choices: Array, deck: Array, random_share: float, rules: Rules = STANDARD_RULES
) -> Array:
    """How much likelier than chance each keep is, from probabilities by `[ranks dealt, choice]`.

    A share of keeps is taken to be random, so that no hand comes as a complete surprise.
    """
    dealt, by_chance = ways(rules.cards_dealt, deck), ways(variant_of(rules).kept, deck)
    kept = np.bincount(keep_of(rules).ravel(), (choices * dealt[:, None]).ravel()) / dealt.sum()
    ratio = kept * by_chance.sum() / np.maximum(by_chance, 1)
    priors: Array = (1 - random_share) * ratio + random_share
    return priors
