import random
from collections import Counter

import pytest

from cribscore import Game, Phase, Rules, bots, play_game, strategy
from cribscore.strategy.advice import expert_moves


def test_the_expert_mixes_only_in_close_finishes_and_is_never_faulted_for_it():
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
    for seed in range(8):
        game = play_game([bots.ExpertBot(), bots.ExpertBot()], seed=seed, scores=(118, 117))
        assert strategy.review(game).errors == (0, 0)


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


def test_one_who_trails_gives_up_points_to_gamble():
    game = Game(seed=1847, scores=(78, 64))
    best, *others = strategy.advise(game.view(1))
    assert max(other.points for other in others) - best.points > 1.4
    assert bots.ExpertBot().discard(game.view(1)) == best.cards
