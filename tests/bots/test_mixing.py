from collections import Counter

from cribscore import Game, Phase, bots, play_game, strategy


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
