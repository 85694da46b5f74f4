from collections import Counter

import numpy as np
import pytest

from cribscore import DECK, Deal, Game, Phase, Resign, Rules, batch, bots, play_game
from cribscore.game import seen_in
from tests import oracle
from tests.helpers import KIND_NAMES, KINDS, positions, texts


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_sample_looks_the_same_from_its_seat(players):
    for seed in range(6):
        for game in positions(seed, players, target=35):
            for view in map(game.view, range(players)):
                assert view.sample(seed).view(view.seat) == view
        for view in map(game.view, range(players)):
            assert view.sample(seed).view(view.seat) == view


def test_samples_on_arrays_look_the_same_and_play_on():
    for game in (game for seed in range(4) for game in positions(seed, target=35)):
        for view in map(game.view, (0, 1)):
            games = batch.Games.sample(view, 30, seed=1)
            assert (games.observe(view.seat) == batch.observe(view)).all()
            assert (games.turn == view.turn).all()
            games.step(games.legal[:, 0])


def test_the_dealer_may_have_discarded_first():
    game = Game(seed=1, dealer=0)
    for seat in (0, 1):
        game.step(bots.RandomBot(1), seat=seat)
        games = batch.Games.sample(game.view(0), 5)
        assert (games.observe(0) == batch.observe(game.view(0))).all()
        assert games.turn.tolist() == [1] * 5


def test_a_sample_owes_nothing_to_the_hidden_cards_or_the_seed():
    games = [
        Game(dealer=0, seed=seed, deals=[Deal(["5H 5D 5C JS 2C 9D", theirs], cut)])
        for seed, theirs, cut in ((1, "AH 3S 7D 8C QH KH", "5S"), (2, "4H 6S 7D 9C TH KH", "2S"))
    ]
    assert len({game.view(0).sample(1).to_json() for game in games}) == 1
    assert '"seed": "1"' not in games[0].view(0).sample(1).to_json()


@pytest.mark.slow
def test_each_holding_that_fits_the_gos_is_equally_likely():
    """They were stuck at 24, so hold nothing under an 8."""
    game = Game(dealer=1, deals=[Deal(["KH 9H 4C JC 2D 2S", "5D 9S TS 8S 3D 3S"], "7H")])
    game.discard("2D 2S"), game.discard("3D 3S")
    for card in ("KH", "5D", "9H", "4C", "9S", "JC", "TS"):
        game.play(card)
    view, draws = game.view(0), 3_600
    known = {*view.keep, *view.discards, view.starter, *game.view(1).keep} - set(game.view(1).hand)
    possible = {card for card in DECK if card.value >= 8} - known
    on_arrays = batch.Games.sample(view, draws, seed=1, opponent="random").legal[:, 0]
    for cards in (
        [view.sample(n, opponent="random").view(1).hand[0] for n in range(draws)],
        np.array(DECK)[on_arrays],
    ):
        counts, expected = Counter(cards), draws / len(possible)
        assert set(counts) == possible
        # The 99.9th centile of chi-squared with 18 degrees of freedom.
        assert sum((count - expected) ** 2 / expected for count in counts.values()) < 42.3


@pytest.mark.slow
def test_a_hand_stuck_at_a_lower_count_has_first_call_on_the_high_cards():
    """Seat 1 was stuck at 24, and seat 2 at 28. Of 33 unseen cards over a 3, 18 are over a 7."""
    hands = ["KH KD QH 2C QD", "KC TS TD JS 3D", "2H 4S 5D 6C 7H"]
    game = Game(Rules(players=3), dealer=2, deals=[Deal(hands, "QC", "8C")])
    for card in ("QD", "3D", "7H"):
        game.discard(card)
    for card in ("KH", "KC", "2H", "2C", "4S"):
        game.play(card)
    view, draws = game.view(0), 2_000
    held = [card for n in range(draws) for card in view.sample(n, opponent="random").view(2).hand]
    assert view.turn == 0
    assert np.mean([card.value >= 8 for card in held]) == pytest.approx(
        (18 - 3) / (33 - 3), abs=0.02
    )


@pytest.mark.parametrize("kind", KINDS, ids=KIND_NAMES)
def test_the_others_hold_what_a_strong_player_keeps(kind):
    rules, points = Rules(**kind), {"real": [], "expert": [], "random": []}
    for seed in range(400):
        game = Game(rules, seed=seed, dealer=seed % rules.players)
        while game.phase is Phase.DISCARD:
            game.step(bots.QuickBot(seed))
        view = game.view(0)
        twins = game, view.sample(seed), view.sample(seed, opponent="random")
        for found, twin in zip(points.values(), twins, strict=True):
            found.append(oracle.show(texts(twin.deals[0].keeps[1]), str(view.starter)))
    real, expert, random = map(np.array, points.values())
    error = (real - expert).std() / len(real) ** 0.5
    assert abs(real.mean() - expert.mean()) < 3 * error < real.mean() - random.mean()


def test_samples_on_arrays_keep_as_an_expert_does_too():
    game = Game(seed=1, dealer=0)
    for seat in (1, 0):
        game.step(bots.GreedyBot(), seat=seat)
    means = []
    for terms in ({}, {"opponent": "random"}):
        held = batch.Games.sample(game.view(0), 5000, seed=1, **terms).legal[:, :4]
        means.append(batch.score_hands(held, game.view(0).starter).mean())
    assert means[0] > means[1] + 2.5


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_finished_game_has_samples(players):
    """Whether its last count had ended hangs on the hidden cards, and no turn tells of its gos."""
    rules = Rules(players=players)
    games = [
        play_game([bots.GreedyBot()] * players, rules, seed=seed, scores=[119] * players)
        for seed in range(110, 125)
    ]
    for game in (game.copy() for seed in range(2) for game in positions(seed, players, target=9)):
        game.apply(Resign(), 1)
        games.append(game)
    for number, game in enumerate(games):
        view = game.view(0)
        for seed in range(3):
            assert view.sample(number + 100 * seed).view(0) == view


def test_a_go_just_before_a_resignation_still_tells_of_the_cards():
    game = Game(dealer=1, deals=[Deal(["KH 9H 4C JC 2D 2S", "5D 9S TS 8S 3D 3S"], "7H")])
    game.discard("2D 2S"), game.discard("3D 3S")
    for card in ("KH", "5D", "9H"):
        game.play(card)
    game.apply(Resign(), 0)
    assert seen_in(game.view(0)).floors == [1, 8]
