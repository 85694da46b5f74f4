"""A hand's first two cards in a close finish, where the solution mixes so as not to be read.

The search finds a best reply to the solution, and it looks a few points better than the solution's
own cards. It looks so to both players at once, so that edge is not real, and acting on it makes a
player readable. A real edge comes only from what the solution does not know: the starter, the suits
and my throw. So whatever edge a card would have without that knowledge is taken off it.
"""

import numpy as np

from cribscore.data import Floats
from cribscore.scoring import HAND_SIZE, RANKS, unseen_counts, ways
from cribscore.strategy.hidden import KnownCards
from cribscore.strategy.outcomes import (
    Position,
    contest_chances,
    from_standpoint,
    log_odds,
    results_of,
    shifted,
)
from cribscore.strategy.search.expectimax import Lines
from cribscore.strategy.search.showdown import Showdown
from cribscore.strategy.search.tactics import Tactics
from cribscore.strategy.tables import all_hands

# A card that is within this much of the best chance of winning is still mixed.
_TOLERANCE = 0.015
# In log-odds, or six points of an even chance. A greater edge is a gap in the shipped solution.
_MOST_UNREAL = 0.25
# Coarser than the clip in training, since these chances come from a rounded strategy.
_SUREST = 0.01


def mixed(
    known: KnownCards,
    at: Position,
    lines: Lines,
    showdown: Showdown,
    tactics: Tactics,
    results: Floats,
) -> tuple[Floats, Floats]:
    """How often to lay each of `lines.ranks`, and their results without the edges that are unreal.

    The mix is all zeros if a card that the solution never lays is clearly the best.
    """
    mix = _solved_mix(lines, tactics)
    if mix[_worth(results, at).argmax()] == 1:
        return mix, results  # The search and the solution agree on one card.

    edges = _unreal_edges(_blind_results(known, lines, showdown), mix, at)
    results = results_of(shifted(contest_chances(results), -edges))
    worth = _worth(results, at)
    mix = np.where(worth > worth.max() - _TOLERANCE, mix, 0)
    if not mix.any():
        return mix, results

    # The cards of a mix are one move, so they share its results. No other is rated above them.
    mix /= mix.sum()
    shared = mix @ results
    is_shared = (mix > 0) | (worth > _worth(shared, at))
    return mix, np.where(is_shared[:, None], shared, results)


def _solved_mix(lines: Lines, tactics: Tactics) -> Floats:
    """`[rank laid]`: how often the solution lays it. Any playout shows that, as my hand is one."""
    start = lines.start.select(np.arange(1))
    by_slot = tactics.card_probabilities(start, np.zeros(1, bool), None)[0]
    ranks = all_hands().ranks[start.hand[0]]
    return np.array([by_slot[ranks == rank].sum() for rank in lines.ranks])


def _worth(results: Floats, at: Position) -> Floats:
    """What results are worth to me, on a scale where a plain win is 1 more than a plain loss."""
    by_result = at.worth()
    return np.asarray(from_standpoint(results, at.own_crib) @ by_result / (2 * by_result[0]))


def _blind_results(known: KnownCards, lines: Lines, showdown: Showdown) -> Floats:
    """`[rank laid, result]`, for one who has seen only their keep and the play."""
    blind = ways(HAND_SIZE, unseen_counts(known.keep))
    sighted = ways(HAND_SIZE, unseen_counts(known.before_the_play))
    lines = lines.reweighted(blind / np.maximum(sighted, 1))
    results = [showdown.by_ranks_with(cut).results(lines) for cut in range(RANKS)]
    return np.asarray(np.average(results, 0, unseen_counts(known.keep)))


def _unreal_edges(blind: Floats, mix: Floats, at: Position) -> Floats:
    """`[rank laid, contest]`: in log-odds, how far the blind results put it above the mix."""
    of_the_mix = mix @ blind
    edges = log_odds(contest_chances(blind), _SUREST) - log_odds(
        contest_chances(of_the_mix), _SUREST
    )
    # A card that the solution never lays may well be as bad as it looks.
    edges[(mix == 0) & (_worth(blind, at) < _worth(of_the_mix, at))] = 0
    return edges.clip(-_MOST_UNREAL, _MOST_UNREAL)
