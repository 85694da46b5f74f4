"""A pool of local processes that can be stopped at once, and never outlives its owner."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any

from cribscore.arena.programs import STOP_SIGNALS, kill_programs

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
