"""Ties each shipped table to its generator. The pegging table's tie is in test_solver."""

from pathlib import Path

import numpy as np
import pytest

from cribscore import data
from cribscore.strategy.discards import keep_outcomes
from cribscore.training import habits, keeps, opponent, winning


@pytest.mark.parametrize(("table", "generator"), [("opponent", opponent), ("habits", habits)])
def test_a_whole_table_is_regenerated(table, generator):
    shipped = data.load(table)
    for name, array in generator.generate().items():
        np.testing.assert_allclose(array, shipped[name], atol=1e-9)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("keep", [0, 211, 777, 1500, 1819])
def test_a_sample_of_keeps_is_regenerated(seat, keep):
    for made, shipped in zip(keeps.outcomes_of(seat, keep), keep_outcomes(), strict=True):
        rounding = 1e-5 if made.dtype.kind == "f" else 1
        np.testing.assert_allclose(made.astype(float), shipped[seat, keep], atol=rounding)


def test_the_winning_chances_follow_from_self_play():
    shipped = data.load("winning")
    first = winning.self_play(0)
    np.testing.assert_array_equal(first, shipped["first_series"])
    assert (winning.count_deals(first)["gains"] <= shipped["gains"]).all()
    table = winning.solve_board(shipped["gains"], shipped["dealer_first"])
    np.testing.assert_allclose(table, shipped["dealer_wins"], atol=1e-12)


def test_the_board_is_solved_in_counting_order():
    """Every deal is the same: the dealer pegs 2, then the pone shows 5, then the dealer 7."""
    counts = winning.count_deals(np.array([[[0, 0, 5, 5], [0, 2, 2, 9]]]))
    table = winning.solve_board(**counts)
    for pone_needs, dealer_needs in np.ndindex(40, 40):
        needs, dealer = [pone_needs + 1, dealer_needs + 1], 1
        while min(needs) > 0:
            for seat, points in ((dealer, 2), (1 - dealer, 5), (dealer, 7)):
                needs[seat] -= points * (min(needs) > 0)
            dealer = 1 - dealer
        assert table[pone_needs + 1, dealer_needs + 1] == (needs[1] <= 0)


def test_shipped_data_is_under_8_mb():
    assert 0 < sum(f.stat().st_size for f in Path(data.__file__).parent.glob("*.npz")) < 8e6
