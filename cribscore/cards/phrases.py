"""Reads a list of words as phrases: a count with its plural, or a word of ranks and suits.

"Two 8's and a JH" is the phrases 8 8 and J H, and the second has an article.
"""

import re
from typing import NamedTuple

from cribscore.cards import words as vocabulary
from cribscore.cards.splitting import Word, ambiguous, no_job
from cribscore.cards.token import rank_name
from cribscore.cards.words import (
    COUNTS,
    PLURALS,
    RANK_LETTERS,
    RANK_SPELLINGS,
    RANK_WORDS,
    SUIT_SPELLINGS,
    Link,
)
from cribscore.errors import InvalidCardError, quote

# Names stand clear of other letters, or "aces" would be the ace of spades.
_NAMES = "|".join(word for word in (*RANK_SPELLINGS, *SUIT_SPELLINGS) if len(word) > 2)
_SYMBOLS = re.compile(rf"(?<![a-z])(?:{_NAMES})(?![a-z])|10|11(?!0)|1[23]|.", re.DOTALL)
_SUIT = f"[{''.join(sign for sign in SUIT_SPELLINGS if len(sign) == 1)}]"
# A zero is a ten, except between a card's start and a digit that ends its rank: "05H", "H05".
_PADDING = re.compile(rf"(?:^|(?<={_SUIT}))0(?=[1-9](?:{_SUIT}|$))")
_COURT_NUMBERS = ("11", "12", "13")
_COULD_BE_A_SCORE = range(122)


class Phrase(NamedTuple):
    word: Word  # Its first.
    symbols: list[str]  # Keys of RANK_SPELLINGS and of SUIT_SPELLINGS, in order.
    is_counted: bool = False

    @property
    def size(self) -> int:
        return sum(symbol in RANK_SPELLINGS for symbol in self.symbols)


class Setting(NamedTuple):
    """What a list's place in its text says of how to read it."""

    has_other_cards: bool  # So "12" is one card, a queen.
    has_no_count: bool  # So "78" is two.


def read_phrases(words: list[Word], setting: Setting) -> list[Phrase]:
    phrases = []
    rest = words[::-1]
    while rest:
        word = rest.pop()
        if Link.OF in word.links and word.key not in SUIT_SPELLINGS:
            raise no_job(word.links[Link.OF], "no suit comes after it")
        if rest and (counted := _counted(word, rest[-1], words)):
            phrases.append(Phrase(word, counted, is_counted=True))
            rest.pop()
        elif _is_spanish_ace(word, rest[-1:], words):
            phrases.append(Phrase(word, ["ace"]))
        else:
            phrases.append(Phrase(word, _symbols(word, setting)))
    return phrases


def _counted(count: Word, plural: Word, words: list[Word]) -> list[str]:
    """The ranks of "two 8's" or "a pair of sixes", or none if the words are something else."""
    if count.key not in COUNTS or not plural.links.keys() <= {Link.OF, Link.ARTICLE}:
        return []
    size = COUNTS[count.key]
    if plural.key in PLURALS:
        return [str(PLURALS[plural.key])] * size
    rank = plural.key.removesuffix("s")
    if rank == plural.key or rank not in vocabulary.RANK_SIGNS:
        return []
    # "7s" is also the seven of spades. The way that the rest is written may settle it.
    is_small = plural.text.endswith("s")
    if count.key not in RANK_SPELLINGS or (is_small and not count.key.isdigit()):
        return [rank] * size
    has_suits = any(re.fullmatch(rf"(10|.)(?!s){_SUIT}", word.key) for word in words)
    if count.key.isdigit() and (has_suits or not is_small):
        return []
    raise ambiguous(
        f"{count.text} {plural.text}",
        f"{size} cards of one rank",
        f"{rank_name(size)} and {rank_name(RANK_SPELLINGS[rank])} of spades",
        "write each card, with commas between",
    )


def _is_spanish_ace(word: Word, following: list[Word], words: list[Word]) -> bool:
    """It is spelt as the ace of spades is, so the words around it must be Spanish."""
    if word.key != vocabulary.SPANISH_ACE:
        return False
    if any(after.key in SUIT_SPELLINGS and Link.OF in after.links for after in following):
        return True
    in_spanish = any(other.key in vocabulary.SPANISH_RANKS for other in words)
    return word.text != "AS" and (in_spanish or Link.ARTICLE in word.links)


def _symbols(word: Word, setting: Setting) -> list[str]:
    """The ranks and suits of one word, such as "5H6D"."""
    if word.key in PLURALS:
        raise InvalidCardError(
            f"{quote(word.text)} does not say how many: write, say, 'two {word.text}'"
        )
    symbols = _SYMBOLS.findall(_PADDING.sub("", word.key))
    is_known = all(symbol in RANK_SPELLINGS or symbol in SUIT_SPELLINGS for symbol in symbols)
    # "15H" is far likelier a slip than an ace and a five.
    if not is_known or re.fullmatch(r"1[4-9]\D?|\D1[4-9]", word.key):
        raise not_a_card(word.text)
    if re.fullmatch("0[1-9]", word.key) and not setting.has_other_cards:
        rank = rank_name(int(word.key))
        remedy = "leave out the zero, or write the ten as T"
        raise ambiguous(word.text, rank, "a ten and that", remedy)
    if word.key in _COURT_NUMBERS and setting.has_other_cards:
        return symbols
    # A suit is beside its rank, on the same side all through the word.
    ordered = symbols[::-1] if symbols[0] in SUIT_SPELLINGS else symbols
    for symbol, beside in zip(ordered, [*ordered[1:], ""], strict=True):
        if symbol in _COURT_NUMBERS and beside not in SUIT_SPELLINGS:
            court, remedy = rank_name(int(symbol)), "write A, J, Q and K as letters"
            raise ambiguous(word.text, court, "an ace and another card", remedy)
    is_number = word.key.isdigit() and len(symbols) > 1
    if is_number and int(word.key) in _COULD_BE_A_SCORE and not setting.has_no_count:
        raise count_or_cards(word.text, [RANK_SPELLINGS[symbol] for symbol in symbols])
    return symbols


def is_name(phrase: Phrase) -> bool:
    """Whether it begins with a word of the language, and not with a letter or a digit."""
    key = phrase.word.key
    return key in RANK_WORDS or (phrase.is_counted and not key.isdigit())


def count_or_cards(number: str, ranks: list[int]) -> InvalidCardError:
    cards = " ".join(RANK_LETTERS[rank - 1] for rank in ranks)
    remedy = f"write cards as {cards}, or in a play put the count in brackets"
    return ambiguous(number, "a count or a score", "cards", remedy)


def not_a_card(word: str) -> InvalidCardError:
    hint = "write one as 5H, 5 or five of hearts"
    if re.fullmatch(r"\W?x[cdhs\W]?|[0-9atjqkx]+x[0-9atjqkx]*", word.lower()):
        hint = "x could be any ten-card, so write T, J, Q or K"
    elif re.search("[âôÔΓ\ufffd]", word):
        hint = "it looks like a suit symbol decoded wrongly; read the text as UTF-8"
    elif word.isdigit() or word.lower() in ("fifteen", "for"):
        hint = "in a play, put the count and the points in brackets, as in (15-2)"
    return InvalidCardError(f"{quote(word)} is not a card: {hint}")
