"""Reads whole columns of plainly written cards, such as `5H 10D JS`, as arrays.

Any other cell is marked, and left to the grammar.
"""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter

import numpy as np

from cribscore.cards import DECK, SUIT_LETTERS, SUIT_SYMBOLS
from cribscore.columns import BARE, stand_ins
from cribscore.data import Array, Ints

_NOT_PLAIN, _END_OF_ROW = -1, -2
_SPACE = ord(" ")
_SHORT_FORMS = {"10": "T", **dict(zip(SUIT_SYMBOLS, SUIT_LETTERS, strict=True))}


@cache
def _codes() -> Ints:
    """By the last two bytes of a word. A small "a" may be a word, so bare ranks are capitals."""
    codes = np.full((256, 256), _NOT_PLAIN, np.int8)
    for card in DECK:
        text = str(card)
        for spelling in (text, text.lower(), text.capitalize()):
            codes[*spelling.encode()] = card.id
        codes[_SPACE, ord(text[0])] = BARE + card.rank
    codes[_SPACE, 0] = _END_OF_ROW
    return codes


def plain_codes(rows: Sequence[list[str]], places: Sequence[int], size: int) -> Ints:
    """`[row, card]`: the `size` cards in those columns, numbered as in `columns`, or else -1."""
    if len(places) > 1:
        if len(places) != size:
            return np.full((len(rows), size), _NOT_PLAIN)
        return np.hstack([plain_codes(rows, [place], 1) for place in places])
    text = "  " + " \0 ".join(map(itemgetter(*places), rows)) + " \0 "
    for long, short in _SHORT_FORMS.items():
        text = text.replace(long, short)
    signs = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
    last = np.flatnonzero((signs[:-1] != _SPACE) & (signs[1:] == _SPACE))
    codes = _codes()[signs[last - 1], signs[last]]
    codes[(signs[last - 1] != _SPACE) & (signs[last - 2] != _SPACE)] = _NOT_PLAIN
    ends = np.flatnonzero(codes == _END_OF_ROW)
    if len(ends) != len(rows):
        return np.full((len(rows), size), _NOT_PLAIN)
    cards = codes.take(ends[:, None] + np.arange(-size, 0), mode="clip").astype(np.intp)
    cards[np.diff(ends, prepend=-1) != size + 1] = _NOT_PLAIN
    return cards


def plain_hands(codes: Ints) -> tuple[Array, Array, Array]:
    """Each row's ids, whether they have suits, and whether it is a hand: all suited or all bare."""
    is_bare = codes > BARE
    suited, ids = ~is_bare.any(axis=1), codes.copy()
    is_a_hand = (codes >= 0).all(axis=1) & (suited | is_bare.all(axis=1))
    ids[is_a_hand & ~suited] = stand_ins(codes[is_a_hand & ~suited])
    return ids, np.asarray(suited), np.asarray(is_a_hand & np.diff(np.sort(ids)).all(axis=1))
