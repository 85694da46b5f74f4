"""Reads the scores on the board: `94*-86`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cribscore.errors import CribbageError, quote
from cribscore.notation.reader import END_OF_WORD, Reader
from cribscore.notation.vocabulary import SUIT_SPELLINGS, any_of

_SIDE = r"\*?\d{1,4}+\*?"
_ALL = rf"{_SIDE}(?:~|-)all(?!~(?:in~|of~)?{any_of(SUIT_SPELLINGS)}{END_OF_WORD})"
# Among cards, the sides are joined by one sign or word throughout.
SCORE = (
    rf"(?P<score>{_SIDE}(?P<by>[-:/]|~(?:-|to|vs?\.?)~){_SIDE}(?:(?P=by){_SIDE}){{0,4}}|{_ALL})"
    rf"{END_OF_WORD}(?!\*|(?:-|(?<!\*)[:/])\w)"
)
# Where a text is only a score, a space or a comma will do too.
_LOOSE_SIDE = r"(?:\*~?)?\d{1,4}+(?:~?\*(?!\d))?"
_LONE_SCORE = (
    rf"\s*(?:at~)?\(?\s*(?P<score>{_ALL}"
    rf"|{_LOOSE_SIDE}(?:\s*(?:[-:,/\s]|to|vs?\.?)\s*{_LOOSE_SIDE}){{1,5}})\s*\)?\s*[?.]?\s*$"
)
_RANKS = re.compile("[1-9]|1[0-3]|[2-9]{3,}")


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
    """A text that is a score and nothing else."""
    found = Reader(" ".join(text.split()), "").sees(_LONE_SCORE)
    if not found:
        raise CribbageError(
            f"expected your score and then theirs, such as 94-86 or 94*-86, not {quote(text)}"
        )
    return score_of(found)


def score_of(found: re.Match[str]) -> WrittenScore:
    text = found["score"]
    sides = re.findall(r"(?:\* ?)?\d+(?: ?\*(?!\d))?", text)
    stars = [place for place, side in enumerate(sides) if "*" in side]
    if text.count("*") > 1:
        raise CribbageError(f"only the dealer has a star, but {quote(text)} has two")
    scores = tuple(int(side.strip("* ")) for side in sides)
    return WrittenScore(scores * 2 if len(scores) == 1 else scores, stars[0] if stars else None)


def could_be_cards(found: re.Match[str]) -> bool:
    """Whether a score has no star, and only numbers that are ranks or rows of them, as 4556 is."""
    numbers = re.findall(r"\d+", found["score"])
    return "*" not in found["score"] and all(map(_RANKS.fullmatch, numbers))


def score_text(scores: Iterable[int], starred: int | None = None) -> str:
    return "-".join(f"{n}*" if place == starred else str(n) for place, n in enumerate(scores))
