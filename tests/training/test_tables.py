"""Ties each shipped table to its generator. The pegging table's tie is in test_solver."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest

from cribscore import Rules, data, strategy
from cribscore.discard import expert_model
from cribscore.discard.opponent_model import table_name
from cribscore.scoring.ranks import set_index
from cribscore.strategy.outcomes.results import RESULTS, goal_of
from cribscore.strategy.outcomes.table import ResultTable, extended
from cribscore.strategy.rollouts import Plays, best_slots
from cribscore.strategy.rollouts.policy import options_in
from cribscore.strategy.tables.finishes import SOLVED, Needs, finish_name
from cribscore.strategy.tables.races import deal_race
from cribscore.training import (
    cribs,
    files,
    keep_priors,
    keeps,
    laying,
    opponent,
    other_games,
    self_play,
    winning,
)


@pytest.mark.parametrize(
    ("table", "generator"), [("opponent", opponent), ("keep_priors", keep_priors)]
)
def test_a_whole_table_is_regenerated(table, generator):
    shipped = data.load(table)
    for name, array in generator.generate().items():
        np.testing.assert_allclose(array, shipped[name], atol=1e-9)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("keep", [0, 211, 777, 1500, 1819])
def test_a_sample_of_keeps_is_regenerated(seat, keep):
    shipped = data.load("keeps")
    for name, made in keeps.outcomes_of(seat, keep).items():
        rounding = 1e-5 if made.dtype.kind == "f" else 1
        np.testing.assert_allclose(made.astype(float), shipped[name][seat, keep], atol=rounding)


def test_the_deals_follow_from_self_play():
    shipped, first = data.load("deals"), self_play.self_play(0)
    np.testing.assert_array_equal(first, shipped["first_series"])
    for name, counts in self_play.count_deals(first).items():
        assert (counts <= shipped[name]).all()


def test_the_winning_chances_follow_from_the_deals_and_the_finishes():
    np.testing.assert_allclose(winning.generate()["wins"], data.load("winning")["wins"], atol=1e-9)
    files = data.path_of("finishes/1-1").parent.iterdir()
    assert set(files) == {data.path_of(finish_name(needs)) for needs in SOLVED}


def test_the_board_is_solved_in_counting_order():
    """Every deal is the same: the dealer pegs 2, then the pone shows 5, then the dealer 7."""
    counts = self_play.count_deals(np.array([[[0, 0, 5, 5], [0, 2, 2, 9]]]))
    board = ResultTable(
        goal_of(Rules(target=40)), winning.dealer_wins(40, deal_race(counts), {}.get)
    )
    for pone_needs, dealer_needs in np.ndindex(40, 40):
        needs, dealer = [pone_needs + 1, dealer_needs + 1], 1
        while min(needs) > 0:
            for seat, points in ((dealer, 2), (1 - dealer, 5), (dealer, 7)):
                needs[seat] -= points * (min(needs) > 0)
            dealer = 1 - dealer
        result = 3 * (needs[0] <= 0) + (40 - max(needs) < 30) + (40 - max(needs) < 20)
        expected = np.eye(RESULTS)[result]
        np.testing.assert_allclose(
            board[Needs(pone_needs + 1, dealer_needs + 1)], expected, atol=1e-6
        )


def test_a_long_games_scaled_chances_are_close_to_the_full_sum():
    rules = Rules(target=500)
    full = ResultTable(goal_of(rules), extended(data.load("winning")["wins"], rules.target))
    for needs in product(range(5, 501, 15), repeat=2):
        pone, dealer = (rules.target - need for need in needs)
        stated = strategy.chances(dealer, pone, own_crib=True, target=rules.target)
        results = full[Needs(*needs)]
        exact = results[:3].sum(), results[1:3].sum(), results[4:].sum()
        np.testing.assert_allclose(stated, exact, atol=0.004)


def test_an_interrupted_save_leaves_the_old_table(monkeypatch, tmp_path):
    class Interrupting:
        def __array__(self, *_, **__):
            raise KeyboardInterrupt

    monkeypatch.setattr(files, "path_of", lambda name: tmp_path / f"{name}.npz")
    size = files.save("table", {"first": np.arange(9)})
    with pytest.raises(KeyboardInterrupt):
        files.save("table", {"first": np.arange(900), "second": Interrupting()})
    assert [file.stat().st_size for file in tmp_path.iterdir()] == [size]


def test_shipped_data_is_under_25_mb():
    assert 0 < sum(f.stat().st_size for f in Path(data.__file__).parent.rglob("*.npz")) < 25e6


@pytest.mark.parametrize("thrower", [0, 1, 2])
def test_a_sample_of_cribs_is_regenerated(thrower):
    shipped = data.load("cribs")
    high, low = shipped["by_ranks"].astype(int).swapaxes(2, 3)
    shipped["by_ranks"] = 256 * high + low
    for six in range(40, 18_000, 997):
        for name, made in cribs.entry_of(thrower, six).items():
            np.testing.assert_allclose(made.astype(int), shipped[name][thrower, six], atol=1)
    assert data.path_of("cribs").stat().st_size < 2e6


@pytest.mark.parametrize("rules", other_games.KINDS, ids=["three", "four", "alone", "five-card"])
@pytest.mark.slow
def test_the_other_games_tables_follow_from_their_generators(rules):
    """The throws are checked exactly, and the rest against a smaller run of the same self-play."""
    shipped, model = data.load(table_name(rules)), expert_model(rules)
    for name, array in opponent.generate(rules).items():
        np.testing.assert_allclose(array, shipped[name], atol=1e-9)

    weights = shipped["merits"].astype(np.float32)
    rng = np.random.default_rng(1)
    counted = other_games.count_deals(model, weights, 20_000, rng, False)
    assert np.abs((counted["gains"] - shipped["gains"][0]).cumsum(axis=-1)).max() < 0.02
    assert counted["flush_preference"] == pytest.approx(shipped["flush_preference"], rel=0.15)
    hands = next(other_games.thrown(model, 20_000, rng)).hands
    pegged = laying.played_out(Plays(rules, hands), weights)
    for place, kept in enumerate(hands):
        tabled = shipped["keep_pegging"][place, set_index(kept.T // 4)]
        fit = np.polyfit(tabled, pegged[rules.side_of(place)], 1)
        assert np.polyval(fit, tabled) == pytest.approx(tabled, abs=0.5)
    again = laying.improved([Plays(rules, hands)], weights, rng)
    options = options_in(Plays(rules, hands))
    # Many leads are near ties, so two fits often differ. Unrelated weights differ far more often.
    agree, by_chance = (
        (best_slots(options, again) == best_slots(options, other)).mean()
        for other in (weights, rng.permutation(weights))
    )
    assert agree > 1.5 * by_chance
