"""Sums up the throws in a sheet."""

import numpy as np

from cribscore.data import Array
from cribscore.text import counted, percent


class Summary:
    def __init__(self) -> None:
        self._hands = self._best = 0
        # By whether the crib was one's own, for the total and for the chance of winning.
        self._counts, self._lost = np.zeros((2, 2), int), np.zeros((2, 2))

    def add(self, has_throw: Array, own_crib: Array, is_best: Array, *losses: Array) -> None:
        """A loss that is not known is NaN."""
        self._hands += len(has_throw)
        self._best += int((is_best & has_throw).sum())
        for kind, lost in enumerate(losses):
            is_known = has_throw & ~np.isnan(lost)
            self._counts[:, kind] += np.bincount(own_crib[is_known], minlength=2)
            self._lost[:, kind] += np.bincount(own_crib[is_known], lost[is_known], 2)

    def lines(self) -> list[str]:
        throws, lines = int(self._counts[:, 0].sum()), [counted(self._hands, "hand")]
        if throws:
            share = percent(self._best / throws, 0)
            lines[0] += f"; {self._best:,} of {counted(throws, 'throw')} best ({share})"
        means = self._lost / np.maximum(self._counts, 1)
        for seat, name in ((1, "dealer"), (0, "pone")):
            (total, win), (graded, with_score) = means[seat], self._counts[seat]
            if graded:
                chance = f", and {win:z.2%} in the chance of winning" if with_score else ""
                lines.append(f"mean loss as {name}: {total:z.2f} points{chance}")
        return lines
