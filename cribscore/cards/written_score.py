"""Reads a score as players write it: `94*-86` or `80*-70-60`, with a star on the dealer's."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cribscore.errors import CribbageError, quote


class WrittenScore(NamedTuple):
    scores: tuple[int, ...]  # Mine, and then going left.
    starred: int | None  # Which of them has the star.

    @property
    def mine(self) -> int:
        return self.scores[0]

    @property
    def theirs(self) -> int | tuple[int, ...]:
        """As the argument `their_score` takes it."""
        return self.scores[1:] if len(self.scores) > 2 else self.scores[1]

    @property
    def i_deal(self) -> bool | None:
        return None if self.starred is None else self.starred == 0


def read_score(text: str) -> WrittenScore:
    """A question mark may follow, as where a forum asks what to do at that score."""
    side, between = r"\s*(\*?\s*\d{1,4}\s*\*?)\s*", r"(?:[-–—−:,/\s]|to)"
    pattern = rf"\(?{side}{between}{side}(?:{between}{side})?\)?\s*\??"
    found = re.fullmatch(pattern, " ".join(text.split()))
    if not found:
        raise CribbageError(
            f"expected your score and then theirs, such as 94-86 or 94*-86, not {quote(text)}"
        )
    sides = list(filter(None, found.groups()))
    stars = [place for place, written in enumerate(sides) if "*" in written]
    if len(stars) > 1:
        raise CribbageError(f"only the dealer has a star, but {quote(text)} has two")
    return WrittenScore(tuple(int(side.strip("* ")) for side in sides), next(iter(stars), None))


def score_text(scores: Iterable[int], starred: int | None = None) -> str:
    return "-".join(f"{n}*" if place == starred else str(n) for place, n in enumerate(scores))
