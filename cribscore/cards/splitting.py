"""Splits text into lists of words, each with the markers that come before it.

Nothing is dropped but blanks. Every other sign or word is a link, a marker, or left as a `Word`
that must turn out to be cards.
"""

import re
import unicodedata
from typing import NamedTuple

from cribscore.cards.token import Token
from cribscore.cards.words import DASHES, JOBS, Link, Marker
from cribscore.errors import InvalidCardError, quote

LONGEST_TEXT = 1000

# Unicode's playing cards run spades to clubs, with a knight between the jack and the queen.
_REWRITES = {
    0x1F0A0 + 16 * row + rank + (rank > 11): f" {Token(rank, 3 - row)} "
    for row in range(4)
    for rank in range(1, 14)
} | {ord("🔟"): "10", ord("’"): "'"}
_REWRITES |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3\u200c\u200d\u200e\u200f\u2060"), "")
_UNACCENTED = str.maketrans("éó", "eo")
# A full stop between digits is no sign: "5.0" must not be read as a five and a ten. Nor is the
# apostrophe of a plural.
_SIGNS = re.compile(
    rf"""([\s,;:/|+&_()\[\]{{}}"`‘“”·•、{DASHES}\u200b\ufeff]"""
    r"""|(?<!\d)\.|\.(?!\d)|(?<!\w)'|'(?![sS]\b))"""
)


class Word(NamedTuple):
    text: str
    key: str  # As `words` spells it.
    links: dict[Link, str]  # Those since the word before, each as it was written.


class Stretch(NamedTuple):
    """Words with no marker among them. Only the last stretch of a text can have none."""

    markers: list[tuple[Marker, str]]
    words: list[Word]

    @property
    def kinds(self) -> list[Marker]:
        return [kind for kind, _ in self.markers]


def tidy(text: str) -> str:
    """The text with look-alike characters made plain."""
    if len(text) > LONGEST_TEXT:
        raise too_long(text)
    return unicodedata.normalize("NFKC", text).translate(_REWRITES)


def split(text: str) -> list[Stretch]:
    stretches = [Stretch([], [])]
    links: dict[Link, str] = {}
    for piece in filter(str.strip, _SIGNS.split(tidy(text))):
        key = piece.lower().translate(_UNACCENTED)
        job = JOBS.get(key) or (Link.SIGN if _SIGNS.fullmatch(piece) else None)
        if isinstance(job, Link):
            links[job] = piece
        elif job is None:
            stretches[-1].words.append(Word(piece, key, links))
            links = {}
        else:
            if piece == "+" and not stretches[-1].words:
                raise no_job(piece, "no card comes before it")
            if stretches[-1].words:
                stretches.append(Stretch([], []))
            stretches[-1].markers.append((job, piece))
            # "And the" may lead up to a marker, as in "and the starter".
            _refuse_loose(links, Link.OF)
            links = {}
    _refuse_loose(links, Link.AND, Link.OF, Link.ARTICLE)
    if not stretches[-1].words and Marker.WITH in stretches[-1].kinds:
        raise no_job(dict(stretches[-1].markers)[Marker.WITH], "no card comes after it")
    return stretches


def ambiguous(words: str, first: str, second: str, remedy: str) -> InvalidCardError:
    return InvalidCardError(
        f"{quote(words)} is ambiguous: it could be {first}, or {second}; {remedy}"
    )


def no_job(word: str, reason: str) -> InvalidCardError:
    return InvalidCardError(f"{quote(word)} has no job here, since {reason}: leave it out")


def too_long(text: object) -> InvalidCardError:
    return InvalidCardError(f"card text is limited to {LONGEST_TEXT:,} characters: {quote(text)}")


def _refuse_loose(links: dict[Link, str], *needing_a_card: Link) -> None:
    for link in needing_a_card:
        if link in links:
            raise no_job(links[link], "no card comes after it")
