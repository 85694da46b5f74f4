from statistics import mean

import numpy as np
import pytest

from cribscore import Game, Phase, Rules
from cribscore.bots import ExpertBot
from cribscore.discard import EXPERT
from cribscore.scoring.ranks import index_of
from cribscore.strategy.outcomes.estimate import Objective
from cribscore.strategy.outcomes.results import PointsToGo, goal_of
from cribscore.strategy.search import from_view
from cribscore.strategy.search.beliefs import present_playouts, tactics_in


@pytest.mark.slow
def test_beliefs_about_the_experts_hand_are_not_much_too_sure():
    """With honest odds, the truth is on average as surprising as the odds themselves expect."""
    excess = []
    for game in (Game(seed=seed) for seed in range(20)):
        while (seat := game.turn) is not None:
            view = game.view(seat)
            if view.phase is Phase.PLAY and len(view.hand) <= 2:
                needs = PointsToGo(
                    121 - view.scores[seat], 121 - view.scores[1 - seat], goal_of(Rules(target=121))
                )
                position = from_view(view)
                model = tactics_in(position, Objective(needs[:2], needs.goal), EXPERT)
                lines = present_playouts(position, model, needs)
                odds = lines.weight / lines.weight.sum()
                (truth,) = odds[lines.their_keep == index_of(game.view(1 - seat).keep)]
                excess.append(odds @ np.log(odds) - np.log(truth))
            game.step(ExpertBot(len(game.events)))
    # Trusting the solved strategy for 96% of their plays gives 0.8.
    assert abs(mean(excess)) < 0.3
