"""A hand's first two cards in a close finish, where the solution mixes so as not to be read.

The search finds a best reply to the solution, and it looks a few points better than the solution's
own cards. It looks so to both players at once, so that edge is not real, and acting on it makes a
player readable. A real edge comes only from what the solution does not know: the starter, the suits
and my throw. So whatever edge a card would have without that knowledge is taken off it.
"""

import numpy as np

from cribscore.data import Floats
from cribscore.scoring import HAND_SIZE, RANKS, unseen_counts, ways
from cribscore.strategy.outcomes import (
    Objective,
    contest_chances,
    from_standpoint,
    results_of,
    shifted,
)
from cribscore.strategy.search.beliefs import Tactics
from cribscore.strategy.search.expectimax import Lines
from cribscore.strategy.search.play_position import PlayPosition
from cribscore.strategy.search.showdown import Showdown
from cribscore.strategy.tables import all_hands

# A card that is within this much of the best chance of winning is still mixed.
_TOLERANCE = 0.015
# In log-odds, or six points of an even chance. A greater edge is a gap in the shipped solution.
_MOST_UNREAL = 0.25
# Chances nearer to 0 or 1 than this are too rough to compare by their odds.
_SUREST = 0.01


def mixed(
    position: PlayPosition,
    lines: Lines,
    showdown: Showdown,
    tactics: Tactics,
    objective: Objective,
    results: Floats,
) -> tuple[Floats, Floats]:
    """How often to lay each of `lines.ranks`, or zeros if one is clearly ahead; and the results."""
    start = lines.start.select(np.arange(1))
    by_slot = tactics.card_probabilities(start, np.zeros(1, bool), None)[0]
    ranks = all_hands().ranks[start.hand[0]]
    mix = np.array([by_slot[ranks == rank].sum() for rank in lines.ranks])
    stakes = objective.worth()

    def worth(of: Floats) -> Floats:
        return np.asarray(from_standpoint(of, position.own_crib) @ stakes / (2 * stakes[0]))

    if mix[worth(results).argmax()] == 1:
        return mix, results
    blind = _blind_results(position, lines, showdown)
    edges = (_log_odds(blind) - _log_odds(mix @ blind)).clip(-_MOST_UNREAL, _MOST_UNREAL)
    # A card that the solution never lays may well be as bad as it looks.
    edges[(mix == 0) & (worth(blind) < worth(mix @ blind))] = 0
    results = results_of(shifted(contest_chances(results), -edges))
    mix *= worth(results) > worth(results).max() - _TOLERANCE
    if not mix.any():
        return mix, results
    mix /= mix.sum()
    shared = mix @ results
    is_alike = (mix > 0) | (worth(results) > worth(shared))
    return mix, np.where(is_alike[:, None], shared, results)


def _blind_results(position: PlayPosition, lines: Lines, showdown: Showdown) -> Floats:
    """`[rank laid, result]`, for one who has seen only their keep and the play."""
    seen = (*position.keep, *position.discards, position.starter)
    before, now = (ways(HAND_SIZE, unseen_counts(cards)) for cards in (position.keep, seen))
    lines = lines.reweighted(before / np.maximum(now, 1))
    results = [showdown.by_ranks_with(cut).results(lines) for cut in range(RANKS)]
    return np.asarray(np.average(results, 0, unseen_counts(position.keep)))


def _log_odds(results: Floats) -> Floats:
    """`[..., contest]`."""
    chances = contest_chances(results).clip(_SUREST, 1 - _SUREST)
    return np.asarray(np.log(chances / (1 - chances)))
