"""Small seeded samples of the long runs in benchmarks/."""

import numpy as np

from benchmarks import claims, strength


def test_the_gain_stated_for_a_keep_that_pegs_is_made():
    stated, made = np.array([claims.paired_deal(number) for number in range(400)]).T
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
    games = [np.array(strength.lopsided_game(number)) for number in range(100)]
    # A game's moves share one outcome, so each game counts once.
    excess = [np.mean(moves[:, 3] - moves[:, 2]) for moves in games]
    assert abs(np.mean(excess)) < 2.58 * np.std(excess) / np.sqrt(len(excess))
