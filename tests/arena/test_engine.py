"""Programs as players: the same games as in Python, plain errors, and no process left."""

import multiprocessing
import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cribscore import CribbageError, Rules, arena, bots, play_game
from cribscore.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")


class Lowest:
    def discard(self, view):
        return sorted(view.legal, key=str)[: view.rules.cards_discarded]

    def play(self, view):
        return min(view.legal, key=str)


def command(folder, *fault):
    return [sys.executable, str(Path(__file__).with_name("engine.py")), str(folder), *fault]


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def left_running(folder):
    for _ in range(50):  # A killed process takes a moment to go.
        if not (left := [path.name for path in folder.iterdir() if is_running(path.name)]):
            break
        time.sleep(0.05)
    return left


@pytest.mark.parametrize("rules", [Rules(), Rules(players=3), Rules(players=4, counting="muggins")])
@pytest.mark.parametrize("workers", [1, 2])
def test_a_duel_is_the_same_as_in_python(tmp_path, rules, workers):
    terms = {"games": 12, "rules": rules, "seed": 5}
    with arena.Engine(command(tmp_path)) as engine:
        result = arena.duel(engine, bots.RandomBot(), workers=workers, **terms)
    assert result == arena.duel(Lowest(), bots.RandomBot(), **terms)
    assert 1 <= len(list(tmp_path.iterdir())) <= workers
    assert not left_running(tmp_path)


def test_threads_have_a_program_each(tmp_path):
    with arena.Engine(command(tmp_path)) as engine, ThreadPoolExecutor(2) as pool:
        result = arena.duel(engine, bots.RandomBot(), games=12, executor=pool)
        assert engine.name == "Lowest"
    assert result == arena.duel(Lowest(), bots.RandomBot(), games=12)
    assert not left_running(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("workers", [0, 2])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("hangs", "gave no answer in 2 s"),
        ("dies", "died with status 3"),
        ("babbles", "'thinking...', which is not a JSON object"),
        ("floods", "over the limit of 1 MB"),
        ("cheats", "made an illegal move"),
        ("shrugs", 'with no "cards"'),
    ],
)
def test_a_fault_is_named_with_the_seed(tmp_path, fault, cause, workers):
    engine = arena.Engine(command(tmp_path, fault), timeout=2 if fault == "hangs" else 30)

    def play():
        if workers:
            arena.duel(engine, bots.RandomBot(), games=8, workers=workers)
        play_game([engine, bots.RandomBot()], seed=77)

    with pytest.raises(CribbageError, match=cause) as caught:
        play()
    (note,) = caught.value.__notes__
    assert ("seed=" if workers else "seed is '77'") in note
    assert not left_running(tmp_path)


def test_a_terminated_worker_takes_its_program_with_it(tmp_path):
    def terminate_a_worker():
        while len(list(tmp_path.iterdir())) < 4:  # Two engines, each with a child.
            time.sleep(0.05)
        multiprocessing.active_children()[0].terminate()

    threading.Thread(target=terminate_a_worker, daemon=True).start()
    engine = arena.Engine(command(tmp_path, "hangs"), timeout=30)
    with pytest.raises(CribbageError, match=r"died"):
        arena.duel(engine, bots.RandomBot(), games=8, workers=2)
    assert not left_running(tmp_path)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_program_that_will_not_end_is_killed(tmp_path, workers):
    with arena.Engine(command(tmp_path, "lingers")) as engine:
        arena.duel(engine, bots.RandomBot(), games=4, workers=workers)
    assert not left_running(tmp_path)


def test_on_the_command(tmp_path, capsys):
    player = f"exec:{shlex.join(command(tmp_path))}"
    assert main(["duel", player, "random", "--games", "4", "--workers", "1"]) == 0
    assert str(arena.duel(Lowest(), bots.RandomBot(), games=4)) in capsys.readouterr().out
    assert not left_running(tmp_path)
    for wrong, cause in (("exec:no-such-bot", "will not start"), ("exec:a 'b", "quotes closed")):
        assert main(["duel", wrong, "random", "--workers", "1"]) == 2
        assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("given", "timeout"), [("node bot.js", 1), ([], 1), ([3], 1), (["a"], 0), (["a"], "1")]
)
def test_bad_arguments(given, timeout):
    with pytest.raises(CribbageError, match="must be"):
        arena.Engine(given, timeout=timeout)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("caller", ["command", "library"])
def test_no_program_outlives_a_duel_that_is_signalled(tmp_path, caller, workers, stop):
    engine = command(tmp_path, "hangs")
    script = f"arena.duel(arena.Engine({engine}), bots.RandomBot(), games=8, workers={workers})"
    arguments = {
        "command": ["-m", "cribscore", "duel", f"exec:{shlex.join(engine)}", "random", "--workers"],
        "library": ["-c", f"from cribscore import arena, bots; {script}"],
    }[caller]
    duel = subprocess.Popen([sys.executable, *arguments, str(workers)], start_new_session=True)
    while len(list(tmp_path.iterdir())) < 2 * workers:
        assert duel.poll() is None
        time.sleep(0.05)
    # A terminal that closes signals the whole group.
    (os.killpg if stop == signal.SIGHUP else os.kill)(duel.pid, stop)
    assert duel.wait(30) in (-stop, 128 + stop)
    assert not left_running(tmp_path)
