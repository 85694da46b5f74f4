"""Tables that are built or read on first use. `cribscore.training` generates the files here."""

# numpy imports these two on its first read, and a fork in the middle of an import would hang.
import encodings.cp437
import functools
import os
import threading
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cribscore.errors import CribbageError

Ints = NDArray[np.integer[Any]]  # Ids, ranks, indexes and points.
Floats = NDArray[np.floating[Any]]  # Chances and means.
Bools = NDArray[np.bool_]
Array = NDArray[Any]  # For code that takes several kinds, or whose kind numpy's types lose.
T = TypeVar("T")


class MissingTableError(CribbageError):
    """It names the table, so that the browser app can fetch that one."""

    def __init__(self, table: str) -> None:
        super().__init__(table)
        self.table = table

    def __str__(self) -> str:
        return f"the table {self.table}.npz is missing: reinstall cribscore"


def lazy_table(build: Callable[[], T]) -> Callable[[], T]:
    """Cache a builder's result. Unlike `functools.cache`, racing threads share one build."""
    lock = threading.Lock()
    built: list[T] = []

    def unlock() -> None:
        # A forked process inherits the lock, but not the thread that would release it.
        nonlocal lock
        lock = threading.Lock()

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=unlock)

    @functools.wraps(build)
    def get() -> T:
        if not built:
            with lock:
                if not built:
                    built.append(build())
        return built[0]

    return get


def read_only(array: Array) -> Array:
    """A view that cannot be written to, nor made writeable again."""
    owner = array if array.base is None else array.copy()
    owner.flags.writeable = False
    return owner.view()


def path_of(name: str) -> Path:
    return Path(__file__).parent / f"{name}.npz"


def load(name: str, *only: str) -> dict[str, Array]:
    """The arrays of one shipped file, or `only` some."""
    try:
        with path_of(name).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return {part: arrays[part] for part in only or arrays}
    except MemoryError:
        raise
    except FileNotFoundError:
        raise MissingTableError(name) from None
    except Exception as error:  # A damaged archive can fail in zipfile, zlib or numpy.
        raise CribbageError(f"the table {name}.npz is damaged: reinstall cribscore") from error
