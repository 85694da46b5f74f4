"""Shows progress, and saves each table in one step."""

import os
from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from rich.progress import track

from cribscore.data import Array, path_of

T = TypeVar("T")


def with_progress(steps: Iterable[T], total: int) -> Iterable[T]:
    """A bar on a terminal, and a line for each tenth in a log."""
    if os.isatty(1):
        yield from track(steps, " ", total, transient=True)
        return
    for done, step in enumerate(steps, 1):
        yield step
        if done * 10 // total > (done - 1) * 10 // total:
            print(f"  {done:,} of {total:,}", flush=True)


def save(name: str, arrays: dict[str, Array]) -> int:
    """Replace the file in one step, so that no half of it is ever left. Gives its size."""
    path = path_of(name)
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(".partial")
    try:
        with draft.open("wb") as file:
            np.savez_compressed(file, **arrays)  # type: ignore[arg-type]
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return path.stat().st_size
