"""The rules of the show as lookup tables, for every hand with every starter."""

from functools import cache
from math import comb

import numpy as np

from cribscore.cards import DECK, Card
from cribscore.data import Array, Ints, lazy_table, read_only
from cribscore.scoring.ranks import (
    COPIES,
    RANKS,
    SUITS,
    keep_rank_points,
    rank_counts,
    rank_sets,
    set_index,
    subsets,
)
from cribscore.scoring.show import HAND_SIZE, find_flush, find_nobs, heels, suit_points
from cribscore.scoring.variants import FIVE_CARD

CARDS = len(DECK)
HIGHEST_HAND = 29
IN_HAND = -1

# A hand's first cell is the sum of these for its ids in ascending order.
_OFFSETS = [[CARDS * comb(id, place + 1) for id in range(CARDS)] for place in range(HAND_SIZE)]
# The same for two places at once, as `[higher id][lower id]`. A repeated id is out of range.
LOW_PAIR, HIGH_PAIR = (
    [[offset + higher[id] for offset in lower[:id]] for id in range(CARDS)]
    for lower, higher in (_OFFSETS[:2], _OFFSETS[2:])
)
# Flat views of the hand and crib tables. Indexing one is much quicker than indexing an array.
CELLS: list[memoryview] = []
# By rank. Their sum tells how many of each rank there are, in any order.
RANK_KEYS = [0, *(8**rank for rank in range(RANKS))]


def show_points(hand: tuple[Card, ...], starter: Card, crib: bool) -> int:
    """The points for sorted cards that are known to be sound, whichever of them have suits."""
    try:
        a, b, c, d = hand
        row = LOW_PAIR[b._card_id][a._card_id] + HIGH_PAIR[d._card_id][c._card_id]
        return CELLS[crib][row + starter._card_id]
    except (AttributeError, ValueError):  # A bare card, or only three.
        by_rank = rank_totals()[sum([RANK_KEYS[card.rank] for card in (*hand, starter)])]
        return by_rank + suit_points(hand, starter, crib)
    except IndexError:  # The table is not built yet.
        CELLS[:] = [table.reshape(-1).data for table in hand_tables()]
        return show_points(hand, starter, crib)


def three_card_points(a: int, b: int, c: int, starter: int) -> int:
    """From ids in any order. A repeated one raises IndexError."""
    a, b, c = sorted((a, b, c))
    points = _three_card_cells()[LOW_PAIR[b][a] + _OFFSETS[2][c] + starter]
    if b == c or points == IN_HAND:
        raise IndexError
    return points


@cache
def _three_card_cells() -> memoryview:
    return _three_card_table().reshape(-1).data


@cache
def rank_totals() -> dict[int, int]:
    """Fifteens, pairs and runs for a hand of either size and its starter, by their `RANK_KEYS`."""
    keys, totals = np.array(RANK_KEYS[1:], np.int64), dict[int, int]()
    for size in (FIVE_CARD.kept, HAND_SIZE):
        can_be = rank_counts(size) < COPIES
        with_starter = keys[rank_sets(size)].sum(axis=1)[:, None] + keys
        points = keep_rank_points(size)[can_be]
        totals.update(zip(with_starter[can_be].tolist(), points.tolist(), strict=True))
    return totals


@lazy_table
def hand_ids() -> Array:
    """`[row, place]`: the ascending card ids of every four-card hand."""
    return read_only(subsets(CARDS, HAND_SIZE))


def rows_of(ascending: Ints) -> Ints:
    """The table's rows for hands that are known to be sound, with ids that ascend."""
    rows: Array = cell_offsets()[np.arange(ascending.shape[-1]), ascending].sum(axis=-1) // CARDS
    return rows


@lazy_table
def cell_offsets() -> Ints:
    return np.array(_OFFSETS)


@lazy_table
def nobs_points() -> Ints:
    """`[card held, starter]`: the point for his nobs."""
    points = np.zeros((CARDS, CARDS), np.int8)
    for card in DECK:
        for starter in DECK:
            for combo in find_nobs((card,), starter) if card is not starter else ():
                points[card.id, starter.id] = combo.points
    return points


@lazy_table
def heels_points() -> Ints:
    """`[starter]`: the dealer's points for turning it."""
    return np.array([heels(card).points for card in DECK], np.int8)


@cache
def flush_points(size: int = HAND_SIZE) -> Ints:
    """`[is a crib, suit of all the cards, starter's suit]`: the points for the flush."""
    suited_hands = [DECK[suit::SUITS][:size] for suit in range(SUITS)]
    points = np.zeros((2, SUITS, SUITS), np.int8)
    for crib, suit, turned in np.ndindex(points.shape):
        for combo in find_flush(suited_hands[suit], DECK[turned - SUITS], bool(crib)):
            points[crib, suit, turned] = combo.points
    return points


@lazy_table
def hand_tables() -> tuple[Array, Array]:
    """`[row, starter]`, for hands of four cards and for cribs."""
    return _tables(hand_ids())


@lazy_table
def _three_card_table() -> Ints:
    return _tables(subsets(CARDS, FIVE_CARD.kept))[0]


def keep_table(size: int) -> Ints:
    """`[row, starter]`, for the hands of either variant."""
    return hand_tables()[0] if size == HAND_SIZE else _three_card_table()


def _tables(ids: Ints) -> tuple[Array, Array]:
    """The rank table, with nobs and flushes added."""
    places = np.ascontiguousarray(ids.T)
    by_starter = keep_rank_points(len(places)).repeat(SUITS, axis=1)
    hands = by_starter.take(set_index(places.T // SUITS), axis=0)

    nobs = nobs_points()
    for card in np.flatnonzero(nobs.any(axis=1)).tolist():
        hands[np.flatnonzero((places == card).any(axis=0))] += nobs[card]

    row_starts = np.arange(0, hands.size, CARDS)
    for place in places:
        hands.reshape(-1)[row_starts + place] = IN_HAND

    cribs = hands.copy()
    suits = places & (SUITS - 1)
    suited = np.flatnonzero((suits == suits[0]).all(axis=0))
    for table, flush in zip((hands, cribs), flush_points(len(places)), strict=True):
        bonus = flush[suits[0, suited]][:, np.arange(CARDS) % SUITS]
        table[suited] += bonus * (table[suited] != IN_HAND)
    return read_only(hands), read_only(cribs)
