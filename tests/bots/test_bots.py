import random

import pytest

from cribscore import CribbageError, Game, Phase, Rules, analyze_discards, arena, play_game
from cribscore.bots import ExpertBot, GreedyBot, RandomBot
from cribscore.strategy import advise
from tests import oracle
from tests.helpers import positions, texts


@pytest.mark.parametrize("players", [2, 3, 4])
def test_greedy_follows_its_rule(players):
    for game in positions(0, players):
        view = game.view(game.turn)
        if view.phase is Phase.DISCARD:
            best = analyze_discards(view.hand, own_crib=view.own_crib, players=players)[0]
            assert GreedyBot().discard(view) == best.discard
        else:
            piles = {card: texts([*view.pile, card]) for card in view.legal}
            worth = {
                card: (oracle.last_card_points(pile), oracle.count(pile) not in (5, 21), card.rank)
                for card, pile in piles.items()
            }
            assert worth[GreedyBot().play(view)] == max(worth.values())


def test_random_is_seeded_and_leaves_the_global_generator_alone():
    state = random.getstate()
    records = [play_game([RandomBot(seed)] * 2, seed=0).to_json() for seed in (1, 1, 2)]
    assert records[0] == records[1] != records[2]
    assert random.getstate() == state


def test_the_expert_plays_the_advice():
    for game in positions(1, target=61):
        view = game.view(game.turn)
        move = (
            ExpertBot().discard(view) if view.phase is Phase.DISCARD else (ExpertBot().play(view),)
        )
        assert move == advise(view)[0].cards


def test_the_expert_outpegs_greedy():
    expert, greedy = arena.duel(ExpertBot(), GreedyBot(), games=40).per_deal
    assert expert.dealer_pegging + expert.pone_pegging > greedy.dealer_pegging + greedy.pone_pegging


@pytest.mark.parametrize("rules", [Rules(players=3), Rules(players=4), Rules(target=122)])
def test_the_expert_refuses_other_games_at_any_move(rules):
    game = Game(rules, seed=0)
    for _ in range(10):
        with pytest.raises(CribbageError, match="GreedyBot"):
            game.step(ExpertBot())
        game.step(RandomBot(0))
