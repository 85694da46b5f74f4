"""The words for ranks, suits and numbers, in English and Spanish, lower case and unaccented."""

from collections.abc import Iterable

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


# The Spanish ace is missing, since "as" is the ace of spades unless its phrase is Spanish.
SPANISH_RANKS = _numbered(
    "dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, jota sota, reina dama, rey", 2
)
RANK_WORDS = (
    _numbered(",".join(RANK_NAMES), 1) | {"deuce": 2, "trey": 3, "knave": 11} | SPANISH_RANKS
)
RANK_SIGNS = {
    spelling: rank
    for rank, letter in enumerate(RANK_LETTERS, 1)
    for spelling in (letter.lower(), str(rank))
}
PLURALS = (
    {f"{word}s": rank for word, rank in RANK_WORDS.items() if not word.endswith("s")}
    | {f"{word}'s": rank for word, rank in (RANK_WORDS | RANK_SIGNS).items()}
    | {"sixes": 6, "ases": 1, "doses": 2, "treses": 3, "seises": 6, "dieces": 10, "reyes": 13}
)
SUIT_SPELLINGS = _numbered(
    "c ♣ club clubs trebol treboles, d ♦ diamond diamonds diamante diamantes, "
    "h ♥ heart hearts corazon corazones, s ♠ spade spades pica picas",
    0,
)
# How many of a plural.
COUNTS = _numbered("2 two dos pair par pareja both, 3 three tres trio trip, 4 four cuatro", 2)
# Counts and points, as they are called in the play.
NUMBERS = _numbered(
    ",".join(("one", *RANK_NAMES[1:10]))
    + ", eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen",
    1,
) | {"twenty": 20, "thirty": 30, "thirty-one": 31}
NUMBERS |= {f"twenty-{word}": 20 + number for word, number in NUMBERS.items() if number < 10}


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of the words, which tries the longest first."""
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"
