"""Reads many plain lists of cards at once, however they are spelt.

A text's *shape* is the text with each rank and each suit changed to the first of its kind, so that
`5h,Jd` and `9s,Kc` are both `2c,Ac`. A column has few shapes, and the notation is asked about each
of them once. The cards are then picked out of all the texts together.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from cribscore.cards import RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS, plain_cards
from cribscore.columns.numbering import BARE, UNREAD
from cribscore.data import Array, Ints
from cribscore.scoring import SUITS

_LONGEST = 64
_END = "\0"
_NONE = -1


class _Signs(NamedTuple):
    """By a sign's number in UTF-16."""

    shape: Array
    rank: Ints  # From 0 for an ace.
    suit: Ints


@cache
def _signs() -> _Signs:
    signs = _Signs(np.arange(1 << 16, dtype="<u2"), *np.full((2, 1 << 16), _NONE, np.int8))
    ranks = {s: at for at, sign in enumerate(RANK_LETTERS) for s in (sign, sign.lower())} | {"0": 9}
    suits = {s: at % 4 for at, s in enumerate(SUIT_LETTERS + SUIT_LETTERS.lower() + SUIT_SYMBOLS)}
    for table, meanings in ((signs.rank, ranks), (signs.suit, suits)):
        firsts: dict[object, str] = {}
        for sign, meaning in meanings.items():
            kind = sign == "0", sign.isdecimal(), sign.isupper(), sign.islower()
            table[ord(sign)], signs.shape[ord(sign)] = meaning, ord(firsts.setdefault(kind, sign))
    return signs


def plain_numbers(texts: Sequence[str], size: int) -> Ints:
    """`[text, card]`, or `UNREAD` for any text but a plain list of so many cards."""
    cards, joined = np.full((len(texts), size), UNREAD, np.int8), _END.join([*texts, ""])
    if joined.count(_END) != len(texts) or max(map(len, texts), default=0) > _LONGEST:
        return plain_numbers(["" if _END in t or len(t) > _LONGEST else t for t in texts], size)
    signs = np.frombuffer(joined.encode("utf-16-le", "replace"), "<u2").astype(np.intp)
    shapes = _signs().shape.take(signs).tobytes().decode("utf-16-le").split(_END)[:-1]
    layouts = {shape: _layout(shape, size) for shape in set(shapes)}
    suits_written = np.frombuffer(bytes(map(layouts.__getitem__, shapes)), np.uint8) - np.int16(1)
    lengths = np.diff(np.flatnonzero(signs == 0), prepend=-1)
    is_plain, is_suited = suits_written >= 0, suits_written > 0

    def written(table: Ints, rows: Array) -> Ints:
        found = table.take(signs if rows.all() else signs[rows.repeat(lengths)])
        return np.asarray(found[found != _NONE]).reshape(-1, size)

    cards[is_plain] = written(_signs().rank, is_plain) + (BARE + 1)
    suited = (cards[is_suited] - (BARE + 1)) * SUITS + written(_signs().suit, is_suited)
    cards[is_suited] = suited
    return cards


@lru_cache(maxsize=1 << 14)
def _layout(shape: str, size: int) -> int:
    """0 unless it is a plain list of so many cards."""
    words = shape.split()
    if len(words) != size:
        return 0
    if all(plain_cards(word) for word in words):
        return 2
    return int(all(plain_cards(f"{word}C") for word in words))
