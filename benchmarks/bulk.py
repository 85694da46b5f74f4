"""Discards and parts on arrays, against loops over the one-hand calls, and the CSV commands."""

import csv
import io
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.scoring import SAMPLE, peer_shows, speedup
from benchmarks.timing import PEAK_KILOBYTES, Figure, duration, fastest
from cribscore import DECK, analyze_discards, batch, explain_hand, strategy
from cribscore.cli import main

_HANDS, _LOOPED = 1_000_000, 1_000
_SPELT = 100_000
_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
# How to write a card such as "TH", and what goes between two.
_SPELLINGS: dict[str, tuple[Callable[[str], str], str]] = {
    "plain text": (str, " "),
    "commas": (lambda card: card.replace("T", "10"), ", "),
    "dashes": (str.lower, "-"),
    "no gaps": (str, ""),
    "symbols": (lambda card: card.replace("T", "10").translate(_SYMBOLS), " "),
    "suit first": (lambda card: card[::-1], " "),
    "bare ranks": (lambda card: card[0].replace("T", "10"), "-"),
}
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


def _written(ids: np.ndarray, spelling: str) -> list[str]:
    spell, gap = _SPELLINGS[spelling]
    return list(map(gap.join, np.array([spell(str(card)) for card in DECK])[ids].tolist()))


def _slowest_over_plain(name: str, works: dict[str, Callable[[], object]]) -> Figure:
    seconds = dict(zip(works, fastest(*works.values(), rounds=3), strict=True))
    slowest = max(seconds, key=seconds.__getitem__)
    detail = f"{slowest}: {duration(seconds[slowest] / _SPELT)} a row"
    ratio = seconds[slowest] / seconds["plain text"]
    return Figure(f"{name}, slowest spelling over plain", ratio, detail, at_most=2)


def in_each_spelling(ids: np.ndarray) -> Iterator[Figure]:
    """Each timed call has rows that no call has seen, so that no cache can know a hand."""
    unseen = np.split(ids[: 3 * _SPELT], 3)

    def calls(function, spelling: str, **places: slice) -> Callable[[], object]:
        columns = (
            {name: pd.Series(_written(rows[:, at], spelling)) for name, at in places.items()}
            for rows in unseen
        )
        arguments = iter(list(columns))
        return lambda: function(**next(arguments))

    four, three, cut = slice(4), slice(3), slice(4, 5)
    works = {s: calls(batch.score_hands, s, hands=four, starters=cut) for s in _SPELLINGS}
    five_card = partial(batch.score_hands, variant="five-card")
    works["five-card hands"] = calls(five_card, "plain text", hands=three, starters=cut)
    theirs, *ours = fastest(peer_shows(), *works.values(), rounds=3)
    for name, seconds in zip(works, ours, strict=True):
        yield speedup(f"score_hands, a column of {name}", seconds / _SPELT, theirs / SAMPLE, 10)
    grade = partial(batch.best_discards, own_crib=True)
    works = {s: calls(grade, s, hands=slice(6), discards=slice(2)) for s in _SPELLINGS}
    yield _slowest_over_plain("best_discards", works)


def with_bad_rows(ids: np.ndarray) -> Iterator[Figure]:
    """One row in a hundred is blank, is a card short, has a card twice, or has a mistyped card."""
    starters, throws = (pd.Series(_written(ids[:, at], "plain text")) for at in ([4], [0, 1]))
    for name, size, call in (
        ("score_parts", 4, partial(batch.score_parts, starters=starters)),
        ("best_discards", 6, partial(batch.best_discards, own_crib=True, discards=throws)),
    ):
        clean = pd.Series(_written(ids[:, :size], "plain text"))
        messy = clean.copy()
        messy[::400] = None
        messy[100::400] = clean[100::400].str[3:]
        messy[200::400] = clean[200::400].str[:-2] + clean[200::400].str[:2]
        messy[300::400] = clean[300::400].str[:-1] + "Z"
        usual, coerced = fastest(
            partial(call, clean), partial(call, messy, errors="coerce"), rounds=2
        )
        detail = f"{duration(coerced / _HANDS)} a row"
        yield Figure(f"{name}, 1% bad rows over clean", coerced / usual, detail, at_most=2)


def at_scores(ids: np.ndarray, rows: int = 200) -> Iterator[Figure]:
    hands = _written(ids[:rows], "plain text")
    mine, theirs = np.random.default_rng(1).integers(121, size=(2, rows)).tolist()
    ours, loop = fastest(
        lambda: batch.best_discards(hands, own_crib=True, my_score=mine, their_score=theirs),
        lambda: [
            strategy.advise_discard(hand, own_crib=True, my_score=my, their_score=their)
            for hand, my, their in zip(hands, mine, theirs, strict=True)
        ],
        rounds=3,
    )
    detail = f"{duration(ours / rows)} a row"
    # Both do the same search, so this allows only for the noise of timing.
    yield Figure("best_discards at a score, over a loop", ours / loop, detail, at_most=1.1)


def on_spelt_files(ids: np.ndarray) -> Iterator[Figure]:
    """In this process, since starting Python would hide the difference."""
    for command, heading, places in (
        ("score", "starter", (slice(4), slice(4, 5))),
        ("discard --dealer", "throw", (slice(6), slice(2))),
    ):
        with tempfile.TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
            works = {}
            for spelling in _SPELLINGS:
                source = Path(folder, f"{spelling}.csv")
                cells = zip(*(_written(ids[:_SPELT, at], spelling) for at in places), strict=True)
                with source.open("w", encoding="utf-8", newline="") as file:
                    csv.writer(file).writerows([("hand", heading), *cells])
                flags = ["--csv", str(source), "--output", f"{folder}/out.csv", "--force"]
                works[spelling] = partial(_succeed, [*command.split(), *flags])
            figure = _slowest_over_plain(f"{command.split()[0]} --csv", works)
        yield figure


def _succeed(arguments: list[str]) -> None:
    if main(arguments):
        raise RuntimeError(f"the command failed: {arguments}")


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
    yield from in_each_spelling(ids)
    yield from with_bad_rows(ids)
    yield from at_scores(ids)
    yield from on_spelt_files(ids)
    if sys.platform == "linux":
        yield from on_files(ids)
