import json
import re
import threading
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import astuple

import pytest

from cribscore import CribbageError, IllegalMoveError, Rules, arena, bots, play_game
from cribscore.arena import duel
from cribscore.bots import GreedyBot, RandomBot
from tests.arena import players
from tests.arena.players import Cheat, Exhausted, Exiter, First, Quitter, Raiser
from tests.helpers import KIND_NAMES, KINDS


def random_duel(**how):
    return duel(RandomBot(), RandomBot(), **{"games": 60, "seed": 1} | how)


def test_one_seed_gives_one_result_however_it_is_run():
    with ThreadPoolExecutor(3) as threads:
        assert random_duel() == random_duel(workers=2) == random_duel(executor=threads)
    assert random_duel() != random_duel(seed=2)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("dask.distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client:
        assert random_duel(executor=client.get_executor()) == random_duel()
        with pytest.raises(IllegalMoveError, match="Cheat"):
            duel(Cheat(), RandomBot(), games=4, executor=client.get_executor())


def test_an_executors_own_error_is_a_dead_worker():
    class Killing(Executor):
        def submit(self, work, *arguments):
            future = Future()
            future.set_exception(type("KilledWorker", (Exception,), {})())
            return future

    with pytest.raises(CribbageError, match=r"a worker died \(KilledWorker\)"):
        random_duel(executor=Killing())


@pytest.mark.parametrize("workers", [1, 2])
def test_an_exit_or_a_stop_iteration_is_not_lost(workers):
    with pytest.raises(CribbageError, match=r"sys.exit\(0\)"):
        duel(Exiter(), RandomBot(), games=4, workers=workers)
    with pytest.raises(StopIteration, match="To reproduce"):
        duel(Exhausted(), RandomBot(), games=4, workers=workers)


def test_workers_start_while_another_thread_builds_a_table():
    builder = threading.Thread(target=players.slow_table, name="builder")
    builder.start()
    players.BUILDING.wait()
    assert duel(players.TableUser(), RandomBot(), games=4, workers=2).games == 4
    assert builder.is_alive()
    players.MAY_FINISH.set()


@pytest.mark.parametrize("seats", [2, 4])
def test_duplicate_deals_tie_a_player_with_itself(seats):
    result = duel(GreedyBot(), GreedyBot(), games=10, rules=Rules(players=seats))
    assert result.wins == 5
    assert result.skunks[0] == result.skunks[1]
    assert result.per_deal[0] == result.per_deal[1]
    assert result.interval[0] < 0.5 < result.interval[1]


@pytest.mark.slow
def test_random_hands_average_the_published_mean():
    for means in random_duel(games=600).per_deal:
        for mean in (means.dealer_hand, means.pone_hand, means.dealer_crib):
            assert mean == pytest.approx(4.77, abs=0.25)
        assert means.dealer_pegging > means.pone_pegging > 1


def test_the_stronger_side_gets_the_wins_and_the_skunks():
    result = duel(RandomBot(), GreedyBot(), games=30)
    assert result.interval[1] < 0.3
    assert result.skunks[1] > 10 > result.skunks[0]
    assert result.per_deal[1].pone_hand > result.per_deal[0].pone_hand + 2


@pytest.mark.slow
def test_the_interval_covers_one_half_about_95_times_in_100():
    duels = (random_duel(games=80, seed=seed, rules=Rules(target=5)) for seed in range(300))
    covered = sum(result.interval[0] <= 0.5 <= result.interval[1] for result in duels)
    assert 0.925 <= covered / 300 <= 0.985


def test_progress_and_a_bounded_number_of_tasks():
    class Counting(Executor):
        submitted = 0

        def submit(self, work, *arguments):
            self.submitted += 1
            future = Future()
            future.set_result(work(*arguments))
            return future

    def stop(result):
        raise TimeoutError(result.games)

    executor = Counting()
    with pytest.raises(TimeoutError, match="2"):
        random_duel(games=10**12, executor=executor, progress=stop)
    assert executor.submitted == 32


@pytest.mark.parametrize("workers", [1, 2])
def test_a_players_own_error_comes_with_steps_that_reproduce_it(workers):
    a, b = Raiser(), RandomBot()
    with pytest.raises(KeyError) as first:
        duel(a, b, games=200, workers=workers)
    steps = re.fullmatch(r"To reproduce game \d+: (.*)", first.value.__notes__[0])[1]
    with pytest.raises(KeyError) as again:
        exec(steps, {"a": a, "b": b, "play_game": play_game})
    assert again.value.args == first.value.args


def test_a_cheat_a_dead_worker_and_a_player_that_cannot_travel():
    with pytest.raises(IllegalMoveError, match=r"\(Cheat\) tried to play"):
        duel(Cheat(), RandomBot(), games=4, workers=2)
    with pytest.raises(CribbageError, match="a worker died"):
        duel(Quitter(), RandomBot(), games=4, workers=2)
    locked = RandomBot()
    locked.lock = threading.Lock()
    with pytest.raises(CribbageError, match="cannot be pickled"):
        duel(locked, RandomBot(), games=4, workers=2)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"games": 3}, "even"),
        ({"games": 0}, "at least 2"),
        ({"workers": 0}, "workers"),
        ({"executor": "dask"}, "get_executor"),
        ({"rules": Rules(players=3), "games": 4}, "multiple of 3"),
        ({"scores": (1, 2, 3)}, "2 sides"),
    ],
)
def test_bad_arguments(change, reason):
    with pytest.raises(CribbageError, match=reason):
        random_duel(**change)


@pytest.mark.parametrize("kind", KINDS, ids=KIND_NAMES)
def test_each_game_can_be_played_again_from_its_result(kind):
    rules = Rules(target=40, **kind)
    start, a, b = (30, 5, 12)[: rules.sides], bots.GreedyBot(), First()
    result = arena.duel(a, b, games=6, rules=rules, scores=start)
    assert result == arena.duel(a, b, games=6, rules=rules, scores=start, workers=2)
    assert [game.seat for game in result.by_game] == [*range(rules.sides)] * (6 // rules.sides)
    assert result.wins == sum(game.won for game in result.by_game)
    for seed, seat, won, scores in result.by_game:
        players = [a if rules.side_of(at) == seat else b for at in range(rules.players)]
        opening = [start[side - seat] for side in range(rules.sides)]
        game = play_game(players, rules, seed=seed, scores=opening)
        assert (game.winner == seat, game.scores) == (won, scores)


def test_the_games_go_into_a_frame_and_their_seeds_give_the_same_deals():
    games = arena.duel(bots.GreedyBot(), bots.GreedyBot(), games=8).by_game
    frame = pytest.importorskip("polars").DataFrame(list(games))
    for seed, game in zip(frame["seed"], games, strict=True):
        assert play_game([bots.GreedyBot()] * 2, seed=seed).scores == game.scores


@pytest.mark.slow
def test_the_interval_for_the_lead_covers_the_truth():
    """Two players that are alike have a lead of nothing."""
    duels = [
        duel(RandomBot(), RandomBot(), games=12, seed=seed, rules=Rules(target=61))
        for seed in range(200)
    ]
    missed = sum(not low < 0 < high for low, high in (one.lead_interval for one in duels))
    assert 3 <= missed <= 19
    result = duel(GreedyBot(), RandomBot(), games=20)
    own, other = (sum(astuple(means)) / 2 for means in result.per_deal)
    assert 0 < result.lead_interval[0] < own - other < result.lead_interval[1]
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
