"""What the show and the later deals make of each way that the play can end."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribscore.cards import JACK, Card
from cribscore.data import Array, Floats
from cribscore.discard import THROWN, OpponentModel, crib_rank_points
from cribscore.scoring import (
    HAND_SIZE,
    HIGHEST_HAND,
    NOBS_POINTS,
    find_nobs,
    flush_points,
    index_of,
    rank_counts,
    rank_points,
    show_points,
    unseen_counts,
)
from cribscore.strategy.outcomes import (
    GAINS,
    RESULTS,
    SCORES,
    Goal,
    PointsToGo,
    convolution_matrix,
    flush_probabilities,
    from_standpoint,
    nobs_probabilities,
    result_table,
    with_bonus,
)
from cribscore.strategy.search.expectimax import Lines
from cribscore.strategy.search.play_position import PlayPosition, before_the_play
from cribscore.strategy.search.playouts import Playouts
from cribscore.strategy.tables import (
    DEALER,
    MOST_PEGGED,
    PONE,
    Needs,
)

_DEALER_GAINS = GAINS[DEALER] - HIGHEST_HAND


class _Table(NamedTuple):
    """First comes a row for each pair of gains before the crib, ordered by the pone's.

    From `pone_out` there is a row for each gain of the dealer's in a game that the pone ends, and
    from `dealer_out` the same for one that the dealer ends in the play.
    """

    results: Floats
    pone_gains: int
    pone_out: int
    dealer_out: int


@lru_cache(maxsize=8)
def _table(needs: Needs, goal: Goal, pone_hand: int, crib: tuple[float, ...]) -> _Table:
    counting = result_table(goal).counting(*needs)
    pone_gains = min(pone_hand + MOST_PEGGED + 1, GAINS[PONE], needs[PONE])
    # As one large product this would wake BLAS's threads, which cost far more than they save.
    counted = convolution_matrix(np.array(crib), _DEALER_GAINS) @ counting.counted[:pone_gains]
    rows = counted.reshape(-1, RESULTS), counting.pone_out, counting.dealer_out
    return _Table(np.concatenate(rows), pone_gains, len(rows[0]), len(rows[0]) + len(rows[1]))


class Showdown:
    """The results at the ends of playouts from one position, with the dealer's wins first.

    They are rows of one `_Table`, which counts from the lead, and so serves the whole deal.
    """

    def __init__(self, position: PlayPosition, to_go: PointsToGo, model: OpponentModel) -> None:
        self._own_crib, self._my_hand = position.own_crib, my_hand_points(position)
        self._my_keep, self._to_go = index_of(position.keep), to_go.by_seat(position.own_crib)
        at_the_lead = before_the_play(position, to_go).by_seat(position.own_crib)
        self._pegged = [then - now for then, now in zip(at_the_lead, self._to_go, strict=True)]
        self._crib = crib_in(position, model)
        pone_hand = HIGHEST_HAND if position.own_crib else self._my_hand
        self._table = _table(at_the_lead, to_go.goal, pone_hand, tuple(self._crib.tolist()))

        starter, theirs = position.starter, position.their_cards
        self._by_ranks = rank_points()[:, starter.rank - 1].astype(np.intp)
        suited = theirs if position.all_suits_known else ()
        self._flush = flush_probabilities(suited, model.rates)
        self._flush_points = int(flush_points()[0].min()) + bool(
            suited and suited[0].suit is starter.suit
        )
        jacks = rank_counts(HAND_SIZE)[:, JACK - 1]
        self._nobs = _nobs_in(position, jacks, theirs)

    def by_ranks_with(self, cut: int) -> "Showdown":
        """As if a card of this rank had been turned, to hands that hold no flush."""
        other = copy(self)
        other._by_ranks = rank_points()[:, cut].astype(np.intp)
        other._my_hand = int(other._by_ranks[self._my_keep])
        other._flush = np.zeros_like(self._flush)
        return other

    def worth(self, ends: Playouts, by_result: Floats) -> Floats:
        """The mean worth of each playout, given that of each result with my wins first."""
        by_row = self._table.results @ from_standpoint(by_result, self._own_crib)
        rows, chances = self._rows(ends)
        worth: Array = np.einsum("bp,bp->p", by_row.take(rows), chances)
        return worth

    def results(self, lines: Lines) -> Floats:
        """`[rank laid, result]`."""
        rows, chances = self._rows(lines.ends)
        shape = len(lines.ranks), len(self._table.results)
        cells, weights = rows + lines.row * shape[1], chances * lines.ends.weight
        by_row = np.bincount(cells.ravel(), weights.ravel(), shape[0] * shape[1]).reshape(shape)
        return np.asarray(by_row @ self._table.results / lines.total[:, None])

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
        table, (pone, dealer) = self._table, self._pegged
        rows = np.minimum(gains[PONE] + pone, table.pone_gains - 1) * _DEALER_GAINS
        rows = rows + np.minimum(gains[DEALER] + dealer, _DEALER_GAINS - 1)
        if self._to_go[PONE] <= gains[PONE].max():
            is_out = gains[PONE] >= self._to_go[PONE]
            rows = np.where(is_out, table.pone_out + dealer + pegged[DEALER], rows)
        if self._to_go[DEALER] <= pegged[DEALER].max():
            is_out = pegged[DEALER] >= self._to_go[DEALER]
            rows = np.where(is_out, table.dealer_out + pone + pegged[PONE], rows)
        return rows, chances


def my_hand_points(position: PlayPosition) -> int:
    return show_points(tuple(sorted(position.keep)), position.starter, False)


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
