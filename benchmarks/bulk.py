"""Discards and parts on arrays, against loops over the one-hand calls, and the CSV commands."""

import csv
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.timing import PEAK_KILOBYTES, Figure, duration, fastest
from cribscore import DECK, analyze_discards, batch, explain_hand

_HANDS, _LOOPED = 1_000_000, 1_000
# Runs the command, and prints its peak memory.
_COMMAND = f"""
import sys
from cribscore.cli import main
assert main(sys.argv[1:]) == 0
print({PEAK_KILOBYTES})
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
    finding, grading = fastest(
        lambda: batch.best_discards(ids, own_crib=True),
        lambda: batch.best_discards(ids, own_crib=True, discards=ids[:, :2]),
        rounds=3,
    )
    yield Figure("  with discards, over without", grading / finding, at_most=1.5)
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


def _copy(source: Path, target: Path) -> None:
    with source.open(newline="") as rows, target.open("w", newline="") as copy:
        csv.writer(copy).writerows(csv.reader(rows))


def on_files(ids: np.ndarray, rows: int = 500_000) -> Iterator[Figure]:
    """Each command, with its start, against copying the same file with the csv module."""
    cards = batch.card_text(ids[:rows]).tolist()
    hands = (f"{n},{' '.join(six[:4])},{six[4]},no" for n, six in enumerate(cards))
    throws = (f"{n},{' '.join(six)},{n % 2},{' '.join(six[:2])}" for n, six in enumerate(cards))
    for command, lines, most in (
        ("score", ["number,hand,starter,crib", *hands], 5),
        ("discard", ["number,hand,dealer,throw", *throws], 12),
    ):
        with tempfile.TemporaryDirectory() as folder:
            source, target = Path(folder, "in.csv"), Path(folder, "out.csv")
            source.write_text("\n".join(lines))
            line = [sys.executable, "-c", _COMMAND, command, "--csv", source]
            line += ["--output", target, "--force"]
            run = partial(subprocess.run, line, capture_output=True, check=True)
            copying, seconds = fastest(partial(_copy, source, target), run, rounds=4)
            kilobytes = int(run().stdout)
        detail = f"{rows / seconds:,.0f} rows a second"
        yield Figure(
            f"{command} --csv, over a copy by csv", seconds / copying, detail, at_most=most
        )
        yield Figure("  its memory, MB", kilobytes / 1000, at_most=150)


def run() -> Iterator[Figure]:
    packs = np.tile(np.arange(len(DECK), dtype=np.int8), (_HANDS, 1))
    ids = np.random.default_rng(0).permuted(packs, axis=1)[:, :6].copy()
    yield from on_arrays(ids)
    if sys.platform == "linux":
        yield from on_files(ids)
