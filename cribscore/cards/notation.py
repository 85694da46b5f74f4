"""Reads card text, as people type it, into ranks and suits."""

import re
import unicodedata
from typing import NamedTuple

from cribscore.errors import InvalidCardError, quote

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
LONGEST_TEXT = 1000


class Token(NamedTuple):
    """One card as it was written. A bare rank has no suit."""

    rank: int
    suit: int | None

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + ("" if self.suit is None else SUIT_LETTERS[self.suit])


_RANKS = {
    spelling: rank
    for rank, (letter, name) in enumerate(zip(RANK_LETTERS, RANK_NAMES, strict=True), 1)
    for spelling in (letter.lower(), name, str(rank))
} | {"0": 10, "one": 1, "deuce": 2, "trey": 3, "knave": 11}
_SUITS = {
    spelling: suit
    for suit, spellings in enumerate(
        ("c ♣ ♧ club clubs", "d ♦ ♢ diamond diamonds", "h ♥ ♡ ❤ heart hearts", "s ♠ ♤ spade spades")
    )
    for spelling in spellings.split()
}
_FILLERS = ("of", "and", "the")

# Unicode's playing cards run spades to clubs, with a knight between the jack and the queen.
_REWRITES = {
    0x1F0A0 + 16 * row + rank + (rank > 11): f" {Token(rank, 3 - row)} "
    for row in range(4)
    for rank in range(1, 14)
} | {ord("🔟"): "10"}
_REWRITES |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3\u200c\u200d\u200e\u200f\u2060"), "")

# A full stop between digits is no separator: "5.0" must not be read as a five and a ten.
_SEPARATORS = re.compile(
    r"""(?:[\s,;:/|+&_()\[\]{}'"`‘’“”·•、\-\u2010-\u2015\u2212\u200b\ufeff]|(?<!\d)\.|\.(?!\d))+"""
)
# Words stand clear of other letters, or "aces" would be the ace of spades.
_WORDS = "|".join(word for word in (*_RANKS, *_SUITS) if len(word) > 2)
_PARTS = re.compile(rf"(?<![a-z])(?:{_WORDS})(?![a-z])|10|11(?!0)|1[23]|.", re.DOTALL)


def read_text(text: str, *, separated: bool = False) -> list[Token]:
    """The cards in `text`. `separated` says that it is one item among several."""
    if len(text) > LONGEST_TEXT:
        raise too_long(text)
    clean = unicodedata.normalize("NFKC", text).translate(_REWRITES)
    words = [word for word in _SEPARATORS.split(clean) if word and word.lower() not in _FILLERS]
    tokens: list[Token] = []
    suit_ahead: str | None = None
    for word in words:
        lone_suit = _SUITS.get(word.lower())
        if suit_ahead is not None:
            if word.lower() not in _RANKS:
                break
            tokens.append(Token(_RANKS[word.lower()], _SUITS[suit_ahead.lower()]))
            suit_ahead = None
        elif lone_suit is None:
            tokens += _read_word(word, separated or len(words) > 1)
        elif tokens and tokens[-1].suit is None:
            tokens[-1] = Token(tokens[-1].rank, lone_suit)
        else:
            suit_ahead = word
    if suit_ahead is not None:
        raise InvalidCardError(f"{quote(suit_ahead)} is a suit with no rank")
    return tokens


def rank_face(rank: int) -> str:
    """A rank as it is printed on a card."""
    return RANK_LETTERS[rank - 1].replace("T", "10")


def too_long(text: object) -> InvalidCardError:
    return InvalidCardError(f"card text is limited to {LONGEST_TEXT:,} characters: {quote(text)}")


def _read_word(word: str, separated: bool) -> list[Token]:
    """The cards in a stretch of text that has no separator."""
    parts = _PARTS.findall(word.lower())
    if any(part not in _RANKS and part not in _SUITS for part in parts):
        raise _not_a_card(word)
    suit_first = parts[0] in _SUITS
    if suit_first:
        parts.reverse()
    tokens: list[Token] = []
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        if part in _RANKS:
            suit = _SUITS.get(following)
            if suit is None and part in ("11", "12", "13") and not (separated and word == part):
                raise InvalidCardError(
                    f"{quote(word)} is ambiguous: {part} could be a {RANK_NAMES[int(part) - 1]}, "
                    "or an ace and another card; write A, J, Q and K as letters"
                )
            tokens.append(Token(_RANKS[part], suit))
    stray_suit = sum(part in _SUITS for part in parts) > sum(t.suit is not None for t in tokens)
    # "15" is far likelier a slip than an ace and a five.
    if stray_suit or re.fullmatch(r"1[4-9]\D?|\D1[4-9]", word):
        raise _not_a_card(word)
    return tokens[::-1] if suit_first else tokens


def _not_a_card(word: str) -> InvalidCardError:
    hint = ""
    if re.fullmatch(r"\W?x[cdhs\W]?|[0-9atjqkx]+x[0-9atjqkx]*", word.lower()):
        hint = ": x could be any ten-card, so write T, J, Q or K"
    elif re.search("[âôÔΓ\ufffd]", word):
        hint = ": it looks like a suit symbol decoded wrongly; read the text as UTF-8"
    return InvalidCardError(f"{quote(word)} is not a card{hint}")
