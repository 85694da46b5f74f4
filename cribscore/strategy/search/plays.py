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
    contest_chances,
    first_wins,
    from_standpoint,
    main_contest,
    replies_by,
    results_of,
    routes_of,
    shifted,
    unpaired,
)
from cribscore.strategy.search.beliefs import Tactics, tactics_in
from cribscore.strategy.search.expectimax import POINT_WEIGHT, Lines, ends_of_play, net_pegging
from cribscore.strategy.search.play_position import PlayPosition
from cribscore.strategy.search.playouts import Playouts, cards_left
from cribscore.strategy.search.showdown import Showdown, my_hand_points
from cribscore.strategy.tables import (
    MOST_PEGGED,
    SOLVED_SIZES,
    all_hands,
    card_in,
)

# A greater edge in the chance of winning is put down to what I alone know: my throw, and the cut.
_CLEARLY_AHEAD = 0.04
_TRACE = 1e-4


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


def _mixed(
    position: PlayPosition, lines: Lines, tactics: Tactics, objective: Objective, results: Floats
) -> tuple[Array, Array]:
    """How often to lay each rank in a close finish, and the results of playing so.

    The best reply to the solution looks a little better than the solution's own cards, to both
    players at once. That edge is not real, so it is taken off every card's results. If the best
    reply is among those cards, they are mixed, and share their value but for a trace of its order.
    """
    start, no_mix = lines.start.select(np.arange(1)), (np.zeros(len(results)), results)
    if all_hands().size[start.hand[0]] not in SOLVED_SIZES:
        return no_mix
    by_slot = tactics.card_probabilities(start, np.zeros(1, bool), None)[0]
    ranks = all_hands().ranks[start.hand[0]]
    mix = np.array([by_slot[ranks == rank].sum() for rank in lines.ranks])
    stakes = objective.worth()
    worth = from_standpoint(results, position.own_crib) @ stakes / (2 * stakes[0])
    mix *= worth > worth.max() - _CLEARLY_AHEAD
    if not mix.any():
        return no_mix
    mix /= mix.sum()
    best, shared = worth.argmax(), mix @ results
    if mix[best]:
        is_alike = (mix > 0) | (worth > mix @ worth)
        return mix, np.where(is_alike[:, None], shared + _TRACE * (results - shared), results)
    chances = contest_chances(np.array([shared, results[best]])).clip(_TRACE, 1 - _TRACE)
    (edge,) = np.diff(np.log(chances / (1 - chances)), axis=0)
    return no_mix[0], results_of(shifted(contest_chances(results), -edge))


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
    mix = np.zeros(len(results))
    if tactics.finish is not None and not proved.any() and now.max() < to_go.mine:
        mix, results = _mixed(position, lines, tactics, objective, results)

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
