"""Small seeded samples of the long runs in benchmarks/."""

import numpy as np
import pytest

from benchmarks import claims, positions, strength
from cribscore import Game, strategy

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seat", [0, 1], ids=["dealer", "pone"])
def test_the_gain_stated_for_a_keep_that_pegs_is_made(seat):
    stated, made = np.array([claims.paired_deal(2 * number + seat) for number in range(100)]).T
    assert abs(np.mean(stated - made)) < 0.1 + 1.96 * np.std(stated - made) / np.sqrt(len(made))
    assert 0 < stated.mean() < 0.39


def test_playing_for_match_points_changes_some_results():
    assert any(claims.paired_games(number) for number in range(150))


@pytest.fixture(scope="module")
def endgames():
    """The claims in games that end within a deal or two, so that many can be played."""
    rng = np.random.default_rng(0)
    starts = enumerate(rng.integers(100, 119, size=(700, 2)).tolist())
    return [strength.claims_in(Game(seed=seed, dealer=0, scores=at)) for seed, at in starts]


@pytest.mark.parametrize("deals", [True, False], ids=["dealer", "pone"])
@pytest.mark.parametrize("is_a_throw", [True, False], ids=["throw", "card"])
def test_each_seats_stated_chance_is_what_happens(endgames, deals, is_a_throw):
    """Seats are kept apart, as are favourites and outsiders, so that no errors can cancel."""
    alike = (
        [claim for claim in game if (claim.deals, claim.is_a_throw) == (deals, is_a_throw)]
        for game in endgames
    )
    # A game's moves share one outcome, so each game counts once.
    stated, won = np.array([(game[0].win, game[0].has_won) for game in alike if game]).T
    for group in (stated < 0.5, stated >= 0.5):
        spread = np.sqrt((stated * (1 - stated))[group].sum())
        assert group.sum() > 100
        assert abs((won - stated)[group].sum()) < 3 * spread


def test_the_chance_of_a_skunk_is_near_what_happens_in_lopsided_games():
    games = [strength.lopsided_game(number) for number in range(50)]
    # A game's moves share one outcome, so each game counts once.
    excess = [np.mean([move.was_skunked - move.skunked for move in moves]) for moves in games]
    assert abs(np.mean(excess)) < 2.58 * np.std(excess) / np.sqrt(len(excess))


def test_a_step_towards_home_never_costs_much():
    assert max(positions.jumps_of(0, most=17))[0] < 0.06


@pytest.mark.parametrize(
    "spot",
    [
        positions.Spot("2C 3C 3H 3S 7C KD", False, 106, 117),
        positions.Spot("2C 3D 7H 8S 9C KD", False, 83, 116, "acc"),
    ],
    ids=str,
)
def test_the_chances_are_true_in_one_position(spot):
    games, stated = 250, spot.advice()
    seen = np.mean([positions.played_from(spot, stated, number) for number in range(games)], axis=0)
    for said, share in zip((stated.win, stated.skunked), seen, strict=True):
        assert abs(said - share) < 0.04 + 1.96 * np.sqrt(said * (1 - said) / games)


@pytest.mark.parametrize("own_crib", [False, True])
def test_a_race_to_the_skunk_line_is_played_as_one_to_the_target(own_crib):
    position = "A-3-3-4", "9" * own_crib
    terms = {"own_crib": own_crib, "starter": "Q", "their_score": 119}
    to_win = strategy.advise_play(*position, my_score=120, **terms)[0]
    to_escape = strategy.advise_play(*position, my_score=90, match_scoring="acc", **terms)[0]
    assert to_escape.cards == to_win.cards
    assert to_escape.skunked == pytest.approx(1 - to_win.win, abs=0.005)
