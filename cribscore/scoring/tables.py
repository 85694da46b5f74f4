"""The rules as lookup tables: every hand with every starter, and every pile in the play.

What a card scores depends on the count and on the pile's *tail*: its longest ending that is the
start of some pair or run. Tails are numbered, with 0 for none, and their points come from the
rules in `play`.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import permutations
from math import comb
from typing import Any, NamedTuple

import numpy as np

from cribscore.cards import DECK, PLAIN_SPELLINGS, RANK_VALUES, Card, CardLike, Cards, any_bare
from cribscore.data import Array, Bools, Ints, lazy_table, read_only
from cribscore.scoring.play import GO_POINTS, HIGHEST_COUNT, SCORING_COUNTS, find_tail
from cribscore.scoring.ranks import COPIES, RANKS, SUITS, keep_rank_points, set_index, subsets
from cribscore.scoring.score import SHORTEST_RUN
from cribscore.scoring.show import HAND_SIZE, count_hand, find_flush, find_nobs, heels, read_show
from cribscore.scoring.variants import FIVE_CARD, VariantName

CARDS = len(DECK)
HIGHEST_HAND = 29
IN_HAND = -1

# A hand's first cell is the sum of these for its ids in ascending order.
_OFFSETS = [[CARDS * comb(id, place + 1) for id in range(CARDS)] for place in range(HAND_SIZE)]
# The same for two places at once, as `[higher id][lower id]`. A repeated id is out of range.
_LOW_PAIR, _HIGH_PAIR = (
    [[offset + higher[id] for offset in lower[:id]] for id in range(CARDS)]
    for lower, higher in (_OFFSETS[:2], _OFFSETS[2:])
)
_PLAIN_IDS: dict[object, int] = {text: card.id for text, card in PLAIN_SPELLINGS.items()}
# Flat views of the hand and crib tables. Indexing one is much quicker than indexing an array.
_cells: list[memoryview] = []


def score_hand(
    hand: Cards, starter: CardLike, *, crib: bool = False, variant: VariantName = "six-card"
) -> int:
    """The points for a hand and the starter, looked up in the table of all hands.

    The table is built in memory by the first call.

    Args:
        hand: Four cards, or three in five-card cribbage. Bare ranks make no flush or nobs.
        starter: The card turned.
        crib: Whether the hand is a crib, which scores a flush only with the starter.
        variant: `"six-card"` or `"five-card"`.

    Returns:
        The points, from 0 to 29.

    Raises:
        InvalidCardError: Unless these are the right number of different cards, or if only some
            have suits and the rest could add points.

    Examples:
        >>> score_hand("5H 5D 5C JS", "5S")
        29
        >>> score_hand("5-5-5-J", "5")
        28
    """
    held: Any = hand
    try:
        if type(held) is tuple or type(held) is list:
            a, b, c, d = held
            a, b, c = a._card_id, b._card_id, c._card_id
            d, turned = d._card_id, starter._card_id  # type: ignore[union-attr]
        else:
            a, b, c, d = str.split(held if len(held) < 20 else "")
            a, b, c = _PLAIN_IDS[a], _PLAIN_IDS[b], _PLAIN_IDS[c]
            d, turned = _PLAIN_IDS[d], _PLAIN_IDS[starter]
        # A sorting network, which is quicker than sorted().
        if a > b:
            a, b = b, a
        if c > d:
            c, d = d, c
        if a > c:
            a, c = c, a
        if b > d:
            b, d = d, b
        if b > c:
            b, c = c, b
        if b < c and (crib is False or crib is True) and variant == "six-card":
            points: int = _cells[1 if crib else 0][_LOW_PAIR[b][a] + _HIGH_PAIR[d][c] + turned]
            if points >= 0:
                return points
    except (AttributeError, LookupError, TypeError, ValueError):
        pass
    # Other spellings, five-card hands, the first call and every mistake come this way.
    held, starter, crib = read_show(hand, starter, crib, variant)
    if len(held) != HAND_SIZE or any_bare((*held, starter)):
        return count_hand(held, starter, crib).points
    if not _cells:
        _cells[:] = [table.reshape(-1).data for table in hand_tables()]
    return score_hand(held, starter, crib=crib)


def show_points(hand: tuple[Card, ...], starter: Card, crib: bool) -> int:
    """`score_hand` for sorted cards that are known to be sound, whichever of them have suits."""
    try:
        a, b, c, d = hand
        row = _LOW_PAIR[b._card_id][a._card_id] + _HIGH_PAIR[d._card_id][c._card_id]
        return _cells[crib][row + starter._card_id]
    except (AttributeError, ValueError):  # A bare card, or only three.
        return count_hand(hand, starter, crib).points
    except IndexError:  # The table is not built yet.
        return score_hand(hand, starter, crib=crib)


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


# The lowest value in an empty hand: too high to be laid on any count.
NO_CARD = HIGHEST_COUNT + 1


class PileTables(NamedTuple):
    values: Ints  # [rank]
    next_tail: Ints  # [tail * 13 + rank]
    tail_points: Ints  # [tail]
    count_points: Ints  # [count]


class Turn(NamedTuple):
    """What follows a card."""

    count_ends: Bools
    passes: list[Array]  # Whether the turn moves at least one seat to the left, two, and so on.
    go_points: Ints

    @property
    def other_is_next(self) -> Bools:
        return self.passes[0]


@lazy_table
def pile_tables() -> PileTables:
    groups = [(rank,) * size for rank in range(RANKS) for size in range(1, COPIES + 1)]
    groups += [
        tuple(range(low, past))
        for low in range(RANKS)
        for past in range(low + SHORTEST_RUN, RANKS + 1)
    ]
    starts = {
        start
        for group in groups
        if sum(RANK_VALUES[rank] for rank in group) <= HIGHEST_COUNT
        for length in range(len(group) + 1)
        for start in permutations(group, length)
    }
    tails = sorted(sorted(starts), key=len)
    number = {tail: index for index, tail in enumerate(tails)}

    # A tail goes on as it would without its oldest card, unless it can itself grow longer.
    next_tail = np.zeros((len(tails), RANKS), np.int32)
    for tail in tails[1:]:
        next_tail[number[tail[:-1]], tail[-1]] = number[tail]
    lengths = np.array([len(tail) for tail in tails])
    without_oldest = np.array([number[tail[1:]] for tail in tails])
    for length in range(1, lengths.max() + 1):
        rows = np.flatnonzero(lengths == length)
        next_tail[rows] = np.maximum(next_tail[rows], next_tail[without_oldest[rows]])

    tail_points = [find_tail([DECK[COPIES * rank] for rank in tail])[2] for tail in tails[1:]]
    count_points = np.zeros(HIGHEST_COUNT + 1, np.int8)
    for count, (_, points) in SCORING_COUNTS.items():
        count_points[count] = points
    return PileTables(
        np.array(RANK_VALUES, np.int8),
        next_tail.ravel(),
        np.array([0, *tail_points], np.int8),
        count_points,
    )


def lay_ranks(tail: Array, count: Array, rank: Ints) -> tuple[Array, Array, Array]:
    """The new tail, the new count and the points, for cards that fit."""
    tables = pile_tables()
    tail = tables.next_tail.take(tail * RANKS + rank)
    count = count + tables.values.take(rank)
    return tail, count, tables.tail_points.take(tail) + tables.count_points.take(count)


def tail_of(pile: Sequence[Card]) -> int:
    tail = 0
    for card in pile:
        tail = int(pile_tables().next_tail[tail * RANKS + card.rank - 1])
    return tail


def next_turn(count: Ints, own_lowest: Ints, *others_lowest: Array) -> Turn:
    """`Pegging.lay`'s go, from the lowest value left in each hand, going left."""
    room = HIGHEST_COUNT - count
    can_play = [lowest <= room for lowest in others_lowest]
    ends = ~reduce(np.logical_or, can_play) & (own_lowest > room)
    passes: list[Array] = []
    for can, lowest in zip(can_play[::-1], others_lowest[::-1], strict=True):
        is_next = can | (ends & (lowest != NO_CARD))
        passes = [is_next | passes[0] if passes else is_next, *(~is_next & on for on in passes)]
    return Turn(ends, passes, (ends & (room > 0)) * np.int8(GO_POINTS))
