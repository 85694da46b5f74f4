"""Reads many plain lists of cards at once, however they are spelt.

A text's *shape* is the text with each rank and each suit changed to the first of its kind, so that
`5h,Jd` and `9s,Kc` are both `2c,Ac`. A column has few shapes, and the notation is asked about each
of them once. The cards are then picked out of all the texts together.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from cribscore.cards import RANK_OF_SIGN, SUIT_OF_SIGN, plain_tokens
from cribscore.columns.numbering import BARE, UNREAD, number_for
from cribscore.data import Array, Ints
from cribscore.scoring import SUITS

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 1 << 14, 64
_END = "\0"
_NONE = -1
_NOT_PLAIN, _ALL_BARE, _ALL_SUITED = range(3)
# Lists of so few cards have few texts, and two ranks may also be a word or a number, as "at" is.
_FEW = 2


class _Signs(NamedTuple):
    """By a sign's number in UTF-16."""

    shape: Array
    rank: Ints  # From 0 for an ace.
    suit: Ints


@cache
def _signs() -> _Signs:
    signs = _Signs(np.arange(1 << 16, dtype="<u2"), *np.full((2, 1 << 16), _NONE, np.int8))
    # A ten is known by the 0 of its 10, and a suit's symbol by its first sign.
    ranks = {written[-1]: rank - 1 for written, rank in RANK_OF_SIGN.items()}
    suits = {written[0]: suit for written, suit in SUIT_OF_SIGN.items()}
    for table, meanings in ((signs.rank, ranks), (signs.suit, suits)):
        firsts: dict[object, str] = {}
        for sign, meaning in meanings.items():
            kind = sign in RANK_OF_SIGN, sign.isalpha()
            table[ord(sign)], signs.shape[ord(sign)] = meaning, ord(firsts.setdefault(kind, sign))
    return signs


class _Answers(dict[str, bytes]):
    """What a function gives for each text. A lookup here is quicker than one in `lru_cache`."""

    def __init__(self, answer: Callable[[str], bytes]) -> None:
        self._answer = answer

    def __missing__(self, text: str) -> bytes:
        answer = self._answer(text)
        if len(self) < _MOST_REMEMBERED and len(text) <= _LONGEST_REMEMBERED:
            self[text] = answer
        return answer


def _for_each(answer: Callable[[str, int], bytes], texts: Sequence[str], size: int) -> Ints:
    answers = map(_remembering(answer, size).__getitem__, texts)
    return np.frombuffer(bytearray().join(answers), np.int8)


@cache
def _remembering(answer: Callable[[str, int], bytes], size: int) -> _Answers:
    return _Answers(lambda text: answer(text, size))


def plain_numbers(texts: Sequence[str], size: int) -> Ints:
    """`[text, card]`, or `UNREAD` for any text but a plain list of so many cards."""
    if size <= _FEW or not texts:
        return _for_each(_numbers_in, texts, size).reshape(-1, size)
    cards, joined = np.full((len(texts), size), UNREAD, np.int8), _END.join([*texts, ""])
    signs = np.frombuffer(joined.encode("utf-16-le", "replace"), "<u2").astype(np.intp)
    lengths = np.diff(np.flatnonzero(signs == ord(_END)), prepend=-1)
    if len(lengths) != len(texts):
        return plain_numbers(["" if _END in text else text for text in texts], size)
    shapes = _signs().shape.take(signs).tobytes().decode("utf-16-le").split(_END)[:-1]
    kinds = _for_each(_kind_of, shapes, size)

    def written(table: Ints, rows: Array) -> Ints:
        found = table.take(signs if rows.all() else signs[rows.repeat(lengths)])
        return np.asarray(found[found != _NONE]).reshape(-1, size)

    is_plain, is_suited = kinds != _NOT_PLAIN, kinds == _ALL_SUITED
    cards[is_plain] = written(_signs().rank, is_plain) + (BARE + 1)
    cards[is_suited] = (cards[is_suited] - (BARE + 1)) * SUITS + written(_signs().suit, is_suited)
    return cards


def _numbers_in(text: str, size: int) -> bytes:
    tokens = plain_tokens(text) or ()
    return bytes(map(number_for, tokens) if len(tokens) == size else [UNREAD % 256] * size)


def _kind_of(shape: str, size: int) -> bytes:
    tokens = plain_tokens(shape) or []
    if len(tokens) != size:
        return bytes([_NOT_PLAIN])
    return bytes([_ALL_BARE if tokens[0].suit is None else _ALL_SUITED])
