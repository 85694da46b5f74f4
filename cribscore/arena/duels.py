"""Plays the pairs of games of a duel, here or through an executor."""

import copy
import pickle
import time
from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import ExitStack, closing
from typing import NamedTuple

from cribscore.arena.results import DuelResult, Tally, count_game, summarise
from cribscore.arena.workers import local_workers
from cribscore.checks import whole_number
from cribscore.errors import CribbageError, quote
from cribscore.game.dealing import derive, seed_text
from cribscore.game.rules import STANDARD_RULES, Rules, require_rules
from cribscore.game.runner import play_game, require_player
from cribscore.game.view import Player

# Tasks are sized to take about this long: short enough for a lively progress bar.
_TASK_SECONDS = 0.25
_MOST_WORKERS = 10_000
_LEAST_EXECUTOR_TASKS = 32


class Contest(NamedTuple):
    a: Player
    b: Player
    rules: Rules
    seed: str


def duel(
    a: Player,
    b: Player,
    *,
    games: int,
    rules: Rules = STANDARD_RULES,
    seed: int | str = 0,
    workers: int = 1,
    executor: Executor | None = None,
    progress: Callable[[DuelResult], object] | None = None,
) -> DuelResult:
    """Play `a` against `b` on duplicate deals: each sequence twice, with the seats swapped.

    A player that has `reset(seed)` gets it called, with an int, before each game. So long as
    players carry nothing else from game to game, a seed gives one result however it is run.

    Args:
        a: The player whose wins are reported.
        b: Its opponent.
        games: An even number.
        rules: For two players, or four with each player partnering itself.
        seed: Fixes the deals and the players' seeds.
        workers: The number of local processes. With an `executor`, how many workers that has.
        executor: Runs the games instead, and is left open.
        progress: Called now and then with the result so far.

    Raises:
        Exception: Whatever a player raised, with a note of the seed that reproduces the game.
        CribbageError: If a player cannot be sent to the workers, or a worker dies.

    Examples:
        >>> result = arena.duel(bots.GreedyBot(), bots.RandomBot(), games=20)
        >>> result.interval[0] > 0.5
        True
    """
    require_player(a, "a")
    require_player(b, "b")
    if require_rules(rules).sides != 2:
        raise CribbageError(f"a duel has two sides, so it cannot have {rules.players} players")
    pairs, odd = divmod(whole_number("games", games, 2), 2)
    if odd:
        raise CribbageError(f"games must be even, since each deal is played twice, not {games}")
    workers = whole_number("workers", workers, 1, _MOST_WORKERS)
    if executor is not None and not isinstance(executor, Executor):
        raise CribbageError(
            f"executor must be a concurrent.futures.Executor, not {quote(executor)}; "
            "for Dask, pass client.get_executor()"
        )
    if progress is not None and not callable(progress):
        raise CribbageError(f"progress must be a function of the result, not {quote(progress)}")
    contest = Contest(a, b, rules, seed_text(seed))

    total: Tally = Counter()
    with ExitStack() as stack:
        if executor is None and workers == 1:
            parts = (play_pairs(contest, range(pair, pair + 1)) for pair in range(pairs))
        else:
            _require_portable(contest, executor)
            in_flight = 2 * workers if executor is None else max(2 * workers, _LEAST_EXECUTOR_TASKS)
            executor = executor or stack.enter_context(local_workers(min(workers, pairs)))
            parts = stack.enter_context(closing(_farm_out(contest, pairs, executor, in_flight)))
        for part in parts:
            total.update(part)
            if progress is not None:
                progress(summarise(total))
    return summarise(total)


def play_pairs(contest: Contest, pairs: range) -> Tally:
    tally: Tally = Counter()
    for pair in pairs:
        wins = sum(_play(contest, pair, side_of_a, tally) for side_of_a in (0, 1))
        tally["pairs by a's wins", wins] += 1
    return tally


def _play(contest: Contest, pair: int, side_of_a: int, tally: Tally) -> bool:
    a, b, rules, duel_seed = contest
    seed = int.from_bytes(derive(duel_seed, "duel", pair, 8))
    names = ["a" if rules.side_of(seat) == side_of_a else "b" for seat in range(rules.players)]
    steps = []
    try:
        for name, player in (("a", a), ("b", b)):
            if hasattr(player, "reset"):
                # Not the deal's seed, which would tell the player every card.
                own_seed = int.from_bytes(derive(str(seed), f"player {name}", side_of_a, 4))
                steps.append(f"{name}.reset({own_seed})")
                player.reset(own_seed)
        game = play_game([a if name == "a" else b for name in names], rules, seed=seed)
    except Exception as error:
        terms = "" if rules == STANDARD_RULES else f", {rules}"
        steps.append(f"play_game([{', '.join(names)}]{terms}, seed={seed})")
        error.add_note(f"To reproduce game {2 * pair + side_of_a + 1}: {'; '.join(steps)}")
        raise
    return count_game(tally, game, side_of_a)


def _timed_task(contest: Contest, pairs: range) -> tuple[Tally, float]:
    """The tally, and the seconds that a pair took."""
    start = time.perf_counter()
    try:
        return play_pairs(contest, pairs), (time.perf_counter() - start) / len(pairs)
    except Exception as error:
        try:
            pickle.loads(pickle.dumps(error))
        except Exception:
            # An error that cannot make the trip back would look like a dead worker.
            stand_in = CribbageError(f"a player raised {type(error).__name__}: {error}")
            for note in getattr(error, "__notes__", ()):
                stand_in.add_note(note)
            raise stand_in from error
        raise


def _farm_out(
    contest: Contest, pairs: int, executor: Executor, in_flight: int
) -> Generator[Tally, None, None]:
    """Keeps a bounded number of tasks with the executor, so memory does not grow with the games."""
    running: set[Future[tuple[Tally, float]]] = set()
    start, size = 0, 1
    try:
        while running or start < pairs:
            while start < pairs and len(running) < in_flight:
                stop = start + max(1, min(size, (pairs - start) // in_flight))
                # Threads would otherwise share one player, and its state.
                running.add(
                    executor.submit(_timed_task, copy.deepcopy(contest), range(start, stop))
                )
                start = stop
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for task in finished:
                tally, seconds = task.result()
                size = int(_TASK_SECONDS / max(seconds, 1e-4))
                yield tally
    except BrokenExecutor as error:
        raise CribbageError(
            "a worker died: a player may have exited or run out of memory, or its class may not "
            "be importable in a new process. workers=1 runs the duel in this one"
        ) from error
    finally:
        for task in running:
            task.cancel()


def _require_portable(contest: Contest, executor: Executor | None) -> None:
    # Other executors have their own means: threads need none, and Dask can send local classes.
    uses_pickle = executor is None or isinstance(executor, ProcessPoolExecutor)
    for player in (contest.a, contest.b):
        try:
            pickle.loads(pickle.dumps(player)) if uses_pickle else copy.deepcopy(player)
        except Exception as error:
            raise CribbageError(
                f"{type(player).__name__} cannot be pickled, so it cannot be sent to workers "
                f"({error}): define it at the top level of a module, or use workers=1"
            ) from error
