"""Small seeded samples of the long runs in benchmarks/."""

import numpy as np
import pytest

from benchmarks import claims, positions, strength
from cribscore import strategy

pytestmark = pytest.mark.slow


def test_the_gain_stated_for_a_keep_that_pegs_is_made():
    stated, made = np.array([claims.paired_deal(number) for number in range(100)]).T
    assert abs(np.mean(stated - made)) < 0.1 + 1.96 * np.std(stated - made) / np.sqrt(len(made))
    assert 0 < stated.mean() < 0.39


def test_playing_for_match_points_changes_some_results():
    assert any(claims.paired_games(number) for number in range(150))


def test_stated_chances_are_near_what_happens():
    moves = np.concatenate([strength._expert_game(number)[2] for number in range(40)])
    win, has_won, skunked, was_skunked = moves.T
    assert abs(win.mean() - has_won.mean()) < 0.02
    assert has_won[win > 0.9].mean() > 0.9 > 0.1 > has_won[win < 0.1].mean()
    assert was_skunked[skunked > 0.5].mean() > 0.4 > 0.02 > was_skunked[skunked < 0.02].mean()


def test_the_chance_of_a_skunk_is_near_what_happens_in_lopsided_games():
    games = [np.array(strength.lopsided_game(number)) for number in range(50)]
    # A game's moves share one outcome, so each game counts once.
    excess = [np.mean(moves[:, 3] - moves[:, 2]) for moves in games]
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
