"""The words and symbols of card text, in English and Spanish. All are lower case and unaccented."""

from enum import Enum, auto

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
