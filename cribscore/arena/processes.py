"""Other processes, which never outlive this one: engines' programs, and a pool of workers."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from multiprocessing.util import Finalize
from queue import Empty, SimpleQueue
from typing import Any
from weakref import WeakSet

from cribscore.errors import CribbageError

_LONGEST_LINE = 1_000_000
_SECONDS_TO_END = 1.0
LONGEST_WAIT = 0.25  # In seconds. On Windows, Ctrl-C is noticed only between waits.
_STARTED: "WeakSet[Program]" = WeakSet()
_STARTING = threading.RLock()
STOP_SIGNALS = [signal.SIGTERM, *([] if sys.platform == "win32" else [signal.SIGHUP])]


class Program:
    """An error's message says what it did, as in "will not start"."""

    def __init__(self, command: Sequence[str]) -> None:
        with _STARTING:
            self._start(command)
            _STARTED.add(self)
        # Either half of an exchange can block for ever, so a thread makes it.
        threading.Thread(target=self._converse, daemon=True).start()

    def _start(self, command: Sequence[str]) -> None:
        try:
            # In a session of its own, it can be killed with all that it has started.
            self._process = subprocess.Popen(
                [_found(command[0]), *command[1:]],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            reason = "no such program" if isinstance(error, FileNotFoundError) else error
            raise CribbageError(f"will not start: {reason}") from None
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # Unlike atexit, this runs at the end of a worker too, and never in a fork.
        self._finalizer = Finalize(None, _end, (self._process, self._questions), exitpriority=0)
        self._owner = os.getpid()

    def exchange(self, question: bytes, timeout: float) -> bytes:
        self._questions.put(question)
        answer, deadline = None, time.monotonic() + timeout
        while answer is None:
            if (left := deadline - time.monotonic()) <= 0:
                raise CribbageError(f"gave no answer in {timeout:g} s")
            with suppress(Empty):
                answer = self._answers.get(timeout=min(left, LONGEST_WAIT))
        if len(answer.rstrip(b"\r\n")) > _LONGEST_LINE:
            raise CribbageError("sent a line over the limit of 1 MB")
        if not answer:
            with suppress(subprocess.TimeoutExpired):
                raise CribbageError(f"died with status {self._process.wait(_SECONDS_TO_END)}")
            raise CribbageError("closed its output")
        return answer

    def close(self) -> None:
        """Close its input, and kill it if it does not take the hint."""
        self._finalizer()

    def kill(self) -> None:
        _kill(self._process)
        self.close()

    def _converse(self) -> None:
        ours, theirs = self._process.stdin, self._process.stdout
        assert ours is not None
        assert theirs is not None
        with suppress(OSError), theirs, ours:
            while (question := self._questions.get()) is not None:
                with suppress(OSError):  # It has gone, which its output will show.
                    ours.write(question + b"\n")
                    ours.flush()
                self._answers.put(theirs.readline(_LONGEST_LINE + 2))


def _found(program: str) -> str:
    """Windows does not find a script such as npx.cmd by its name alone."""
    return shutil.which(program) or program


def kill_programs() -> None:
    """For a process that is about to leave without tidying up. It can start no more."""
    _STARTING.acquire()
    for program in list(_STARTED):
        if program._owner == os.getpid() and program._finalizer.still_active():
            _signal_to_die(program._process)


def die_with_programs(number: int, frame: object) -> None:
    """Handles a signal as Python would have, but for taking the programs along."""
    kill_programs()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


@contextmanager
def on_stop_signals(handler: Callable[[int, object], None]) -> Iterator[None]:
    """Only for those that would kill the process outright, and where Python allows it."""
    is_main = threading.current_thread() is threading.main_thread()
    fatal = [stop for stop in STOP_SIGNALS if is_main and signal.getsignal(stop) == signal.SIG_DFL]
    for stop in fatal:
        signal.signal(stop, handler)
    try:
        yield
    finally:
        for stop in fatal:
            signal.signal(stop, signal.SIG_DFL)


def _end(process: "subprocess.Popen[bytes]", questions: "SimpleQueue[bytes | None]") -> None:
    questions.put(None)
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_END)
    _kill(process)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    _signal_to_die(process)
    process.wait()


def _signal_to_die(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            if process.poll() is None:  # Once it has gone, its number may be another's.
                tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(tree, capture_output=True, check=False)
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()


# Windows cannot wait on more processes than this.
_MOST_ON_WINDOWS = 61


def usable_cores() -> int:
    """How many workers can run at once, given the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return most_workers(cores or 1)


def most_workers(wanted: int) -> int:
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


@contextmanager
def local_workers(workers: int) -> Iterator[Executor]:
    listen, stop = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(most_workers(workers), initializer=_watch, initargs=(listen,))
    with listen, stop, pool:
        try:
            yield pool
        except BaseException:
            # An orderly shutdown would wait for running games, however slow the players.
            stop.send_bytes(b"stop")
            raise


def _watch(listen: Any) -> None:
    # Ctrl-C reaches the whole process group. It is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # When one worker leaves, the pool terminates the rest, which must still kill their programs.
    terminated, terminate = multiprocessing.Pipe(duplex=False)
    for stop in STOP_SIGNALS:
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda *_: terminate.send_bytes(b"stop"))
    parent = multiprocessing.parent_process()
    alarms = [listen, terminated] if parent is None else [listen, terminated, parent.sentinel]

    def leave_when_told() -> None:
        wait(alarms)
        kill_programs()
        os._exit(1)

    threading.Thread(target=leave_when_told, daemon=True).start()
