"""Shows how far a generator has got."""

import os
from collections.abc import Iterable
from typing import TypeVar

from rich.progress import track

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
