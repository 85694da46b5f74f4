"""Proves who wins, where an estimate says that it is all but sure.

An estimate of 1 holds against the modelled opponent only. The proof is the same search against one
who may hold any keep and lay any card, and it gives the doubt in every hand and crib to the loser.
"""

import numpy as np

from cribscore.cards import JACK, any_bare
from cribscore.data import Array
from cribscore.scoring import (
    HAND_SIZE,
    NOBS_POINTS,
    RANKS,
    flush_points,
    index_of,
    rank_counts,
    rank_points,
)
from cribscore.strategy.outcomes import PointsToGo, unpaired
from cribscore.strategy.search.expectimax import ends_of_play
from cribscore.strategy.search.playouts import Playouts, cards_left
from cribscore.strategy.search.position import Position
from cribscore.strategy.search.showdown import my_hand_points
from cribscore.strategy.search.tactics import Tactics
from cribscore.strategy.tables import MOST_PEGGED, card_in


def proved_results(
    position: Position, start: Playouts, to_go: PointsToGo, tactics: Tactics
) -> Array:
    """`[rank]`: 1 if laying it wins whatever the opponent does, -1 if it must lose, else 0."""
    least = rank_points()[:, position.starter.rank - 1].astype(np.intp)
    most = least + unpaired() * flush_points().max()
    most += (rank_counts(HAND_SIZE)[:, JACK - 1] > 0) * NOBS_POINTS
    my_least = my_most = my_hand_points(position)
    if any_bare((*position.keep, position.starter)):
        my_most = most[index_of(position.keep)]

    if not position.own_crib and my_least >= to_go.mine and to_go.theirs > MOST_PEGGED:
        return np.ones(RANKS)
    if not position.laid:
        return np.zeros(RANKS)  # A million playouts are too many to try.

    def outcome(ends: Playouts) -> Array:
        mine, theirs = to_go.mine - ends.my_points, to_go.theirs - ends.their_points
        wins, loses = my_least >= mine, least.take(ends.their_keep) >= theirs
        if position.own_crib:
            wins &= most.take(ends.their_keep) < theirs
        else:
            loses &= my_most < mine
        return np.where(ends.pegged_out == 0, wins.astype(int) - loses, ends.pegged_out)

    anyone = tactics._replace(lays_anything=True)
    ends = ends_of_play(start._replace(weight=np.ones(len(start.weight))), anyone, to_go, outcome)
    first, _ = card_in(ends.history, cards_left(start) - 1)
    outcomes = outcome(ends)
    in_doubt = [np.bincount(first, outcomes != sure, RANKS) > 0 for sure in (-1, 1)]
    proved: Array = in_doubt[0].astype(int) - in_doubt[1]
    return proved
