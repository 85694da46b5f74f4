"""Regenerates the shipped tables: `python -m cribscore.training [TABLE ...]`."""

import argparse
import os
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import numpy as np
from rich.progress import track

from cribscore import data
from cribscore.data import Array
from cribscore.scoring.ranks import rank_sets
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.discards import KeepOutcomes
from cribscore.strategy.hands import DEALER, PONE
from cribscore.strategy.policy import Policy
from cribscore.training import habits, keeps, opponent, winning
from cribscore.training.preferences import keep_preferences
from cribscore.training.tree import build_tree

ITERATIONS = 40
SELF_PLAY_DEALS = 40_000
T = TypeVar("T")


def solve_pegging() -> dict[str, Array]:
    # Imported here, so that the other tables can be made without numba.
    from cribscore.training.packing import as_strategy, pack
    from cribscore.training.solver import PeggingGame, Solver

    game = PeggingGame(build_tree(), keep_preferences())
    solver = Solver(game)
    for _ in with_progress(range(ITERATIONS), ITERATIONS):
        solver.iterate()
    arrays = pack(solver)
    for name, strategy in (("solved", solver.strategy), ("shipped", as_strategy(Policy(arrays)))):
        bounds = game.bounds(strategy)
        print(
            f"  {name}: the dealer nets {bounds.value:.4f} a deal; {bounds.against_best_pone:.4f} "
            f"and {bounds.for_best_dealer:.4f} with best responses; "
            f"exploitable by {bounds.exploitability:.4f}"
        )
        arrays[f"{name}_bounds"] = np.array(bounds)
    return arrays


def play_out_keeps() -> dict[str, Array]:
    count = len(rank_sets(HAND_SIZE))
    entries = [(seat, keep) for seat in (PONE, DEALER) for keep in range(count)]
    found = [keeps.outcomes_of(*entry) for entry in with_progress(entries, len(entries))]
    return {
        name: np.reshape(column, (2, count, *column[0].shape))
        for name, column in zip(KeepOutcomes._fields, zip(*found, strict=True), strict=True)
    }


def play_for_the_board() -> dict[str, Array]:
    series = range(SELF_PLAY_DEALS // winning.DEALS_PER_SERIES)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        played = list(with_progress(pool.map(winning.self_play, series, chunksize=10), len(series)))
    counts = winning.count_deals(np.concatenate(played))
    return {"dealer_wins": winning.solve_board(**counts), "first_series": played[0], **counts}


def with_progress(steps: Iterable[T], total: int) -> Iterable[T]:
    """A bar on a terminal, and a line for each tenth in a log."""
    if os.isatty(1):
        yield from track(steps, " ", total, transient=True)
        return
    for done, step in enumerate(steps, 1):
        yield step
        if done * 10 // total > (done - 1) * 10 // total:
            print(f"  {done:,} of {total:,}", flush=True)


# Each is made from those before it.
TABLES: dict[str, Callable[[], dict[str, Array]]] = {
    "opponent": opponent.generate,
    "pegging": solve_pegging,
    "keeps": play_out_keeps,
    "habits": habits.generate,
    "winning": play_for_the_board,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m cribscore.training",
        description="Regenerate the shipped tables, in place.",
        epilog="example: python -m cribscore.training keeps winning",
    )
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)} (default: all)")
    wanted = parser.parse_args().tables or TABLES
    for name in wanted:
        if name not in TABLES:
            parser.error(f"there is no table {name!r}")
    for name in (name for name in TABLES if name in wanted):
        print(f"{name}:", flush=True)
        start = time.monotonic()
        arrays = TABLES[name]()
        path = Path(data.__file__).with_name(f"{name}.npz")
        partial = path.with_suffix(".partial.npz")
        np.savez_compressed(partial, **arrays)  # type: ignore[arg-type]
        partial.replace(path)
        print(f"  {path.name}: {path.stat().st_size:,} bytes, in {time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()
