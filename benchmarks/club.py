"""The standings of a large league, and the commands on a workbook."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from openpyxl import Workbook, load_workbook

from benchmarks.timing import Figure, fastest
from cribscore import DECK

_PLAYERS = 200


def _command(*words: str | Path) -> Callable[[], object]:
    line = [sys.executable, "-m", "cribscore", *words]
    return partial(subprocess.run, line, capture_output=True, check=True)


def _league(games: int) -> list[tuple[object, ...]]:
    """As `pairings` writes it, with every score filled in."""
    rng, rows = random.Random(0), []
    for number in range(2 * games // _PLAYERS):
        names = [f"Player {seat}" for seat in rng.sample(range(_PLAYERS), _PLAYERS)]
        for table, (first, second) in enumerate(zip(names[::2], names[1::2], strict=True)):
            rows.append((number + 1, table + 1, first, 121, second, rng.randrange(60, 121)))
    return [("round", "table", "player 1", "score 1", "player 2", "score 2"), *rows]


def _save(rows: Sequence[Sequence[object]], path: Path) -> None:
    book = Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(path)


def _copy(source: Path, target: Path) -> None:
    """In openpyxl's quickest modes."""
    book = Workbook(write_only=True)
    tab = book.create_sheet()
    for row in load_workbook(source, read_only=True).worksheets[0].values:
        tab.append(row)
    book.save(target)


def _on_workbooks(folder: Path, rows: int = 20_000) -> Iterator[Figure]:
    rng, source, target = random.Random(0), folder / "in.xlsx", folder / "out.xlsx"
    dealt = (list(map(str, rng.sample(DECK, 5))) for _ in range(rows))
    hands = [(number, " ".join(five[:4]), five[4], "no") for number, five in enumerate(dealt)]
    score = _command("score", "--csv", source, "--output", target, "--force")
    for work, sheet, command, most in (
        ("standings", _league(rows), _command("standings", source), 1),
        ("score --csv", [("number", "hand", "starter", "crib"), *hands], score, 2.5),
    ):
        _save(sheet, source)
        copying, seconds = fastest(partial(_copy, source, target), command, rounds=2)
        detail = f"{rows / seconds:,.0f} rows a second"
        what = f"{work} of a workbook, over a copy by openpyxl"
        yield Figure(what, seconds / copying, detail, at_most=most)


def run(games: int = 100_000) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "league.csv")
        path.write_text("\n".join(",".join(map(str, row)) for row in _league(games)))
        (seconds,) = fastest(_command("standings", path), rounds=3)
        yield Figure("standings of 100,000 games, with its start, s", seconds, at_most=2)
        yield from _on_workbooks(Path(folder))
