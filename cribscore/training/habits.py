"""What a strong opponent is likely to keep, for reading their hand.

The expert model always keeps the best hand and crib. Real players also weigh pegging, flushes and
the score, so here every keep has a chance, which falls away with the points that it gives up.
"""

import numpy as np

from cribscore.data import Array
from cribscore.discard.opponent import DEALT, KEEP_PLACES, THROW_PLACES, expert_model
from cribscore.scoring.ranks import COPIES, RANKS, rank_sets, set_index, ways
from cribscore.strategy.discards import keep_outcomes
from cribscore.strategy.hands import DEALER, PONE
from cribscore.training.opponent import hand_means
from cribscore.training.preferences import as_preferences

# Giving up this many points makes a keep e times rarer. A dealer in the endgame may never show, so
# gives up more. These three are round figures near the best fit to what ExpertBot keeps.
_TOLERANCE = 0.4
_LATE_DEALERS_TOLERANCE = 1.0
_RANDOM_KEEPS = 0.03


def generate() -> dict[str, Array]:
    """`[is the endgame, seat, keep]`: how much likelier than chance each keep is."""
    hands = rank_sets(DEALT)
    keeps, throws = set_index(hands[:, KEEP_PLACES]), set_index(hands[:, THROW_PLACES])
    dealt, means = ways(DEALT, np.full(RANKS, COPIES)), hand_means()

    def kept(seat: int, tolerance: float) -> Array:
        crib = expert_model().average_cribs[seat][throws] * (1 if seat == DEALER else -1)
        odds = np.exp((means + crib + keep_outcomes().net[seat][keeps]) / tolerance)
        odds *= (dealt / dealt.sum() / odds.sum(axis=1))[:, None]
        return np.bincount(keeps.ravel(), odds.ravel())

    pone = kept(PONE, _TOLERANCE)
    odds = [[pone, kept(DEALER, _TOLERANCE)], [pone, kept(DEALER, _LATE_DEALERS_TOLERANCE)]]
    return {"preferences": as_preferences(np.array(odds), _RANDOM_KEEPS)}
