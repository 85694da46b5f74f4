"""Derives the expert opponent, by Hessel's method.

Both seats choose the best discard for every set of six ranks, given a table of average cribs.
Those choices give new averages, and so on until nothing moves.
"""

from itertools import combinations

import numpy as np

from cribscore.cards.card import DECK
from cribscore.data import Array
from cribscore.discard.crib import CribOutlook
from cribscore.discard.opponent import DEALT, KEEP_PLACES, THROW_PLACES, THROWN, Thrower
from cribscore.scoring.ranks import (
    COPIES,
    SUITS,
    index_of,
    rank_counts,
    rank_points,
    rank_sets,
    set_index,
    unseen_counts,
)
from cribscore.scoring.table import CARDS, nobs_points

_MOST_ROUNDS = 100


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


def average_cribs(other: Thrower | None) -> Array:
    """The mean crib for each throw, over all suits, when `other` (or chance) adds two."""
    suits_of: dict[int, list[tuple[int, ...]]] = {}
    for throw in combinations(DECK, THROWN):
        suits_of.setdefault(index_of(throw), []).append(tuple(card.id for card in throw))
    averages = np.zeros(len(suits_of))
    for index, throws in suits_of.items():
        # All that matters about a throw's suits is whether they are the same.
        suited = [ids for ids in throws if ids[0] % SUITS == ids[1] % SUITS]
        for kind in (suited, [ids for ids in throws if ids not in suited]):
            if kind:
                cards = [DECK[id] for id in kind[0]]
                if other is None:
                    outlook = CribOutlook.against_random(cards, THROWN)
                else:
                    probabilities = other.probabilities(unseen_counts(cards))
                    outlook = CribOutlook(cards, THROWN, probabilities)
                averages[index] += outlook.means([cards])[0] * len(kind) / len(throws)
    return averages


def generate() -> dict[str, Array]:
    """The arrays of opponent.npz. Their first axis is whether the crib is the thrower's own."""
    hands = hand_means()
    throws = set_index(rank_sets(DEALT)[:, THROW_PLACES])

    def best_choices(cribs: Array) -> Array:
        # Rounded, so that ties fall the same way on every machine.
        nets = np.array([hands - cribs[0][throws], hands + cribs[1][throws]])
        return np.asarray(nets.round(9).argmax(axis=2), np.uint8)

    cribs = np.array([average_cribs(None)] * 2)
    choices = best_choices(cribs)
    for _ in range(_MOST_ROUNDS):
        cribs = np.array([average_cribs(Thrower(other)) for other in choices[::-1]])
        previous, choices = choices, best_choices(cribs)
        if np.array_equal(previous, choices):
            return {"choices": choices, "average_cribs": cribs}
    raise RuntimeError(f"the discards did not settle in {_MOST_ROUNDS} rounds")
