"""Splits text into words, and knows the job of each, in English and Spanish.

Nothing is dropped but blanks. Every other sign or word is a link, a marker, or left as a `Word`
that must turn out to be cards.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cribscore.errors import InvalidCardError, quote

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)


def _numbered(spellings: str, first: int) -> dict[str, int]:
    """Each spelling's number. Commas part the numbers, and spaces the spellings of one."""
    return {
        spelling: number
        for number, group in enumerate(spellings.split(","), first)
        for spelling in group.split()
    }


# The Spanish ace is "as", which is also the ace of spades: the grammar tells them apart.
SPANISH_ACE = "as"
SPANISH_RANKS = _numbered(
    "dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, jota sota, reina dama, rey", 2
)
RANK_WORDS = (
    _numbered(",".join(RANK_NAMES), 1)
    | {"one": 1, "deuce": 2, "trey": 3, "knave": 11}
    | SPANISH_RANKS
)
RANK_SIGNS = {
    spelling: rank
    for rank, letter in enumerate(RANK_LETTERS, 1)
    for spelling in (letter.lower(), str(rank))
} | {"0": 10}
RANK_SPELLINGS = RANK_WORDS | RANK_SIGNS
PLURALS = (
    {f"{word}s": rank for word, rank in RANK_WORDS.items() if not word.endswith("s")}
    | {f"{word}'s": rank for word, rank in RANK_SPELLINGS.items()}
    | {"sixes": 6, "ases": 1, "doses": 2, "treses": 3, "seises": 6, "dieces": 10, "reyes": 13}
)
SUIT_SPELLINGS = _numbered(
    "c ♣ ♧ club clubs trebol treboles, d ♦ ♢ diamond diamonds diamante diamantes, "
    "h ♥ ♡ ❤ heart hearts corazon corazones, s ♠ ♤ spade spades pica picas",
    0,
)
# How many of a plural.
COUNTS = _numbered("2 two dos pair par pareja both, 3 three tres trio, 4 four cuatro", 2)


class Link(Enum):
    """What may stand between two cards of one list."""

    COMMA = auto()
    AND = auto()
    OF = auto()
    ARTICLE = auto()
    SIGN = auto()  # A dash, or any other punctuation that merely parts two cards.


class Marker(Enum):
    """What ends one list of cards and begins another."""

    BREAK = auto()
    WITH = auto()
    KEEP = auto()
    THROW = auto()
    STARTER = auto()
    FLUSH = auto()


_SPELLINGS: dict[Link | Marker, str] = {
    Link.COMMA: ", ; 、",
    Link.AND: "and y &",
    Link.OF: "of de",
    Link.ARTICLE: "an the un una el la los las",
    Marker.BREAK: "( ) [ ] { } | +",
    Marker.WITH: "with con",
    Marker.KEEP: "keep kept hand",
    Marker.THROW: "throw threw thrown discard discards discarded",
    Marker.STARTER: "cut starter corte",
    Marker.FLUSH: "flush",
}
# Words and punctuation that are no card, and the job of each.
JOBS = {word: job for job, spellings in _SPELLINGS.items() for word in spellings.split()}
# These are an article in "a 5 and one jack", but an ace in "a 2 3" and "one two three".
ARTICLE_OR_ACE = ("a", "one", "1")
DASHES = r"\-\u2010-\u2015\u2212"  # For a class in a regular expression.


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
