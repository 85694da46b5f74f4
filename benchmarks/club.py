"""The standings of a large league, from a sheet."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Figure, fastest


def run(games: int = 100_000) -> Iterator[Figure]:
    rng = random.Random(0)
    pairs = (rng.sample(range(200), 2) for _ in range(games))
    rows = [f"Player {a},121,Player {b},{rng.randrange(60, 121)}" for a, b in pairs]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "league.csv")
        path.write_text("\n".join(["player 1,score 1,player 2,score 2", *rows]))
        line = [sys.executable, "-m", "cribscore", "standings", path]
        (seconds,) = fastest(
            partial(subprocess.run, line, capture_output=True, check=True), rounds=3
        )
    yield Figure("standings of 100,000 games, with its start, s", seconds, at_most=2)
