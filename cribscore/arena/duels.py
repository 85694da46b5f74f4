"""Plays the rounds of a duel, each one sequence of deals, here or through an executor."""

import copy
import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager, nullcontext
from itertools import product
from typing import NamedTuple, SupportsInt

from cribscore.arena.processes import (
    LONGEST_WAIT,
    die_with_programs,
    local_workers,
    on_stop_signals,
)
from cribscore.arena.results import DuelResult, Tally
from cribscore.arguments import whole_number
from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.game import (
    STANDARD_RULES,
    Game,
    Player,
    Rules,
    derive,
    play_out,
    read_starting_scores,
    require_player,
    require_rules,
    seed_text,
)

# Tasks are sized to take about this long: short enough for a lively progress bar.
_TASK_SECONDS = 0.25
_REPRODUCE = "To reproduce game"
_GROWTH = 1.01
_MOST_WORKERS = 10_000
_LEAST_EXECUTOR_TASKS = 32


# A tally and the seconds that a round took, or the one error that a future cannot carry.
_Done = tuple[Tally, float] | StopIteration


class Contest(NamedTuple):
    a: Player
    b: Player
    rules: Rules
    seed: str
    scores: tuple[int, ...] | None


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
    scores: Iterable[SupportsInt] | None = None,
) -> DuelResult:
    """Play `a` against `b` on duplicate deals: each sequence twice, with the seats swapped.

    With more sides each sequence is played once for each, with `a` in each seat and `b` in the
    rest. A player that has `reset(seed)` gets it called, with an int, before each game. So long as
    players carry nothing else from game to game, a seed gives one result however it is run.

    Args:
        a: The player whose wins are reported.
        b: The player that `a` plays against.
        games: How many games to play. It must be a multiple of the number of sides.
        rules: The terms of each game. With partners, each player partners itself.
        seed: Fixes the deals and the players' seeds.
        workers: The number of local processes. With an `executor`, the number of its workers.
        executor: Runs the games in place of local processes. It is left open.
        progress: Called now and then with the result so far.
        scores: The scores that each game starts from: `a`'s first, and then going to its left.

    Returns:
        The wins, the points a deal and their intervals, from `a`'s side.

    Raises:
        Exception: Whatever a player raised, with a note of the seed that reproduces the game.
        CribbageError: If a player cannot be sent to the workers, calls `sys.exit`, or a worker
            dies.

    See Also:
        `DuelResult` explains the figures, `Engine` plays a bot in another language, and `play_game`
        plays one game.

    Examples:
        >>> result = arena.duel(bots.GreedyBot(), bots.RandomBot(), games=20)
        >>> result.interval[0] > 0.5
        True
    """
    require_player(a, "a")
    require_player(b, "b")
    sides = require_rules(rules).sides
    rounds, left_over = divmod(whole_number("games", games, sides), sides)
    if left_over:
        wanted, times = (
            ("even", "twice") if sides == 2 else (f"a multiple of {sides}", f"{sides} times")
        )
        problem = f" must be {wanted}, since each deal is played {times}, not {games}"
        raise CribbageError(Message(Argument("games"), problem))
    workers = whole_number("workers", workers, 1, _MOST_WORKERS)
    if executor is not None and not isinstance(executor, Executor):
        raise CribbageError(
            f"executor must be a concurrent.futures.Executor, not {quote(executor)}; "
            "for Dask, pass client.get_executor()"
        )
    if progress is not None and not callable(progress):
        raise CribbageError(f"progress must be a function of the result, not {quote(progress)}")
    start = None if scores is None else read_starting_scores(rules, scores)
    contest = Contest(a, b, rules, seed_text(seed), start)

    total, reported = Tally(rules.sides), 0

    def add(part: Tally) -> None:
        nonlocal reported
        total.add(part)
        # A result takes longer to make as it grows, so they are made further and further apart.
        if progress is not None and total.rounds >= min(_GROWTH * reported, rounds):
            reported = total.rounds
            progress(total.result())

    # No generator stands between a player and the caller, since it would eat a StopIteration.
    if executor is None and workers == 1:
        with on_stop_signals(die_with_programs):
            for number in range(rounds):
                add(play_rounds(contest, range(number, number + 1)))
        return total.result()
    _require_portable(contest, executor)
    in_flight = 2 * workers if executor is None else max(2 * workers, _LEAST_EXECUTOR_TASKS)
    pooled = nullcontext(executor) if executor else local_workers(min(workers, rounds))
    with pooled as pool, on_stop_signals(die_with_programs):
        _farm_out(contest, rounds, pool, in_flight, add)
    return total.result()


def play_rounds(contest: Contest, rounds: range) -> Tally:
    tally = Tally(contest.rules.sides)
    for number, side in product(rounds, range(contest.rules.sides)):
        _play(contest, number, side, tally)
    return tally


def _play(contest: Contest, number: int, side_of_a: int, tally: Tally) -> None:
    a, b, rules, duel_seed, from_a = contest
    scores = from_a and (*from_a[-side_of_a:], *from_a[:-side_of_a])
    seed = str(int.from_bytes(derive(duel_seed, "duel", number, 8)))
    names = ["a" if rules.side_of(seat) == side_of_a else "b" for seat in range(rules.players)]
    steps = []
    try:
        for name, player in (("a", a), ("b", b)):
            if hasattr(player, "reset"):
                # Not the deal's seed, which would tell the player every card.
                own_seed = int.from_bytes(derive(seed, f"player {name}", side_of_a, 4))
                steps.append(f"{name}.reset({own_seed})")
                player.reset(own_seed)
        game = Game(rules, seed=seed, scores=scores)
        play_out(game, [a if name == "a" else b for name in names])
    except (Exception, SystemExit) as error:
        terms = "" if rules == STANDARD_RULES else f", {rules}"
        terms += f", scores={scores}" if scores else ""
        steps.append(f"play_game([{', '.join(names)}]{terms}, seed={seed})")
        is_exit = isinstance(error, SystemExit)
        fault = CribbageError(f"a player called sys.exit({error})") if is_exit else error
        fault.add_note(f"{_REPRODUCE} {rules.sides * number + side_of_a + 1}: {'; '.join(steps)}")
        if is_exit:
            raise fault from error
        raise
    tally.count(number, seed, game, side_of_a)


def _timed_task(contest: Contest, rounds: range) -> _Done:
    start = time.perf_counter()
    try:
        return play_rounds(contest, rounds), (time.perf_counter() - start) / len(rounds)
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
    contest: Contest, rounds: int, executor: Executor, in_flight: int, add: Callable[[Tally], None]
) -> None:
    """Keeps a bounded number of tasks with the executor, however many games there are."""
    running: set[Future[_Done]] = set()
    start, size = 0, 1
    try:
        while running or start < rounds:
            while start < rounds and len(running) < in_flight:
                stop = start + max(1, min(size, (rounds - start) // in_flight))
                # Threads would otherwise share one player, and its state.
                with _workers_blamed():
                    task = executor.submit(_timed_task, copy.deepcopy(contest), range(start, stop))
                running.add(task)
                start = stop
            finished, running = wait(running, LONGEST_WAIT, FIRST_COMPLETED)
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
