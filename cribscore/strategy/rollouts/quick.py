"""Moves straight from the solved tables, with no search, for many games at once."""

import numpy as np

from cribscore.data import Array, lazy_table
from cribscore.discard import EXPERT, KEEP_PLACES, THROW_PLACES, keep_of, show_means
from cribscore.game import ANY_TARGET, COUNTINGS, MATCH_POINTS, STANDARD_RULES, Support
from cribscore.scoring import HIGHEST_COUNT, SUITS, flush_points, lay_ranks, pile_tables, set_index
from cribscore.strategy.search import BEST_CARD
from cribscore.strategy.tables import solved_policy

QUICK = Support(
    "six-card cribbage between two players",
    {"target": ANY_TARGET, "match_scoring": MATCH_POINTS, "counting": COUNTINGS},
    hint="; GreedyBot plays any game",
)
# With either player this near the end, the play may decide the game before a hand is counted.
_NEAR_THE_END = 6
# A point of pegging is then worth about this many in the show.
_PEGGING_NEAR_THE_END = 4


@lazy_table
def _discard_values() -> Array:
    """`[near the end, seat, six ranks, choice]`: hand, crib and pegging, without a flush."""
    show, pegging = (
        show_means(STANDARD_RULES, EXPERT.average_cribs),
        EXPERT.keep_pegging[:, keep_of()],
    )
    return np.array([show + pegging, show + _PEGGING_NEAR_THE_END * pegging], np.float32)


def quick_throws(hands: Array, own_crib: Array, least_to_go: Array) -> Array:
    """`[game, 2]`: the places to throw from `hands[place, game]`, which are ascending ids."""
    is_near = np.asarray(least_to_go <= _NEAR_THE_END, np.intp)
    values = _discard_values()[is_near, own_crib.astype(np.intp), set_index(hands.T // SUITS)]
    suits = (hands % SUITS)[KEEP_PLACES]
    is_flush = (suits == suits[:, :1]).all(axis=1)
    return np.asarray(THROW_PLACES[(values + is_flush.T * flush_points()[0].mean()).argmax(axis=1)])


def quick_slots(ranks: Array, history: Array, luck: Array) -> Array:
    """The place to lay from each hand, by the strategy for points.

    `ranks[place, game]` ascend, and `luck[game]`, from 0 to 1, picks among a mix of cards.
    """
    policy = solved_policy()
    mixes = policy.mixes[policy.mix(len(ranks), history, set_index(ranks.T))]
    return np.asarray((mixes.cumsum(axis=1) <= luck[:, None]).sum(axis=1))


def or_winning_slots(slots: Array, ranks: Array, tail: Array, count: Array, to_go: Array) -> Array:
    """The same places, but for hands in which a card wins at once."""
    if to_go.min() > BEST_CARD:
        return slots
    fits = count + pile_tables().values[ranks] <= HIGHEST_COUNT
    wins = fits & (lay_ranks(tail, count * fits, ranks)[2] >= to_go)
    return np.where(wins.any(axis=0), wins.argmax(axis=0), slots)
