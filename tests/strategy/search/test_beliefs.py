from statistics import mean

import numpy as np
import pytest

from cribscore import Game, Phase
from cribscore.bots import ExpertBot
from cribscore.discard import EXPERT
from cribscore.scoring.ranks import index_of
from cribscore.strategy.hidden import from_view
from cribscore.strategy.outcomes import position_in_game
from cribscore.strategy.search.beliefs import present_playouts
from cribscore.strategy.search.tactics import tactics_for


def beliefs_in(view):
    rules, known = view.rules.replace(match_scoring="plain"), from_view(view)
    at = position_in_game(rules, view.seat, view.dealer, view.scores)
    return present_playouts(known, tactics_for(at.before(*known.pegged), known.cut, EXPERT), at)


@pytest.mark.slow
def test_beliefs_about_the_experts_hand_are_not_much_too_sure():
    """With honest odds, the truth is on average as surprising as the odds themselves expect."""
    excess = []
    for game in (Game(seed=seed) for seed in range(20)):
        while (seat := game.turn) is not None:
            view = game.view(seat)
            if view.phase is Phase.PLAY and len(view.hand) <= 2:
                lines = beliefs_in(view)
                odds = lines.weight / lines.weight.sum()
                (truth,) = odds[lines.their_keep == index_of(game.view(1 - seat).keep)]
                excess.append(odds @ np.log(odds) - np.log(truth))
            game.step(ExpertBot(len(game.events)))
    # Trusting the solved strategy for 96% of their plays gives 0.8.
    assert abs(mean(excess)) < 0.3
