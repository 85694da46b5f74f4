"""Regenerates the shipped tables: `python -m cribscore.training [TABLE ...]`."""

import argparse
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context

from cribscore.arena import usable_cores
from cribscore.data import Array
from cribscore.discard.opponent_model import table_name
from cribscore.training import cribs, keep_priors, keeps, opponent, other_games, self_play, winning
from cribscore.training.files import save

# Each is made from those before it.
TABLES = (
    "opponent",
    "cribs",
    "pegging",
    "keep_priors",
    "keeps",
    "deals",
    "finishes",
    "winning",
    "games",
)


def generate(name: str, pool: Executor) -> dict[str, Array] | None:
    """A table's arrays. The finishes and the games save themselves, one by one."""
    for module in (opponent, cribs, keep_priors, keeps, winning):
        if module.__name__.endswith(f".{name}"):
            return dict(module.generate())
    if name == "games":
        kinds = other_games.KINDS
        for rules, arrays in zip(kinds, pool.map(other_games.generate, kinds), strict=True):
            print(f"  {table_name(rules)}: {save(table_name(rules), arrays):,} bytes", flush=True)
        return None
    if name == "deals":
        return self_play.generate(pool)
    # Imported here, so that the other tables can be made without numba.
    from cribscore.training import finishes, pegging

    if name == "finishes":
        for line in finishes.generate(pool):
            print(f"  {line}", flush=True)
        return None
    return pegging.generate()


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m cribscore.training",
        description="Regenerate the shipped tables, in place. A finish that has a file is left "
        "alone, so a run resumes; delete data/finishes to solve them all again.",
        epilog="example: python -m cribscore.training keeps winning",
    )
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)} (default: all)")
    wanted = parser.parse_args().tables or TABLES
    for name in wanted:
        if name not in TABLES:
            parser.error(f"there is no table {name!r}")
    with ProcessPoolExecutor(usable_cores(), mp_context=get_context("spawn")) as pool:
        for name in (name for name in TABLES if name in wanted):
            print(f"{name}:", flush=True)
            start = time.monotonic()
            if arrays := generate(name, pool):
                print(f"  {save(name, arrays):,} bytes")
            print(f"  {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
