"""What a strong opponent is likely to keep, for reading their hand.

The solved strategy always makes the best keep by ranks. Real players also weigh flushes and the
score, so here every keep has a chance, which falls away with the points that it gives up.
"""

import numpy as np

from cribscore.data import Array, load
from cribscore.discard import EXPERT, Rates
from cribscore.discard.by_ranks import as_priors, keep_of, show_means
from cribscore.game.rules import STANDARD_RULES
from cribscore.scoring.ranks import COPIES, RANKS


def generate(rates: Rates = EXPERT.rates) -> dict[str, Array]:
    """`[seat, keep]`: how much likelier than chance each keep is."""
    weights = np.exp(
        (
            show_means(STANDARD_RULES, EXPERT.average_cribs)
            + load("pegging")["keep_values"][:, keep_of()]
        )
        / rates.keep_tolerance
    )
    choices, deck = weights / weights.sum(axis=2, keepdims=True), np.full(RANKS, COPIES)
    return {
        "priors": np.array([as_priors(by_seat, deck, rates.random_keeps) for by_seat in choices])
    }
