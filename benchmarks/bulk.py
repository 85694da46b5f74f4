"""Discards and parts on arrays, against loops over the one-hand calls, and the CSV commands."""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.timing import PEAK_KILOBYTES, Figure, duration, fastest
from cribscore import DECK, analyze_discards, batch, explain_hand

_HANDS, _LOOPED = 1_000_000, 1_000
# The seconds that the command takes, and its peak memory.
_COMMAND = f"""
import sys, time
start = time.perf_counter()
from cribscore.cli import main
assert main(sys.argv[1:]) == 0
print(time.perf_counter() - start, {PEAK_KILOBYTES})
"""


def _times_a_loop(name: str, in_bulk, in_a_loop) -> Figure:
    ours, loop = fastest(in_bulk, in_a_loop, rounds=3)
    ours, loop = ours / _HANDS, loop / _LOOPED
    return Figure(
        f"{name}, times a loop", loop / ours, f"{duration(ours)} against {duration(loop)}", 200
    )


def on_arrays(ids: np.ndarray) -> Iterator[Figure]:
    hands = [[DECK[id] for id in row] for row in ids[:_LOOPED]]
    yield _times_a_loop(
        "best_discards",
        lambda: batch.best_discards(ids, own_crib=True),
        lambda: [analyze_discards(hand, own_crib=True) for hand in hands],
    )
    tracemalloc.start()
    output = sum(part.nbytes for part in batch.best_discards(ids, own_crib=True).values())
    extra = tracemalloc.get_traced_memory()[1] - output
    tracemalloc.stop()
    yield Figure("  its working memory, MB", extra / 1e6, at_most=100)
    yield _times_a_loop(
        "score_parts",
        lambda: batch.score_parts(ids[:, :4], ids[:, 4]),
        lambda: [explain_hand(hand[:4], hand[4]) for hand in hands],
    )


def on_files(ids: np.ndarray, rows: int = 20_000) -> Iterator[Figure]:
    for command, cards in ((["score"], 5), (["discard", "--dealer"], 6)):
        found = []
        with tempfile.TemporaryDirectory() as folder:
            for size in (rows, 10 * rows):
                lines = map(" ".join, batch.card_text(ids[:size, :cards]).tolist())
                Path(folder, "in.csv").write_text("\n".join(["hand", *lines]))
                files = ["--csv", f"{folder}/in.csv", "--output", f"{folder}/out.csv"]
                printed = subprocess.check_output(
                    [sys.executable, "-c", _COMMAND, *command, *files]
                )
                found.append(np.array(printed.split(), float))
        seconds, memory = found[1] / found[0]
        detail = f"{10 * rows / found[1][0]:,.0f} rows a second"
        yield Figure(f"{command[0]} --csv, ten times the rows: time", seconds, detail, at_most=12)
        yield Figure("  memory", memory, f"{found[1][1] / 1000:.0f} MB", at_most=1.1)


def run() -> Iterator[Figure]:
    packs = np.tile(np.arange(len(DECK), dtype=np.int8), (_HANDS, 1))
    ids = np.random.default_rng(0).permuted(packs, axis=1)[:, :6].copy()
    yield from on_arrays(ids)
    if sys.platform == "linux":
        yield from on_files(ids)
