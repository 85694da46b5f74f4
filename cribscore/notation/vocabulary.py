"""Every word of card text and its job, in English and Spanish, lower case and unaccented."""

import re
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
    ALL = auto()  # Before a suit that is for the whole list.
    ARTICLE = auto()
    STOP = auto()  # It parts groups more strongly than a comma does.
    IDLE = auto()  # A word with no job.
    SIGN = auto()  # A dash, or any other punctuation that merely parts two cards.


class Marker(Enum):
    """What ends one list of cards and begins another."""

    BREAK = auto()
    WITH = auto()
    KEEP = auto()
    THROW = auto()
    STARTER = auto()
    FLUSH = auto()
    NO_FLUSH = auto()


class Clause(Enum):
    """What a whole deal may have besides the player's own cards."""

    SCORE = auto()
    MY_CRIB = auto()
    THEIR_CRIB = auto()
    PLAY = auto()
    I_LED = auto()
    THEY_LED = auto()
    CRIB = auto()
    THEIRS = auto()


class Call(Enum):
    """What is said in the play."""

    WHO_LAYS = auto()
    COUNT_ENDS = auto()


Job = Link | Marker | Clause | Call
# An underscore stands for the space within a phrase.
_SPELLINGS: dict[Job, str] = {
    Link.COMMA: ", 、 then and_then > → ⇒",
    Link.STOP: "; : / . \n",
    Link.AND: "and y &",
    Link.OF: "of de",
    Link.ALL: "all in all_in all_of",
    Link.ARTICLE: "an the another un una el la los las",
    Link.IDLE: "i i'm i've my had have got was were is am card cards it",
    Marker.BREAK: "( ) [ ] { } | +",
    Marker.WITH: "with w/ con",
    Marker.KEEP: "keep kept keeping hand held hold holding dealt",
    Marker.THROW: "throw threw thrown throwing discard discards discarded toss tossed tossing gave",
    Marker.STARTER: "cut starter corte turned turn_up turned_up up flip flipped on_the_cut "
    "as_the_cut as_the_starter as_starter for_the_cut",
    Marker.FLUSH: "flush suited same_suit",
    Marker.NO_FLUSH: "no_flush with_no_flush not_a_flush not_suited unsuited offsuit",
    Clause.SCORE: "at score",
    Clause.MY_CRIB: "my_crib my_own_crib own_crib our_crib my_deal dealer as_dealer i_deal i_dealt",
    Clause.THEIR_CRIB: "their_crib his_crib her_crib opponent's_crib opponents_crib opp's_crib "
    "opponent_crib opp_crib their_deal they_deal they_dealt pone as_pone non-dealer non_dealer",
    Clause.PLAY: "play played pegging led",
    Clause.I_LED: "i_led",
    Clause.THEY_LED: "they_led he_led she_led opponent_led",
    Clause.CRIB: "crib box",
    Clause.THEIRS: "theirs their_hand they_had they_held",
    Call.WHO_LAYS: "i_played they_played he_played she_played opponent_played they_play i_play",
    Call.COUNT_ENDS: "last_card for_last one_for_last one_for_last_card for_last_card "
    "one_for_the_go one_for_go for_the_go",
}
# Every word, phrase and sign that is no card, and its job.
JOBS = {
    word.replace("_", " "): job for job, words in _SPELLINGS.items() for word in words.split(" ")
}
NUMBERS = _numbered(",".join(("one", *RANK_NAMES[1:10], "eleven", "twelve")), 1) | {
    "fifteen": 15,
    "thirty-one": 31,
    "thirty one": 31,
}


def pattern_for(*jobs: Job) -> str:
    """A regular expression for their words, the longest first."""
    words = sorted((word for word, job in JOBS.items() if job in jobs), key=len, reverse=True)
    spelt = (r"[^\S\n]+".join(map(re.escape, word.split(" "))) for word in words)
    return rf"(?i:(?<![\w'])(?:{'|'.join(spelt)})(?![\w']))"


# These are an article in "a 5 and one jack", but an ace in "a 2 3" and "one two three".
ARTICLE_OR_ACE = ("a", "one", "1")


DASHES = r"\-\u2010-\u2015\u2212"  # For a class in a regular expression.
