"""Values each card that may be laid: by the rest of the play, and then the show.

An estimate of 1 holds against the modelled opponent only, so it is then proved. The proof is the
same search against one who may hold any keep and lay any card, and it gives the doubt in every hand
and crib to the loser.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from cribscore.cards import Card, any_bare
from cribscore.data import Array, Floats, Ints
from cribscore.discard import OpponentModel
from cribscore.scoring import (
    NOBS_POINTS,
    RANKS,
    flush_points,
    index_of,
    lay_ranks,
    rank_points,
)
from cribscore.strategy.hidden import KnownCards, jacks_in, unpaired
from cribscore.strategy.outcomes import (
    LEAST_CHANCE,
    Estimate,
    Position,
    Reply,
    Routes,
    first_wins,
    from_standpoint,
    replies_by,
    searched_routes,
)
from cribscore.strategy.search.expectimax import POINT_WEIGHT, Lines, ends_of_play, net_pegging
from cribscore.strategy.search.mixing import mixed
from cribscore.strategy.search.playouts import Playouts, cards_left
from cribscore.strategy.search.showdown import Showdown, my_hand_points
from cribscore.strategy.search.tactics import Tactics, tactics_for
from cribscore.strategy.tables import (
    MOST_PEGGED,
    SOLVED_SIZES,
    card_in,
)


def proved_results(known: KnownCards, at: Position, start: Playouts, tactics: Tactics) -> Array:
    """`[rank]`: 1 if laying it wins whatever the opponent does, -1 if it must lose, else 0."""
    least = rank_points()[:, known.cut.rank - 1].astype(np.intp)
    most = least + unpaired() * flush_points().max()
    most += (jacks_in() > 0) * NOBS_POINTS
    my_least = my_most = my_hand_points(known)
    if any_bare((*known.keep, known.cut)):
        my_most = most[index_of(known.keep)]

    if not at.own_crib and my_least >= at.my_need and at.their_need > MOST_PEGGED:
        return np.ones(RANKS)
    if not known.laid:
        return np.zeros(RANKS)  # A million playouts are too many to try.

    def outcome(ends: Playouts) -> Ints:
        mine, theirs = at.my_need - ends.my_points, at.their_need - ends.their_points
        wins, loses = my_least >= mine, least.take(ends.their_keep) >= theirs
        if at.own_crib:
            wins &= most.take(ends.their_keep) < theirs
        else:
            loses &= my_most < mine
        return np.where(ends.pegged_out == 0, wins.astype(int) - loses, ends.pegged_out)

    anyone = tactics._replace(lays_anything=True)
    ends = ends_of_play(start._replace(weight=np.ones(len(start.weight))), anyone, at, outcome)
    first, _ = card_in(ends.history, cards_left(start) - 1)
    outcomes = outcome(ends)
    in_doubt = [np.bincount(first, outcomes != sure, RANKS) > 0 for sure in (-1, 1)]
    proved: Array = in_doubt[0].astype(int) - in_doubt[1]
    return proved


def search_plays(
    known: KnownCards, at: Position, model: OpponentModel, *, reasons: bool = True
) -> list[Estimate]:
    """Values each card that I may lay. Only with `reasons` are routes and replies worked out."""
    at_the_lead = at.before(*known.pegged)
    tactics, showdown = tactics_for(at_the_lead, known.cut, model), Showdown(known, at, model)

    def worth(ends: Playouts) -> Floats:
        return np.asarray(showdown.worth(ends, at.worth()) + POINT_WEIGHT * net_pegging(ends))

    lines = Lines(known, tactics, at, worth)
    points, results = lines.mean(net_pegging(lines.ends)), showdown.results(lines)
    proved = np.zeros(RANKS)
    if (np.abs(first_wins(results) - 0.5) > 0.5 - LEAST_CHANCE).any():
        proved = proved_results(known, at, lines.start, tactics)
    tail, count, now = lay_ranks(
        lines.start.tail[0], lines.start.pile_count[0], np.array(lines.ranks)
    )
    routes: Sequence[Routes | None] = [None] * len(results)
    replies: Sequence[tuple[Reply, ...]] = [()] * len(results)
    if reasons:
        replies = list(map(replies_by, lines.reply_chances(), tail, count))
        routes = searched_routes(at, results, partial(showdown.by_route, lines))
    mix: Floats = np.zeros(len(results))
    is_open = not proved.any() and now.max() < at.my_need
    if is_open and tactics.is_close(at_the_lead) and len(known.hand) in SOLVED_SIZES:
        mix, results = mixed(known, at, lines, showdown, tactics, results)

    def estimate(card: Card) -> Estimate:
        row = lines.ranks.index(card.rank - 1)
        wins_at_once = bool(now[row] >= at.my_need)
        return Estimate(
            (card,),
            {"now": float(now[row]), "later": float(points[row] - now[row])},
            from_standpoint(results[row], at.own_crib),
            routes[row],
            () if wins_at_once else replies[row],
            is_certain=wins_at_once or bool(proved[card.rank - 1]),
            wins_at_once=wins_at_once,
            weight=float(mix[row]),
        )

    return list(map(estimate, known.legal))
