"""Values each card that may be laid: by the rest of the play, and then the show.

An estimate of 1 holds against the modelled opponent only, so it is then proved. The proof is the
same search against one who may hold any keep and lay any card, and it gives the doubt in every hand
and crib to the loser.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from cribscore.cards import JACK, Card, any_bare
from cribscore.data import Array, Floats, Ints
from cribscore.discard import THROWN, OpponentModel, crib_rank_points
from cribscore.scoring import (
    HAND_SIZE,
    HIGHEST_HAND,
    NOBS_POINTS,
    RANKS,
    count_hand,
    find_nobs,
    flush_points,
    index_of,
    lay_ranks,
    rank_counts,
    rank_points,
    unseen_counts,
)
from cribscore.strategy.outcomes import (
    GAINS,
    LEAST_CHANCE,
    RESULTS,
    SCORES,
    WITHIN_REACH,
    Estimate,
    Objective,
    PointsToGo,
    Reply,
    Routes,
    contest_chances,
    convolution_matrix,
    first_wins,
    flush_probabilities,
    from_standpoint,
    main_contest,
    nobs_probabilities,
    replies_by,
    result_table,
    results_of,
    routes_of,
    shifted,
    unpaired,
    with_bonus,
)
from cribscore.strategy.search.beliefs import Tactics, tactics_in
from cribscore.strategy.search.expectimax import POINT_WEIGHT, Lines, ends_of_play, net_pegging
from cribscore.strategy.search.play_position import PlayPosition
from cribscore.strategy.search.playouts import Playouts, cards_left
from cribscore.strategy.tables import (
    DEALER,
    MOST_PEGGED,
    PONE,
    SOLVED_SIZES,
    Needs,
    all_hands,
    card_in,
)

_DEALER_GAINS = GAINS[DEALER] - HIGHEST_HAND
# A greater edge in the chance of winning is put down to what I alone know: my throw, and the cut.
_CLEARLY_AHEAD = 0.04
_TRACE = 1e-4


class Showdown:
    """The results at the ends of playouts from one position, with the dealer's wins first.

    They are rows of one table. It has a row for each pair of gains before the crib, and then those
    for a game that the pone ends, and for one that the dealer ends in the play.
    """

    def __init__(self, position: PlayPosition, to_go: PointsToGo, model: OpponentModel) -> None:
        self._own_crib, self._my_hand = position.own_crib, my_hand_points(position)
        self._to_go = to_go.by_seat(position.own_crib)
        counting = result_table(to_go.goal).counting(*self._to_go)
        self._crib = crib_in(position, model)
        with_crib = convolution_matrix(self._crib, _DEALER_GAINS)
        # No playout gets past these rows, and the crib's sum is the costly part.
        pone_hand = HIGHEST_HAND if position.own_crib else self._my_hand
        self._pone_gains = min(pone_hand + MOST_PEGGED + 1, GAINS[PONE], self._to_go[PONE])
        by_dealer = counting.counted[: self._pone_gains].swapaxes(0, 1).reshape(GAINS[DEALER], -1)
        counted = (with_crib @ by_dealer).reshape(-1, RESULTS)
        self._pone_out = len(counted)
        self._dealer_out = self._pone_out + len(counting.pone_out)
        self._table = np.concatenate([counted, counting.pone_out, counting.dealer_out])

        starter, theirs = position.starter, position.their_cards
        self._by_ranks = rank_points()[:, starter.rank - 1].astype(np.intp)
        suited = theirs if position.all_suits_known else ()
        self._flush = flush_probabilities(suited, model.rates)
        self._flush_points = int(flush_points()[0].min()) + bool(
            suited and suited[0].suit is starter.suit
        )
        jacks = rank_counts(HAND_SIZE)[:, JACK - 1]
        self._nobs = _nobs_in(position, jacks, theirs)

    def worth(self, ends: Playouts, by_result: Floats) -> Floats:
        """The mean worth of each playout, given that of each result with my wins first."""
        by_row = self._table @ from_standpoint(by_result, self._own_crib)
        rows, chances = self._rows(ends)
        worth: Array = np.einsum("bp,bp->p", by_row.take(rows), chances)
        return worth

    def results(self, lines: Lines) -> Floats:
        """`[rank laid, result]`."""
        rows, chances = self._rows(lines.ends)
        shape = len(lines.ranks), len(self._table)
        cells, weights = rows + lines.row * shape[1], chances * lines.ends.weight
        by_row = np.bincount(cells.ravel(), weights.ravel(), shape[0] * shape[1]).reshape(shape)
        return np.asarray(by_row @ self._table / lines.total[:, None])

    def by_route(self, lines: Lines, needs: Needs) -> Floats:
        """`[rank laid, seat, route]`: the chance of getting these points first, in this deal."""
        pegged, gains, chances = self._gains(lines.ends)
        pegs = [pegged[seat] >= needs[seat] for seat in (PONE, DEALER)]
        # Nothing is pegged after the end, so if both got there, the one short of a line was first.
        first = PONE if needs[PONE] < self._to_go[PONE] else DEALER
        pegs[1 - first] &= ~pegs[first]
        in_the_show = chances * ~(pegs[PONE] | pegs[DEALER])
        pone_counts_out = gains[PONE] >= needs[PONE]
        dealer_shows = in_the_show * ~pone_counts_out
        short = np.clip(needs[DEALER] - gains[DEALER], 0, SCORES)
        by_crib = np.concatenate([[0], 1 - self._crib.cumsum()]).take(short)
        by_end = [
            [pegs[PONE], (in_the_show * pone_counts_out).sum(axis=0), np.zeros(1)],
            [
                pegs[DEALER],
                (dealer_shows * (short == 0)).sum(axis=0),
                (dealer_shows * by_crib).sum(axis=0),
            ],
        ]
        return np.array([list(map(lines.mean, seat)) for seat in by_end]).transpose(2, 0, 1)

    def _gains(self, ends: Playouts) -> tuple[list[Array], list[Array], Array]:
        """By seat, the pegging and that with the hand; and the chance of their flush and nobs.

        Their hand and the chances are by `[bonus, playout]`.
        """
        nobs, flush = self._nobs.take(ends.their_keep), self._flush.take(ends.their_keep)
        bonuses, chances = [0, NOBS_POINTS], np.array([1 - nobs, nobs])
        if flush.any():
            bonuses += [self._flush_points + bonus for bonus in bonuses]
            chances = np.concatenate([chances * (1 - flush), chances * flush])
        pegged = [ends.my_points.astype(np.intp), ends.their_points.astype(np.intp)]
        their_hand = self._by_ranks.take(ends.their_keep) + np.array(bonuses)[:, None]
        gains = [pegged[0] + self._my_hand, pegged[1] + their_hand]
        if self._own_crib:
            return pegged[::-1], gains[::-1], chances
        return pegged, gains, chances

    def _rows(self, ends: Playouts) -> tuple[Array, Array]:
        """`[bonus, playout]`: the row of the table, and its chance."""
        pegged, gains, chances = self._gains(ends)
        rows = np.minimum(gains[DEALER], _DEALER_GAINS - 1) * self._pone_gains
        rows = rows + np.minimum(gains[PONE], self._pone_gains - 1)
        if self._to_go[PONE] <= gains[PONE].max():
            rows = np.where(gains[PONE] >= self._to_go[PONE], self._pone_out + pegged[DEALER], rows)
        if self._to_go[DEALER] <= pegged[DEALER].max():
            rows = np.where(
                pegged[DEALER] >= self._to_go[DEALER], self._dealer_out + pegged[PONE], rows
            )
        return rows, chances


def my_hand_points(position: PlayPosition) -> int:
    return count_hand(position.keep, position.starter, False).points


def crib_in(position: PlayPosition, model: OpponentModel) -> Array:
    """The crib's distribution, leaving out the rare flush."""
    known = position.keep, position.discards, position.starter.rank - 1, position.own_crib
    by_ranks, jacks = _crib_by_ranks(*known, model)
    return with_bonus(by_ranks, NOBS_POINTS, _nobs_in(position, jacks, position.discards))


@lru_cache(maxsize=8)  # It holds for a whole deal.
def _crib_by_ranks(
    keep: tuple[Card, ...],
    discards: tuple[Card, ...],
    starter: int,
    own_crib: bool,
    model: OpponentModel,
) -> tuple[Array, Array]:
    """The distribution without nobs, and the mean number of jacks."""
    theirs = model.rest_of_crib((*keep, *discards), int(own_crib))[:, starter]
    if discards:
        mine = np.arange(len(theirs)) == index_of(discards)
    else:  # I am taken to throw as they would.
        mine = model.rest_of_crib(keep, int(not own_crib))[:, starter]
    mine, theirs = mine / mine.sum(), theirs / theirs.sum()
    throws = np.flatnonzero(mine)
    points = crib_rank_points(THROWN)[throws, :, starter]
    by_ranks = np.bincount(points.ravel(), np.outer(mine[throws], theirs).ravel(), SCORES)
    return by_ranks, (mine + theirs) @ rank_counts(THROWN)[:, JACK - 1]


def _nobs_in(position: PlayPosition, jacks: Array, known: Sequence[Card]) -> Array:
    """The chance of nobs for a hand with so many jacks, of which the `known` cards are part."""
    if not position.all_suits_known or position.starter.rank == JACK:
        return nobs_probabilities(jacks, position.starter.rank - 1)
    seen = (*position.keep, *position.discards, *position.their_cards)
    if find_nobs(seen, position.starter):
        return np.full(np.shape(jacks), float(len(find_nobs(known, position.starter))))
    hidden = np.maximum(jacks - sum(card.rank == JACK for card in known), 0)
    return np.asarray(np.minimum(hidden / unseen_counts(seen)[JACK - 1], 1))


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
    tactics = tactics_in(position, to_go, objective.stakes(), model)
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
