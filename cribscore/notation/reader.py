"""A place in a text, which moves on only by matching a form of the grammar.

Nothing is skipped, so a text is either read to its end or refused where the reading stopped.
"""

import re
import unicodedata
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from cribscore.errors import InvalidCardError, quote
from cribscore.notation.tokens import Token

LONGEST_TEXT = 1000
LETTER = r"(?:\w|[^\0-\x7f])"  # Suit symbols too, and whatever else is not ASCII.
END_OF_WORD = rf"(?!{LETTER}|'s\b|\.\d)"
OPEN, CLOSE = r"[(\[{]", r"[)\]}]"

_LOOK_ALIKES = {
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
    ",": "、·•→⇒",
    "'": "‘’",
    '"': "“”`",
    " ": "\u200b\ufeff",
    "": "\ufe0e\ufe0f\u20e3\u200c\u200d\u200e\u200f\u2060",
    "10": "🔟",
    **{"e": "é", "E": "É", "o": "ó", "O": "Ó", "♣": "♧", "♦": "♢", "♥": "♡❤", "♠": "♤"},
}
# Unicode's playing cards run spades to clubs, with a knight between the jack and the queen.
_REWRITES = {ord(sign): plain for plain, signs in _LOOK_ALIKES.items() for sign in signs} | {
    0x1F0A0 + 16 * row + rank + (rank > 11): f"{Token(rank, 3 - row)}"
    for row in range(4)
    for rank in range(1, 14)
}
GAP = r"""(?:[\s,;:/|>&"'-]|\.{2,}|\.(?!\d)|(?:and|y|then)\b(?!\W*$))*+"""


class Width(IntEnum):
    JOINED = 0  # By nothing, or by a dash.
    SPACE = 1
    COMMA = 2
    STOP = 3


class Gap(NamedTuple):
    """What parts two cards."""

    width: Width = Width.JOINED
    blanks: int = 1  # The most in a row.
    text: str = ""

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.blanks

    @property
    def has_and(self) -> bool:
        return bool(re.search("(?i)and|y|&", self.text))


class Reader:
    def __init__(self, text: str, remedy: str) -> None:
        """`remedy` shows a plain form, for a refusal."""
        self.text = tidy(text)
        self.at = 0
        self._remedy = remedy

    def sees(self, form: str) -> re.Match[str] | None:
        return _compiled(form).match(self.text, self.at)

    def take(self, form: str) -> re.Match[str] | None:
        if found := self.sees(form):
            self.at = found.end()
        return found

    def gap(self) -> Gap:
        found = self.take(GAP)
        return _gap_of(found[0] if found else "")

    def take_after_gap(self, form: str) -> re.Match[str] | None:
        """The gap is left too, if the form does not follow it."""
        return self.take(GAP + form)

    def close(self) -> None:
        if not self.take_after_gap(CLOSE):
            self.gap()
            raise self.stopped("a bracket is still open" if self.sees("$") else "")

    def finish(self) -> None:
        if not self.take_after_gap(r"[?!.\s]*$"):
            self.gap()
            raise self.stopped()

    def stopped(self, reason: str = "", at: int | None = None) -> InvalidCardError:
        rest = self.text[self.at if at is None else at :].strip()
        because = f", since {reason}" if reason else ""
        where = quote(rest) if rest else "the end"
        return InvalidCardError(f"the reading stopped at {where}{because}: {self._remedy}")


def tidy(text: str) -> str:
    """The text with look-alike characters made plain."""
    if len(text) > LONGEST_TEXT:
        raise too_long(text)
    return unicodedata.normalize("NFKC", text).translate(_REWRITES)


def unnamed(form: str) -> str:
    """Without the names of its groups, so that it can be part of a longer form."""
    return re.sub(r"\?P<\w+>", "?:", form)


def ambiguous(words: str, first: str, second: str, remedy: str) -> InvalidCardError:
    return InvalidCardError(
        f"{quote(words)} is ambiguous: it could be {first}, or {second}; {remedy}"
    )


def too_long(text: object) -> InvalidCardError:
    return InvalidCardError(f"card text is limited to {LONGEST_TEXT:,} characters: {quote(text)}")


@cache
def _compiled(form: str) -> re.Pattern[str]:
    """On first use, so that importing stays quick. In a form, `~` is the blanks between words."""
    return re.compile(form.replace("~", r"(?:[ \t]++)"), re.IGNORECASE | re.ASCII)


def _gap_of(text: str) -> Gap:
    signs = text.strip(" \t\"'")
    blanks = max(map(len, re.findall(" +", text.replace("\t", "    "))), default=0)
    if not set(signs).isdisjoint(";:/|.\r\n"):
        width = Width.STOP
    elif signs.strip("-") or (signs and blanks):
        width = Width.COMMA
    else:
        width = Width.SPACE if blanks else Width.JOINED
    return Gap(width, max(blanks, 1), text)
