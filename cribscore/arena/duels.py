"""Plays the pairs of games of a duel, here or through an executor."""

import copy
import pickle
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from cribscore.arena.results import DuelResult, Tally, count_game, summarise
from cribscore.arena.workers import local_workers
from cribscore.arguments import whole_number
from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.game import (
    STANDARD_RULES,
    Player,
    Rules,
    derive,
    play_game,
    require_player,
    require_rules,
    seed_text,
)

# Tasks are sized to take about this long: short enough for a lively progress bar.
_TASK_SECONDS = 0.25
_REPRODUCE = "To reproduce game"
_MOST_WORKERS = 10_000
_LEAST_EXECUTOR_TASKS = 32


# A tally and the seconds that a pair took, or the one error that a future cannot carry.
_Done = tuple[Tally, float] | StopIteration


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
        CribbageError: If a player cannot be sent to the workers, calls `sys.exit`, or a worker
            dies.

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
        raise CribbageError(
            Message(
                Argument("games"), f" must be even, since each deal is played twice, not {games}"
            )
        )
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

    def add(part: Tally) -> None:
        total.update(part)
        if progress is not None:
            progress(summarise(total))

    # No generator stands between a player and the caller, since it would eat a StopIteration.
    if executor is None and workers == 1:
        for pair in range(pairs):
            add(play_pairs(contest, range(pair, pair + 1)))
        return summarise(total)
    _require_portable(contest, executor)
    in_flight = 2 * workers if executor is None else max(2 * workers, _LEAST_EXECUTOR_TASKS)
    with nullcontext(executor) if executor else local_workers(min(workers, pairs)) as pool:
        _farm_out(contest, pairs, pool, in_flight, add)
    return summarise(total)


def play_pairs(contest: Contest, pairs: range) -> Tally:
    tally: Tally = Counter()
    for pair in pairs:
        wins = _play(contest, pair, 0, tally) + _play(contest, pair, 1, tally)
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
    except (Exception, SystemExit) as error:
        terms = "" if rules == STANDARD_RULES else f", {rules}"
        steps.append(f"play_game([{', '.join(names)}]{terms}, seed={seed})")
        is_exit = isinstance(error, SystemExit)
        fault = CribbageError(f"a player called sys.exit({error})") if is_exit else error
        fault.add_note(f"{_REPRODUCE} {2 * pair + side_of_a + 1}: {'; '.join(steps)}")
        if is_exit:
            raise fault from error
        raise
    return count_game(tally, game, side_of_a)


def _timed_task(contest: Contest, pairs: range) -> _Done:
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
        if isinstance(error, StopIteration):
            return error
        raise


def _farm_out(
    contest: Contest, pairs: int, executor: Executor, in_flight: int, add: Callable[[Tally], None]
) -> None:
    """Keeps a bounded number of tasks with the executor, so memory does not grow with the games."""
    running: set[Future[_Done]] = set()
    start, size = 0, 1
    try:
        while running or start < pairs:
            while start < pairs and len(running) < in_flight:
                stop = start + max(1, min(size, (pairs - start) // in_flight))
                # Threads would otherwise share one player, and its state.
                with _workers_blamed():
                    task = executor.submit(_timed_task, copy.deepcopy(contest), range(start, stop))
                running.add(task)
                start = stop
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for task in finished:
                with _workers_blamed():
                    done = task.result()
                if isinstance(done, StopIteration):
                    raise done
                size = int(_TASK_SECONDS / max(done[1], 1e-4))
                add(done[0])
    finally:
        for task in running:
            task.cancel()


@contextmanager
def _workers_blamed() -> Iterator[None]:
    """An error without a player's note is the executor's, and each kind of those has its own."""
    try:
        yield
    except Exception as error:
        if any(note.startswith(_REPRODUCE) for note in getattr(error, "__notes__", ())):
            raise
        cause = (
            f"a worker died ({type(error).__name__}): a player may have exited or run out of "
            "memory, or its class may not be importable in a new process. "
        )
        remedy = Message(Argument("workers", 1), " runs the duel in this one")
        raise CribbageError(Message(cause, remedy)) from error


def _require_portable(contest: Contest, executor: Executor | None) -> None:
    # Other executors have their own means: threads need none, and Dask can send local classes.
    uses_pickle = executor is None or isinstance(executor, ProcessPoolExecutor)
    for player in (contest.a, contest.b):
        try:
            pickle.loads(pickle.dumps(player)) if uses_pickle else copy.deepcopy(player)
        except Exception as error:
            cause = (
                f"{type(player).__name__} cannot be pickled, so it cannot be sent to workers "
                f"({error}): define it at the top level of a module, or use "
            )
            raise CribbageError(Message(cause, Argument("workers", 1))) from error
