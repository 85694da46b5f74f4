"""The quick path: a list of cards that all have suits or all lack them, with one kind of gap.

It takes only texts that the grammar reads in the same way, and leaves all others to the grammar.
"""

import re
from collections.abc import Sequence

from cribscore.notation.reader import LONGEST_TEXT
from cribscore.notation.tokens import Token
from cribscore.notation.vocabulary import RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS

RANK_OF_SIGN = {
    sign: rank for rank, letter in enumerate(RANK_LETTERS, 1) for sign in (letter, letter.lower())
} | {"10": 10}
SUIT_OF_SIGN = {
    sign: suit
    for suit, (letter, symbol) in enumerate(zip(SUIT_LETTERS, SUIT_SYMBOLS, strict=True))
    for sign in (letter, letter.lower(), symbol, f"{symbol}\ufe0f")
}
BARE_TOKENS = {sign: Token(rank, None) for sign, rank in RANK_OF_SIGN.items()}
SUITED_TOKENS = {
    spelling: Token(rank, suit)
    for rank_sign, rank in RANK_OF_SIGN.items()
    for suit_sign, suit in SUIT_OF_SIGN.items()
    for spelling in (rank_sign + suit_sign, suit_sign + rank_sign)
}

_RANK = f"(?:[{RANK_LETTERS}{RANK_LETTERS.lower()}]|10)"
_SUIT = f"[{SUIT_LETTERS}{SUIT_LETTERS.lower()}{SUIT_SYMBOLS}]\ufe0f?"
_SUITS_LAST, _SUITS_FIRST = re.compile(_RANK + _SUIT).findall, re.compile(_SUIT + _RANK).findall
# Two ranks that also read as a word and a card, as a word, or as a count.
_DOUBTFUL = {
    *(f"a {sign}" for sign in RANK_OF_SIGN),
    *("at", "At", "aT"),
    *map(str, range(20, 32)),
}


def plain_words(text: str) -> Sequence[str]:
    """The text cut into what would be its cards. It is plain if one table has them all."""
    if len(text) > LONGEST_TEXT:
        return (text,)
    if "," in text:
        return text.replace(", ", ",").split(",")
    if "-" in text:
        return text.split("-")
    if text in _DOUBTFUL:
        return (text,)
    if " " in text:
        return text.split(" ")
    cards = (_SUITS_FIRST if text[:1] in SUIT_OF_SIGN else _SUITS_LAST)(text)
    return cards if "".join(cards) == text else text.replace("10", "T")


def plain_tokens(text: str) -> list[Token] | None:
    """None unless the text is plain. Repeats are not looked for."""
    words = plain_words(text)
    table = BARE_TOKENS if words and words[0] in BARE_TOKENS else SUITED_TOKENS
    try:
        return [table[word] for word in words]
    except KeyError:
        return None
