"""Cards as small numbers: an id, or a number above every id for a card without its suit."""

import numpy as np

from cribscore.cards import DECK, Token, as_token, assign_suits
from cribscore.data import Array, Bools, Ints
from cribscore.scoring import CARDS, COPIES, RANKS, SUITS

# A bare card is this plus its rank, and one that is said to be in a flush is `MATCHED` plus it.
BARE = CARDS - 1
MATCHED = BARE + RANKS
# What stands for a cell that cannot be read, and for one that is blank.
UNREAD, MISSING = -1, -2

_TOKENS = (
    *map(as_token, DECK),
    *(Token(rank, None, matched) for matched in (False, True) for rank in range(1, RANKS + 1)),
)
_NUMBERS = {token: number for number, token in enumerate(_TOKENS)}
_RANKS = np.array([token.rank - 1 for token in _TOKENS], np.int8)
TEXTS = np.array([str(token) for token in _TOKENS])


def token_for(number: int) -> Token:
    return _TOKENS[number]


def number_for(token: Token) -> int:
    return _NUMBERS[token]


def ranks_in(cards: Ints) -> Ints:
    """From 0 for an ace."""
    return _RANKS.take(cards)


def has_repeat(cards: Ints) -> Bools:
    """For `[card, row]`: whether a row has one card twice, or a fifth of a rank."""
    found, is_suited = np.zeros(cards.shape[1], bool), cards <= BARE
    for place in range(1, len(cards)):
        found |= (cards[:place] == cards[place]).any(axis=0) & is_suited[place]
    if not is_suited.all():
        ranks = _RANKS.take(cards, mode="clip")
        for place in range(COPIES, len(cards)):
            found |= (ranks[:place] == ranks[place]).sum(axis=0, dtype=np.int8) >= COPIES
    return found


def stand_ins(cards: Ints) -> Ints:
    """For `[row, card]`: ids, with those that `assign_suits` gives for the bare cards."""
    is_bare, ranks = cards > BARE, ranks_in(cards)
    ids = np.where(is_bare, SUITS * ranks + sorted_places(ranks) % SUITS, cards)
    for row in np.flatnonzero(is_mixed(cards)):
        (hand,) = assign_suits(list(map(token_for, cards[row].tolist())))
        ids[row] = [card.id for card in hand]
    return ids


def is_mixed(cards: Ints) -> Bools:
    """For `[row, card]`: whether something is known of a row's suits, but not all."""
    by_card = np.ascontiguousarray(cards.T)
    lowest, highest = by_card.min(axis=0), by_card.max(axis=0)
    return np.asarray((highest > MATCHED) | ((lowest <= BARE) & (highest > BARE)))


def sorted_places(hands: Ints) -> Ints:
    """Where each card stands once its hand is sorted. Equal cards keep their order."""
    by_card = np.ascontiguousarray(hands.T, np.int16) * hands.shape[1]
    by_card += np.arange(hands.shape[1], dtype=np.int16)[:, None]
    return np.asarray((by_card[:, None] > by_card).sum(axis=1, dtype=np.int8).T, np.intp)


def row_texts(cards: Ints) -> Array:
    """One string for each row of `[row, card]`, as in "5H 6D" or "5 6"."""
    signs = np.zeros((*cards.shape, 3), np.uint32)
    signs[..., :2] = TEXTS.astype("U2").view(np.uint32).reshape(-1, 2).take(cards, axis=0)
    signs[:, :-1, 2] = ord(" ")
    signs = signs.reshape(len(cards), -1)
    if (cards > BARE).any():  # Closes the gaps that are left where there is no suit.
        is_sign, closed = signs > 0, np.zeros_like(signs)
        closed[np.arange(signs.shape[1]) < is_sign.sum(axis=1, keepdims=True)] = signs[is_sign]
        signs = closed
    return signs.view(f"U{signs.shape[1]}")[:, 0]
