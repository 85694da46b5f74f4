"""What the sheet commands say at the end: notes on the rows, and how good the throws were."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from cribscore.data import Array, Bools, Ints
from cribscore.text import counted, name_key, percent, printable

_PARTS = ("hand", "crib", "pegging")
_SEATS = ("dealer", "pone")
# Each is summed and counted over the rows that have it.
_FIGURES = ("hands", "best", "loss", *_PARTS, *_SEATS, "win", *(f"win as {s}" for s in _SEATS))


def in_rows(notes: Counter[str]) -> list[str]:
    return [f"{words}, in {counted(rows, 'row')}" for words, rows in notes.items() if rows]


def is_best(graded: dict[str, Array]) -> Bools:
    """Whether each throw was as good as the advice of `best_discards`."""
    return np.asarray((graded["loss"].round(3) == 0) & ~(graded.get("win_loss", np.zeros(1)) > 0))


class Summary:
    """Adds up what `best_discards` gives, for each name."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}  # By a name's key.
        self._names: list[str] = []
        self._skipped: Counter[int] = Counter()
        self._sums, self._counts = np.zeros((2, len(_FIGURES), 1))

    def add(self, graded: dict[str, Array], own_crib: Bools, names: Iterable[str] | None) -> None:
        who = np.zeros(len(own_crib), int) if names is None else self._numbered(list(names))
        unknown = np.full(len(who), np.nan)
        loss, win = graded["loss"], graded.get("win_loss", unknown)
        figures = (
            np.where(graded["error"] == "", 1, np.nan),
            np.where(np.isnan(loss), np.nan, is_best(graded)),
            loss,
            *(graded.get(f"{part}_loss", unknown) for part in _PARTS),
            *(np.where(is_here, loss, np.nan) for is_here in (own_crib, ~own_crib)),
            win,
            *(np.where(is_here, win, np.nan) for is_here in (own_crib, ~own_crib)),
        )
        size = self._sums.shape[1]
        for at, values in enumerate(figures):
            is_known = ~np.isnan(values)
            self._sums[at] += np.bincount(who[is_known], values[is_known], size)
            self._counts[at] += np.bincount(who[is_known], minlength=size)

    def skip(self, name: str) -> None:
        """Counts a bad row of theirs."""
        self._skipped.update(self._numbered([name]).tolist())

    def _numbered(self, names: list[str]) -> Ints:
        numbers = {}
        for name in dict.fromkeys(names):
            numbers[name] = self._numbers.setdefault(name_key(name), len(self._names))
            if numbers[name] == len(self._names):
                self._names.append(printable(name) or "(no name)")
        if len(self._names) > self._sums.shape[1]:
            more = ((0, 0), (0, len(self._names)))
            self._sums, self._counts = np.pad(self._sums, more), np.pad(self._counts, more)
        return np.fromiter(map(numbers.__getitem__, names), int, len(names))

    def lines(self) -> list[str]:
        """For all the rows together."""
        counts, means = _by_figure(self._sums.sum(axis=1), self._counts.sum(axis=1))
        lines = [counted(counts["hands"], "hand")]
        if throws := counts["best"]:
            best, share = round(means["best"] * throws), percent(means["best"], 0)
            lines[0] += f"; {best:,} of {counted(throws, 'throw')} best ({share})"
        for seat in filter(means.__contains__, _SEATS):
            win = means.get(f"win as {seat}")
            chance = "" if win is None else f", and {win:z.2%} in the chance of winning"
            if 0 < (scored := counts[f"win as {seat}"]) < counts[seat]:
                chance += f" over the {counted(scored, 'throw')} with a score"
            lines.append(f"mean loss as {seat}: {means[seat]:z.2f} points{chance}")
        return lines

    def table(self) -> list[list[str]]:
        """A row for each name, under a header. The losses are means, in points."""
        forms = {"best": ".0%", **dict.fromkeys(("loss", *_PARTS, *_SEATS), "z.2f"), "win": "z.2%"}
        shown = [name for name in forms if self._counts[_FIGURES.index(name)].any()]
        headings = [f"As {name}" if name in _SEATS else name.capitalize() for name in shown]
        tallies = {
            "Hands": self._counts[_FIGURES.index("hands")],
            "Skipped": np.array([self._skipped[at] for at in range(len(self._names))]),
            "Throws": self._counts[_FIGURES.index("best")],
            "At a score": self._counts[_FIGURES.index("win")],
        }
        tallies = {heading: found for heading, found in tallies.items() if found.any()}
        rows = [["Name", *tallies, *headings]]
        for at, name in enumerate(self._names):
            means = _by_figure(self._sums[:, at], self._counts[:, at])[1]
            cells = (format(means[f], forms[f]) if f in means else "" for f in shown)
            rows.append([name, *(f"{found[at]:,.0f}" for found in tallies.values()), *cells])
        return rows


def _by_figure(sums: Array, counts: Array) -> tuple[dict[str, int], dict[str, float]]:
    """The counts, and the means of those figures that any row has."""
    means = {name: sum / n for name, sum, n in zip(_FIGURES, sums, counts, strict=True) if n}
    return dict(zip(_FIGURES, map(int, counts), strict=True)), means
