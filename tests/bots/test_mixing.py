import random
from collections import Counter

import numpy as np
import pytest

from cribscore import Game, Phase, Rules, bots, strategy
from cribscore.strategy.advice import expert_moves


def test_the_expert_mixes_only_in_close_finishes():
    mixed = Counter()
    for scores in ((118, 118), (60, 60)):
        for seed in range(16):
            game = Game(seed=seed, scores=scores)
            while game.phase is Phase.DISCARD:
                game.step(bots.ExpertBot())
            if game.turn is not None:
                view = game.view(game.turn)
                leads = [bots.ExpertBot(own).play(view) for own in (0, 1, 2, 3, 4, 5, 0)]
                assert leads[0] == leads[-1]
                mixed[scores] += len(set(leads)) > 1
    assert mixed[60, 60] == 0 < mixed[118, 118]


@pytest.mark.slow
def test_the_experts_first_cards_win_more_close_finishes_than_those_for_points():
    """Each deal is played twice, with the same keeps and the same opponent."""

    def wins(seed, seat, first_cards):
        game, expert = Game(seed=seed, dealer=1, scores=(118, 118)), bots.ExpertBot(seed)
        while (turn := game.turn) is not None:
            is_early = game.phase is Phase.PLAY and len(game.view(turn).hand) > 2
            game.step(first_cards if turn == seat and is_early else expert)
        return game.winner == seat

    gains = [
        wins(seed, seat, bots.ExpertBot(seed)) - wins(seed, seat, bots.QuickBot(seed))
        for seed in range(400)
        for seat in (0, 1)
    ]
    assert np.mean(gains) > 2 * np.std(gains) / np.sqrt(len(gains))


@pytest.mark.parametrize("scheme", ["plain", "acc"])
def test_its_short_cuts_never_change_the_move(scheme):
    rng = random.Random(scheme)
    for seed in range(60):
        scores = rng.randrange(121), rng.randrange(121)
        game = Game(Rules(match_scoring=scheme), seed=seed, scores=scores)
        while game.turn is not None and len(game.deals) == 1:
            view = game.view(game.turn)
            if view.phase is Phase.DISCARD or (seed % 6 == 0 and min(scores) < 85):
                best = strategy.advise(view)[0]
                assert best.cards in expert_moves(view, "expert", None)
            game.step(bots.QuickBot(seed))


def test_its_short_cuts_keep_the_gamble_of_one_who_trails():
    game = Game(seed=1847, scores=(78, 64))
    best, *others = strategy.advise(game.view(1))
    assert max(other.points for other in others) - best.points > 1.4
    assert bots.ExpertBot().discard(game.view(1)) == best.cards
