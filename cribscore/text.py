"""Plain-text layout."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

# Not printable by themselves, but part of emoji and of words in several scripts.
_JOINERS = "\u200c\u200d"
_NAME_MARKS = str.maketrans("’‘ʼ`´′", "''''''", ".")


def aligned(
    rows: Sequence[Sequence[str]], alignments: str, width_of: Callable[[str], int] = len
) -> list[str]:
    """The lines of a table. `alignments` has a < or a > for each column."""
    columns = []
    for cells, side in zip(zip(*rows, strict=True), alignments, strict=True):
        width = max(map(width_of, cells))
        columns.append([f"{cell:{side}{width + len(cell) - width_of(cell)}}" for cell in cells])
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]


def printable(text: str) -> str:
    """Someone else's text on one line, with nothing in it that a terminal would obey."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(c if c.isprintable() or c in _JOINERS else "?" for c in line)


def name_key(name: str) -> str:
    """What one person's name comes to, whatever its case, spaces, full stops or keyboard."""
    return "".join(unicodedata.normalize("NFKC", name.translate(_NAME_MARKS)).casefold().split())


def percent(chance: float, decimals: int = 1) -> str:
    """A chance as text, which reads as 0% or 100% only if it is exactly that."""
    least = 10.0 ** -(decimals + 2)
    if 0 < chance < least / 2:
        return f"under {least:.{decimals}%}"
    if 1 - least / 2 <= chance < 1:
        return f"over {1 - least:.{decimals}%}"
    return f"{chance:.{decimals}%}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """As in "a, b and c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """As in "1 card" and "2,000 cards"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


class Person(NamedTuple):
    """How a sentence speaks of a player."""

    subject: str
    possessive: str

    def does(self, verb: str) -> str:
        """As in "you need" and "the pone needs"."""
        return does(self.subject, verb)


SECOND_PERSON, THIRD_PERSON = Person("you", "your"), Person("they", "their")
PONE_PERSON = Person("the pone", "the pone's")
DEALER_PERSON = Person("the dealer", "the dealer's")


def does(subject: str, verb: str) -> str:
    """The two in agreement: "You cut", but "Ann cuts"."""
    return f"{subject} {verb}" if subject.lower() in ("you", "they") else f"{subject} {verb}s"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
