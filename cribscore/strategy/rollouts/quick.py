"""Moves straight from the shipped tables, with no search, for many games at once."""

from functools import lru_cache

import numpy as np

from cribscore.data import Array
from cribscore.discard import Habits, expert_habits, keep_of, show_means, split_places
from cribscore.game import evaluator_for, is_searched
from cribscore.scoring import HIGHEST_COUNT, SUITS, flush_points, lay_ranks, pile_tables, set_index
from cribscore.strategy.outcomes import NEAR_THE_END
from cribscore.strategy.rollouts.arrays import EMPTY, at_slots, ranks_of, sorted_hands
from cribscore.strategy.rollouts.deals import Deals
from cribscore.strategy.rollouts.merits import best_slots, options_in, shipped_weights
from cribscore.strategy.search import BEST_CARD
from cribscore.strategy.tables import DECIDING_SIZES, solved_policy

# Near the end, a point of pegging is worth about this many in the show.
_PEGGING_NEAR_THE_END = 4


@lru_cache(maxsize=4)
def _discard_values(habits: Habits) -> Array:
    """`[near the end, place, ranks dealt, choice]`: hand, crib and pegging, without a flush."""
    show = show_means(habits.rules, habits.average_cribs)
    pegging = habits.keep_pegging[:, keep_of(habits.rules)]
    return np.array([show + pegging, show + _PEGGING_NEAR_THE_END * pegging], np.float32)


def quick_throws(habits: Habits, hands: Array, place: int, least_to_go: Array) -> Array:
    """`[card, game]`: the slots to throw from `hands[slot, game]`."""
    (kept, thrown), is_near = split_places(habits.rules), np.asarray(least_to_go <= NEAR_THE_END)
    values = _discard_values(habits)[is_near.astype(np.intp), place, set_index(ranks_of(hands.T))]
    suits = (hands % SUITS)[kept]
    flush = (suits == suits[:, :1]).all(axis=1).T * flush_points(kept.shape[1])[0].mean()
    return np.asarray(thrown[(values + flush).argmax(axis=1)].T)


def quick_moves(deals: Deals, luck: np.random.Generator) -> Array:
    """The next card, to throw or to lay."""
    kind, pegs, plays = evaluator_for(deals.rules).kind, deals.pegs, deals.plays
    if plays is None:
        return next_throws(deals, expert_habits(kind))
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


def next_throws(deals: Deals, habits: Habits) -> Array:
    """After a first card that is not of the best throw, the second still is."""
    hands, place = deals.hand, deals.throwers[deals.made]
    first = deals.moves[deals.made - 1] if deals.made % deals.rules.cards_discarded else None
    if first is not None:
        hands = sorted_hands(np.concatenate([hands[:-1], first[None]]))
    least_to_go = deals.pegs.target - deals.pegs.scores.max(axis=0)
    cards = np.take_along_axis(hands, quick_throws(habits, hands, place, least_to_go), axis=0)
    return np.asarray(cards[0] if first is None else np.where(cards[0] == first, *cards[::-1]))


def solved_slots(ranks: Array, history: Array, luck: Array) -> Array:
    """The slot to lay from each hand, by the solved strategy for points.

    `ranks[slot, game]` ascend, and `luck[game]`, from 0 to 1, picks among a mix of cards.
    """
    policy = solved_policy()
    mixes = policy.mixes[policy.mix(len(ranks), history, set_index(ranks.T))]
    return np.asarray((mixes.cumsum(axis=1) <= luck[:, None]).sum(axis=1))


def _or_winning_slots(slots: Array, ranks: Array, tail: Array, count: Array, to_go: Array) -> Array:
    """The same slots, but for hands in which a card wins at once."""
    if to_go.min() > BEST_CARD:
        return slots
    fits = count + pile_tables().values[ranks] <= HIGHEST_COUNT
    wins = fits & (lay_ranks(tail, count * fits, ranks)[2] >= to_go)
    return np.where(wins.any(axis=0), wins.argmax(axis=0), slots)
