"""The words and symbols of card text, in English and Spanish. All are lower case and unaccented."""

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
RANKS = RANK_WORDS | RANK_SIGNS
PLURALS = (
    {f"{word}s": rank for word, rank in RANK_WORDS.items() if not word.endswith("s")}
    | {f"{word}'s": rank for word, rank in RANKS.items()}
    | {"sixes": 6, "ases": 1, "doses": 2, "treses": 3, "seises": 6, "dieces": 10, "reyes": 13}
)
SUITS = _numbered(
    "c ♣ ♧ club clubs trebol treboles, d ♦ ♢ diamond diamonds diamante diamantes, "
    "h ♥ ♡ ❤ heart hearts corazon corazones, s ♠ ♤ spade spades pica picas",
    0,
)
# How many of a plural.
COUNTS = _numbered("2 two dos pair par pareja both, 3 three tres trio, 4 four cuatro", 2)

# Words that are no card, and the part that each plays.
LINKS = {
    **dict.fromkeys(("and", "y"), "and"),
    **dict.fromkeys(("of", "de"), "of"),
    **dict.fromkeys(("the", "el", "la", "los", "las"), "the"),
    **dict.fromkeys(("an", "un", "una"), "article"),
    **dict.fromkeys(("with", "con", "cut", "starter", "corte"), "with"),
}
# These are an article in "a 5 and one jack", but an ace in "a 2 3" and "one two three".
ARTICLE_OR_ACE = ("a", "one")
# The same for punctuation. All other punctuation merely parts two cards.
PUNCTUATION = {",": "comma", ";": "comma", "、": "comma", "&": "and"} | dict.fromkeys(
    "|+()[]{}", "group"
)
