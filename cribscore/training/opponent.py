"""Derives the expert opponent, by Hessel's method.

Both seats choose the best discard for every set of six ranks, given a table of average cribs.
Those choices give new averages, and so on until nothing moves.
"""

from itertools import combinations

import numpy as np

from cribscore.cards.card import DECK
from cribscore.data import Array
from cribscore.discard.by_ranks import hand_means
from cribscore.discard.crib import CribOutlook
from cribscore.discard.throwers import DEALT, THROW_PLACES, THROWN, Thrower
from cribscore.scoring.ranks import (
    SUITS,
    index_of,
    rank_sets,
    set_index,
    unseen_counts,
)

_MOST_ROUNDS = 100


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
