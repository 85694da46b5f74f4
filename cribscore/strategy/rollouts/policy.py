"""Moves straight from the shipped tables, with no search, for many games at once.

A card's *merit* is its points now, plus three learnt weights for what follows. They go by how much
the pile would offer the next player, by the count and the cards still held, and by the rank laid
and the cards still held. `training/laying.py` learns them from self-play.
"""

from functools import cache, lru_cache, reduce
from itertools import accumulate
from math import prod
from typing import NamedTuple

import numpy as np

from cribscore.cards import RANK_VALUES
from cribscore.data import Array, Bools, Floats, Ints, lazy_table
from cribscore.discard import (
    OpponentModel,
    expert_model,
    keep_of,
    shipped_for,
    show_means,
    split_places,
)
from cribscore.game import Rules, evaluator_for, is_searched
from cribscore.scoring import (
    HAND_SIZE,
    HIGHEST_COUNT,
    RANKS,
    SUITS,
    flush_points,
    lay_ranks,
    pile_tables,
    set_index,
)
from cribscore.strategy.outcomes import NEAR_THE_END
from cribscore.strategy.rollouts.engine import (
    EMPTY,
    Deals,
    Plays,
    at_slots,
    ranks_of,
    sorted_hands,
    values_of,
)
from cribscore.strategy.search import BEST_CARD
from cribscore.strategy.tables import DECIDING_SIZES, solved_policy

_COUNTS = HIGHEST_COUNT + 1
_SYMBOLS = RANKS + 1  # The last is an empty slot.
_THREATS = 32
_NEVER = np.float32(1000)
_SHAPES = (
    (2, HAND_SIZE + 1, _THREATS, _COUNTS),
    (_SYMBOLS ** (HAND_SIZE - 1), _COUNTS),
    (_SYMBOLS ** (HAND_SIZE - 1), RANKS),
)
_, _BY_COUNT, _BY_RANK, WEIGHTS = accumulate(map(prod, _SHAPES), initial=0)


class Options(NamedTuple):
    """The cards that the player to move holds, by `[slot, game]`."""

    fits: Bools
    points: Ints
    cells: tuple[Array, ...]  # Among the weights.


def options_for(hands: Ints, tail: Ints, count: Ints, is_again: Bools) -> Options:
    """The options on a pile, from `hands[slot, game]`, which has a slot for each card of a keep."""
    held = np.minimum(ranks_of(hands), RANKS).astype(np.int32)
    sizes = (held < RANKS).sum(axis=0, dtype=np.int32)
    slots = sizes.max(initial=1)
    rest = np.array([_hand_number(np.delete(held, slot, axis=0)) for slot in range(slots)])
    ranks = np.minimum(held[:slots], RANKS - 1)
    after = count + values_of(hands[:slots])
    fits, after = after <= HIGHEST_COUNT, np.minimum(after, HIGHEST_COUNT).astype(np.int32)
    piles = pile_tables()
    tails = piles.next_tail.take(tail * RANKS + ranks)
    threats = (is_again * np.int32(HAND_SIZE + 1) + sizes) * _THREATS + _threats().take(
        tails * _COUNTS + after
    )
    cells = (
        threats * _COUNTS + after,
        _BY_COUNT + rest * _COUNTS + after,
        _BY_RANK + rest * RANKS + ranks,
    )
    return Options(fits, piles.tail_points.take(tails) + piles.count_points.take(after), cells)


def _hand_number(ranks: Ints) -> Ints:
    """One number for each hand of `ranks[slot, game]`, by which its weights are looked up."""
    number = ranks[-1]
    for rank in ranks[-2::-1]:
        number = number * _SYMBOLS + rank
    return np.asarray(number)


def merits_of(options: Options, weights: Floats) -> Floats:
    """`[slot, game]`: each card's merit. One that does not fit is far behind all that do."""
    merits = reduce(np.add, map(weights.take, options.cells)) + options.points
    return np.asarray(merits - ~options.fits * _NEVER)


def best_slots(options: Options, weights: Floats, to_go: Array | None = None) -> Ints:
    """The slot of the greatest merit in each game, or of a card that gets its player home."""
    merits = merits_of(options, weights)
    if to_go is not None and to_go.min(initial=BEST_CARD + 1) <= BEST_CARD:
        merits[options.fits & (options.points >= to_go)] = np.inf
    # The first of the best. On so short an axis, this is several times as quick as argmax.
    is_behind = merits[:-1] < merits.max(axis=0)
    return np.asarray(
        sum(accumulate(is_behind, np.logical_and), np.zeros(merits.shape[1], np.intp))
    )


def options_in(plays: Plays) -> Options:
    return options_for(plays.hands[0], plays.tail, plays.count, plays.is_again)


@cache
def shipped_weights(kind: Rules) -> Floats:
    return shipped_for(kind, "merits").astype(np.float32)


@lazy_table
def _threats() -> Ints:
    """`[tail * 32 + count]`: the points that the next card would score, summed over the ranks."""
    tails, counts = np.arange(len(pile_tables().tail_points))[:, None], np.arange(_COUNTS)
    total = np.zeros((len(tails), _COUNTS), np.int8)
    for rank, value in enumerate(RANK_VALUES):
        total[:, :-value] += lay_ranks(tails, counts[:-value], np.array(rank))[2]
    return np.minimum(total, _THREATS - 1).ravel()


# Near the end, a point of pegging is worth about this many in the show.
_PEGGING_NEAR_THE_END = 4


@lru_cache(maxsize=4)
def _discard_values(model: OpponentModel) -> Floats:
    """`[near the end, place, ranks dealt, choice]`: hand, crib and pegging, without a flush."""
    show = show_means(model.rules, model.average_cribs)
    pegging = model.keep_pegging[:, keep_of(model.rules)]
    return np.array([show + pegging, show + _PEGGING_NEAR_THE_END * pegging], np.float32)


def quick_throws(model: OpponentModel, hands: Ints, place: int, least_to_go: Ints) -> Ints:
    """`[card, game]`: the slots to throw from `hands[slot, game]`."""
    (kept, thrown), is_near = split_places(model.rules), np.asarray(least_to_go <= NEAR_THE_END)
    values = _discard_values(model)[is_near.astype(np.intp), place, set_index(ranks_of(hands.T))]
    suits = (hands % SUITS)[kept]
    flush = (suits == suits[:, :1]).all(axis=1).T * flush_points(kept.shape[1])[0].mean()
    return np.asarray(thrown[(values + flush).argmax(axis=1)].T)


def quick_moves(deals: Deals, luck: np.random.Generator) -> Ints:
    """The next card, to throw or to lay."""
    kind, pegs, plays = evaluator_for(deals.rules).kind, deals.pegs, deals.plays
    if plays is None:
        return next_throws(deals, expert_model(kind))
    to_go = pegs.to_go(plays.turn)
    if not is_searched(kind):
        return at_slots(deals.hand, best_slots(options_in(plays), shipped_weights(kind), to_go))
    sizes, slots = (deals.hand != EMPTY).sum(axis=0), np.zeros(len(to_go), np.intp)
    for size in DECIDING_SIZES:
        (rows,) = ((sizes == size) & pegs.live).nonzero()
        if len(rows):
            ranks = ranks_of(deals.hand[:size, rows])
            solved = solved_slots(ranks, plays.history[rows], luck.random(len(rows)))
            pile = plays.tail[rows], plays.count[rows]
            slots[rows] = _or_winning_slots(solved, ranks, *pile, to_go[rows])
    return at_slots(deals.hand, slots)


def next_throws(deals: Deals, model: OpponentModel) -> Ints:
    """The next card of the best throw from the hand as dealt, whatever was thrown first."""
    hands, place = deals.hand, deals.throwers[deals.made]
    first = deals.moves[deals.made - 1] if deals.made % deals.rules.cards_discarded else None
    if first is not None:
        hands = sorted_hands(np.concatenate([hands[:-1], first[None]]))
    least_to_go = deals.pegs.target - deals.pegs.scores.max(axis=0)
    cards = np.take_along_axis(hands, quick_throws(model, hands, place, least_to_go), axis=0)
    return np.asarray(cards[0] if first is None else np.where(cards[0] == first, *cards[::-1]))


def solved_slots(ranks: Ints, history: Ints, luck: Floats) -> Ints:
    """The slot to lay from each hand, by the solved strategy for points.

    `ranks[slot, game]` ascend, and `luck[game]`, from 0 to 1, picks among a mix of cards.
    """
    policy = solved_policy()
    mixes = policy.mixes[policy.mix(len(ranks), history, set_index(ranks.T))]
    return np.asarray((mixes.cumsum(axis=1) <= luck[:, None]).sum(axis=1))


def _or_winning_slots(slots: Ints, ranks: Ints, tail: Ints, count: Ints, to_go: Ints) -> Ints:
    """`slots`, changed wherever another card would win at once."""
    if to_go.min() > BEST_CARD:
        return slots
    fits = count + pile_tables().values[ranks] <= HIGHEST_COUNT
    wins = fits & (lay_ranks(tail, count * fits, ranks)[2] >= to_go)
    return np.where(wins.any(axis=0), wins.argmax(axis=0), slots)
