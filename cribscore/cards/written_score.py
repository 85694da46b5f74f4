"""Reads a score as players write it: `94*-86`, with a star on the dealer's."""

import re
from typing import NamedTuple

from cribscore.errors import CribbageError, quote


class WrittenScore(NamedTuple):
    mine: int
    theirs: int
    i_deal: bool | None  # As the star says, if there is one.


def read_score(text: str) -> WrittenScore:
    """A question mark may follow, as where a forum asks what to do at that score."""
    side = r"\s*(\*?)\s*(\d{1,4})\s*(\*?)\s*"
    found = re.fullmatch(rf"\(?{side}(?:[-–—−:,/\s]|to){side}\)?\s*\??", " ".join(text.split()))
    if not found:
        raise CribbageError(
            f"expected your score and then theirs, such as 94-86 or 94*-86, not {quote(text)}"
        )
    i_deal, they_deal = bool(found[1] or found[3]), bool(found[4] or found[6])
    if i_deal and they_deal:
        raise CribbageError(f"only the dealer has a star, but {quote(text)} has two")
    return WrittenScore(int(found[2]), int(found[5]), i_deal if i_deal or they_deal else None)
