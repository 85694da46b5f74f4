"""The cards that a player cannot see: what is known of them, and what they are likely to be.

The search weighs every holding by these odds, and the rollouts draw holdings by them.
"""

from cribscore.strategy.hidden.keeps import chance_of_laying, keep_weights, whole_keeps
from cribscore.strategy.hidden.known import KnownCards, Laid, from_view, known_after
from cribscore.strategy.hidden.shows import (
    SCORES,
    by_starter,
    convolution_matrix,
    histograms,
    unseen_hand,
    with_bonus,
    with_flush_and_nobs,
)
from cribscore.strategy.hidden.suits import (
    flush_chances,
    jacks_in,
    nobs_by_ranks,
    nobs_chances,
    unpaired,
)
