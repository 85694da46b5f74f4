"""Splits text into lists of words, each with the markers that come before it.

Nothing is dropped but blanks. Every other sign or word is a link, a marker, or left as a `Word`
that must turn out to be cards.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from cribscore.errors import Argument, InvalidCardError, Message, quote
from cribscore.notation.vocabulary import (
    DASHES,
    JOBS,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    Clause,
    Link,
    Marker,
)
from cribscore.text import counted


class Token(NamedTuple):
    """A bare rank has no suit. Those that are `matched` are known to share one."""

    rank: int
    suit: int | None
    matched: bool = False

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + ("" if self.suit is None else SUIT_LETTERS[self.suit])


def of_one_suit(tokens: Sequence[Token]) -> list[Token] | None:
    """The same cards, now known to share a suit. None if they cannot."""
    suits = {token.suit for token in tokens} - {None}
    if len(suits) > 1 or len({token.rank for token in tokens}) < len(tokens):
        return None
    suit = suits.pop() if suits else None
    return [Token(token.rank, suit, matched=suit is None) for token in tokens]


def token_text(tokens: Iterable[Token]) -> str:
    """Text that reads back as these cards, with any flush first."""
    flush: list[str] = []
    others: list[str] = []
    for token in tokens:
        (flush if token.matched else others).append(str(token))
    return " ".join([*flush, "flush", *others]) if flush else "-".join(others)


def rank_face(rank: int) -> str:
    """A rank as it is printed on a card."""
    return RANK_LETTERS[rank - 1].replace("T", "10")


def rank_name(rank: int) -> str:
    """A rank in words, with its article."""
    return f"{'an' if rank in (1, 8) else 'a'} {RANK_NAMES[rank - 1]}"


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
_SIGN = (
    rf"""[\s,;:/|+&_()\[\]{{}}"`‘“”·•、>→⇒{DASHES}\u200b\ufeff]"""
    r"""|(?<!\d)\.|\.(?!\d)|(?<!\w)'|'(?![sS]\b)|[?!]+(?=\W*$)"""
)
_PHRASES = "|".join(
    r"\s+".join(map(re.escape, words.split())) + r"(?!\w)" * words[-1].isalpha()
    for words in sorted(JOBS, key=len, reverse=True)
    if " " in words or words in ("w/", "i'm", "i've")
)
_PIECES = re.compile(rf"((?<!\w)(?i:{_PHRASES})|{_SIGN})")
_LABEL = re.compile(r"\A\s*(?:(?:hand|deal)\s*(?:#|no\.)\s*|deal\s*|#)\d+\s*[:.)]", re.IGNORECASE)
_ITEM_NUMBER = re.compile(r"(?<![^\s,;])(?<!for )(\d\d?)[.):](?=\s+\S)")


class Gap(IntEnum):
    """How far apart a writer set two cards."""

    JOINED = 0
    SPACE = 1
    COMMA = 2
    STOP = 3


class Word(NamedTuple):
    text: str
    key: str  # As the vocabulary spells it.
    links: dict[Link, str]  # Those since the word before, each as it was written.
    gap: Gap  # From the word before.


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


def without_numbering(text: str) -> str:
    """Numbers that number a list, as in "1. 7 2. 8" or "Deal 3:", are not cards."""
    text = _LABEL.sub("", text)
    found = [int(number) for number in _ITEM_NUMBER.findall(text)]
    is_a_list = len(found) > 1 and found == list(range(1, len(found) + 1))
    if is_a_list and all(item.strip() for item in _ITEM_NUMBER.split(text)[2::2]):
        return _ITEM_NUMBER.sub(",", text)
    if (first := re.match(r"\s*(\d\d?)[.)]\s", text)) and len(found) == 1:
        raise ambiguous(
            first[0].strip(), "a number in a list", "a card", "leave out one or the other"
        )
    return text


def split(text: str) -> list[Stretch]:
    stretches = [Stretch([], [])]
    links: dict[Link, str] = {}
    is_spaced = False
    for piece in filter(None, _PIECES.split(tidy(text).strip())):
        key = piece if piece == "\n" else " ".join(piece.lower().translate(_UNACCENTED).split())
        job = JOBS.get(key) or (Link.SIGN if re.fullmatch(_SIGN, piece) else None)
        if piece == "AT":  # An ace and a ten.
            job = None
        if not key:
            is_spaced = True
        elif isinstance(job, Link):
            links[job] = piece
        elif job is None:
            stretches[-1].words.append(
                Word(piece, key, _that_matter(links), _gap(links, is_spaced))
            )
            links, is_spaced = {}, False
        elif not isinstance(job, Marker):
            raise no_job(
                piece,
                "only cards are wanted" if job is not Clause.SCORE else "no score comes after it",
            )
        else:
            if piece == "+" and not stretches[-1].words:
                raise no_job(piece, "no card comes before it")
            if stretches[-1].words:
                stretches.append(Stretch([], []))
            stretches[-1].markers.append((job, piece))
            # "And the" may lead up to a marker, as in "and the starter".
            _refuse_loose(links, Link.OF, *[Link.ALL] * (job is not Marker.FLUSH))
            links = {}
    _refuse_loose(links, Link.AND, Link.OF, Link.ALL, Link.ARTICLE)
    if not stretches[-1].words and Marker.WITH in stretches[-1].kinds:
        raise no_job(dict(stretches[-1].markers)[Marker.WITH], "no card comes after it")
    return stretches


def require_count(
    cards: Sequence[object], count: int, what: str | Argument, hint: str = ""
) -> None:
    if len(cards) != count:
        found = f"{len(cards)}: {quote(' '.join(map(str, cards)))}" if cards else "none"
        wanted = counted(count, "card")
        raise InvalidCardError(Message(what, f" must be {wanted}, found {found}", hint))


def ambiguous(words: str, first: str, second: str, remedy: str) -> InvalidCardError:
    return InvalidCardError(
        f"{quote(words)} is ambiguous: it could be {first}, or {second}; {remedy}"
    )


def no_job(word: str, reason: str) -> InvalidCardError:
    return InvalidCardError(f"{quote(word)} has no job here, since {reason}: leave it out")


def too_long(text: object) -> InvalidCardError:
    return InvalidCardError(f"card text is limited to {LONGEST_TEXT:,} characters: {quote(text)}")


def _gap(links: dict[Link, str], is_spaced: bool) -> Gap:
    if Link.STOP in links:
        return Gap.STOP
    is_a_dash = re.fullmatch(f"[{DASHES}]", links.get(Link.SIGN, ""))
    if links.keys() & {Link.COMMA, Link.AND} or (is_spaced and is_a_dash):
        return Gap.COMMA
    return Gap.SPACE if is_spaced else Gap.JOINED


def _that_matter(links: dict[Link, str]) -> dict[Link, str]:
    """To the grammar of one list, a stop is a comma, and "all" is a firmer "of"."""
    kept: dict[Link, str] = {link: word for link, word in links.items() if link is not Link.IDLE}
    for link, like in ((Link.STOP, Link.COMMA), (Link.ALL, Link.OF)):
        if link in kept:
            kept.setdefault(like, kept[link])
    return kept


def _refuse_loose(links: dict[Link, str], *needing_a_card: Link) -> None:
    for link in needing_a_card:
        if link in links:
            raise no_job(links[link], "no card comes after it")
