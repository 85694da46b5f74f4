"""Values each card that may be laid: by the rest of the play, and then the show.

An estimate of 1 holds against the modelled opponent only, so it is then proved. The proof is the
same search against one who may hold any keep and lay any card, and it gives the doubt in every hand
and crib to the loser.
"""

from collections.abc import Sequence

import numpy as np

from cribscore.cards import JACK, Card, any_bare
from cribscore.data import Array, Floats, Ints
from cribscore.discard import OpponentModel
from cribscore.scoring import (
    HAND_SIZE,
    NOBS_POINTS,
    RANKS,
    flush_points,
    index_of,
    lay_ranks,
    rank_counts,
    rank_points,
)
from cribscore.strategy.outcomes import (
    LEAST_CHANCE,
    WITHIN_REACH,
    Estimate,
    Objective,
    PointsToGo,
    Reply,
    Routes,
    first_wins,
    from_standpoint,
    main_contest,
    replies_by,
    routes_of,
    unpaired,
)
from cribscore.strategy.search.beliefs import Tactics, tactics_in
from cribscore.strategy.search.expectimax import POINT_WEIGHT, Lines, ends_of_play, net_pegging
from cribscore.strategy.search.mixing import mixed
from cribscore.strategy.search.play_position import PlayPosition, before_the_play
from cribscore.strategy.search.playouts import Playouts, cards_left
from cribscore.strategy.search.showdown import Showdown, my_hand_points
from cribscore.strategy.tables import (
    MOST_PEGGED,
    SOLVED_SIZES,
    card_in,
)


def proved_results(
    position: PlayPosition, start: Playouts, to_go: PointsToGo, tactics: Tactics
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

    def outcome(ends: Playouts) -> Ints:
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


def search_plays(
    position: PlayPosition, objective: Objective, model: OpponentModel, *, reasons: bool = True
) -> list[Estimate]:
    """Without `reasons`, the estimates have no routes or replies, which no ranking needs."""
    to_go = objective.to_go
    tactics = tactics_in(position, objective, model)
    showdown = Showdown(position, to_go, model)

    def worth(ends: Playouts) -> Floats:
        return np.asarray(
            showdown.worth(ends, objective.worth()) + POINT_WEIGHT * net_pegging(ends)
        )

    lines = Lines(position, tactics, to_go, worth)
    points, results = lines.mean(net_pegging(lines.ends)), showdown.results(lines)
    proved = np.zeros(RANKS)
    if (np.abs(first_wins(results) - 0.5) > 0.5 - LEAST_CHANCE).any():
        proved = proved_results(position, lines.start, to_go, tactics)
    tail, count, now = lay_ranks(
        lines.start.tail[0], lines.start.pile_count[0], np.array(lines.ranks)
    )
    routes: Sequence[Routes | None] = [None] * len(results)
    replies: Sequence[tuple[Reply, ...]] = [()] * len(results)
    if reasons:
        replies = list(map(replies_by, lines.reply_chances(), tail, count))
        contest = main_contest(to_go, position.own_crib, objective.stakes())
        if min(contest.needs) <= WITHIN_REACH:
            by_route = showdown.by_route(lines, contest.needs)
            routes = routes_of(contest, position.own_crib, results, by_route)
    mix: Floats = np.zeros(len(results))
    is_open = not proved.any() and now.max() < to_go.mine
    is_close = tactics.is_close(before_the_play(position, to_go))
    if is_open and is_close and position.cards_held in SOLVED_SIZES:
        mix, results = mixed(position, lines, showdown, tactics, objective, results)

    def estimate(card: Card) -> Estimate:
        row = lines.ranks.index(card.rank - 1)
        wins_at_once = bool(now[row] >= to_go.mine)
        return Estimate(
            (card,),
            {"now": float(now[row]), "later": float(points[row] - now[row])},
            from_standpoint(results[row], position.own_crib),
            routes[row],
            () if wins_at_once else replies[row],
            is_certain=wins_at_once or bool(proved[card.rank - 1]),
            wins_at_once=wins_at_once,
            weight=float(mix[row]),
        )

    return list(map(estimate, position.legal))
