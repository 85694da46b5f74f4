"""Tables that are built or read on first use. `cribscore.training` generates the files here."""

import functools
import threading
from collections.abc import Callable
from importlib import resources
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
T = TypeVar("T")


def lazy_table(build: Callable[[], T]) -> Callable[[], T]:
    """Cache a builder's result. Unlike `functools.cache`, racing threads share one build."""
    lock = threading.Lock()
    built: list[T] = []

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


def load(name: str) -> dict[str, Array]:
    """The arrays of one shipped file."""
    path = resources.files(__name__) / f"{name}.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        return dict(arrays)
