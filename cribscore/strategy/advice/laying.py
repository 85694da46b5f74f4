"""Values each card that may be laid."""

from collections.abc import Sequence

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array
from cribscore.discard import Habits
from cribscore.scoring import RANKS, lay_ranks
from cribscore.strategy.advice.choice import Choice, Estimate, Reply, ranked
from cribscore.strategy.advice.objective import Objective
from cribscore.strategy.outcomes import (
    LEAST_CHANCE,
    WITHIN_REACH,
    Routes,
    first_wins,
    from_standpoint,
    main_contest,
    routes_of,
)
from cribscore.strategy.search import (
    POINT_WEIGHT,
    Lines,
    Playouts,
    Position,
    Showdown,
    net_pegging,
    proved_results,
    tactics_in,
)


def search_plays(position: Position, objective: Objective, habits: Habits) -> tuple[Choice, ...]:
    """Best first."""
    to_go = objective.to_go
    tactics = tactics_in(position, to_go, objective.stakes(), habits)
    showdown = Showdown(position, to_go, habits)

    def worth(ends: Playouts) -> Array:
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
    contest = main_contest(to_go, position.own_crib, objective.stakes())
    routes: Sequence[Routes | None] = [None] * len(results)
    if min(contest.needs) <= WITHIN_REACH:
        by_route = showdown.by_route(lines, contest.needs)
        routes = routes_of(contest, position.own_crib, results, by_route)
    reply_chances = lines.reply_chances()

    def estimate(card: Card) -> Estimate:
        row = lines.ranks.index(card.rank - 1)
        wins_at_once = bool(now[row] >= to_go.mine)
        return Estimate(
            (card,),
            {"now": float(now[row]), "later": float(points[row] - now[row])},
            from_standpoint(results[row], position.own_crib),
            routes[row],
            () if wins_at_once else replies_by(reply_chances[row], tail[row], count[row]),
            is_certain=wins_at_once or bool(proved[card.rank - 1]),
            wins_at_once=wins_at_once,
        )

    return ranked(map(estimate, position.legal), objective)


def replies_by(chances: Array, tail: Array, count: Array) -> tuple[Reply, ...]:
    (ranks,) = chances.nonzero()
    points = lay_ranks(tail, count, ranks)[2]
    return tuple(map(Reply, (ranks + 1).tolist(), chances[ranks].tolist(), points.tolist()))
