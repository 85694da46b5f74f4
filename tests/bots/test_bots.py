import random

import numpy as np
import pytest

from cribscore import (
    DECK,
    CribbageError,
    Game,
    Phase,
    Rules,
    analyze_discards,
    arena,
    batch,
    bots,
    play_game,
    play_match,
)
from cribscore.bots import CasualBot, ExpertBot, GreedyBot, QuickBot, RandomBot
from cribscore.strategy import advise
from tests import oracle
from tests.helpers import positions, texts


@pytest.mark.parametrize("players", [2, 3, 4])
def test_greedy_follows_its_rule(players):
    for game in positions(0, players):
        view = game.view(game.turn)
        if view.phase is Phase.DISCARD:
            terms = {"players": players, "opponent": "expert" if players == 2 else "random"}
            best = analyze_discards(view.hand, own_crib=view.own_crib, pegging=False, **terms)[0]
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
            ExpertBot().discard(view) if view.phase is Phase.DISCARD else (ExpertBot(1).play(view),)
        )
        advice = advise(view)
        mixed = [choice.cards for choice in advice if choice._grounds.weight]
        assert move in (mixed or [advice[0].cards])


@pytest.mark.slow
def test_the_expert_outpegs_greedy():
    expert, greedy = arena.duel(ExpertBot(), GreedyBot(), games=40).per_deal
    assert expert.dealer_pegging + expert.pone_pegging > greedy.dealer_pegging + greedy.pone_pegging


@pytest.mark.slow
def test_casual_wins_more_with_more_skill_and_prefers_near_misses():
    wins = [arena.duel(CasualBot(skill), GreedyBot(), games=120).wins for skill in (0, 0.5, 1)]
    assert wins[0] + 10 < wins[1] < wins[2] - 10
    view, bot = Game(seed=1).view(0), CasualBot(0.3, seed=1)
    order = [option.discard for option in analyze_discards(view.hand, own_crib=view.own_crib)]
    places = [order.index(bot.discard(view)) for _ in range(300)]
    assert sum(0 < place < 4 for place in places) > 3 * sum(place > 11 for place in places) > 0


@pytest.mark.parametrize("skill", [-0.1, 2, "0.5", True, float("nan")])
def test_a_skill_out_of_range_is_refused(skill):
    with pytest.raises(CribbageError, match="from 0 to 1"):
        CasualBot(skill)


@pytest.mark.parametrize(
    "rules", [Rules(players=3, counting="muggins"), Rules(variant="five-card")]
)
def test_casual_plays_any_rules(rules):
    assert play_game([CasualBot(0.2, 1)] * rules.players, rules, seed=1).winner is not None


@pytest.mark.slow
def test_quick_outpegs_greedy():
    quick, greedy = arena.duel(QuickBot(), GreedyBot(), games=300).per_deal
    assert (
        quick.dealer_pegging + quick.pone_pegging
        > greedy.dealer_pegging + greedy.pone_pegging + 0.5
    )


def test_the_arrays_suggest_what_quick_plays():
    bot = QuickBot(1)
    for game in (game for seed in range(3) for game in positions(seed, target=40)):
        view = game.view(game.turn)
        games = batch.Games.sample(view, 400, seed=1)
        first = games.suggest()
        if view.phase is Phase.DISCARD:
            games.step(first)
            assert [DECK[first[0]], DECK[games.suggest()[0]]] == list(bot.discard(view))
        else:
            played = np.bincount([bot.play(view).id for _ in range(400)], minlength=52)
            assert np.abs(played - np.bincount(first, minlength=52)).max() < 60


@pytest.mark.parametrize("kind", [bots.RandomBot, bots.CasualBot, bots.QuickBot])
def test_a_games_seed_fixes_the_players_that_have_none(kind):
    pair = [kind(), kind()]
    games = [play_game(players, seed=1) for players in (pair, pair, [kind(), kind()])]
    assert len({game.to_json() for game in games}) == 1
    assert play_match(pair, to=2, seed=1).to_json() == play_match(pair, to=2, seed=1).to_json()


def test_a_player_keeps_a_seed_of_its_own():
    game, own = Game(seed=1), [bots.RandomBot(1), bots.RandomBot(2)]
    while game.turn is not None:
        game.step(own[game.turn])
    assert play_game([bots.RandomBot(1), bots.RandomBot(2)], seed=1).events == game.events
