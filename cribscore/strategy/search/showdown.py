"""What the show and the later deals make of each way that the play can end."""

from copy import copy
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array, Floats, Ints
from cribscore.discard import THROWN, OpponentModel, crib_rank_points
from cribscore.scoring import (
    HIGHEST_HAND,
    NOBS_POINTS,
    flush_points,
    index_of,
    rank_points,
    show_points,
)
from cribscore.strategy.hidden import (
    SCORES,
    KnownCards,
    convolution_matrix,
    flush_chances,
    jacks_in,
    nobs_chances,
    with_bonus,
)
from cribscore.strategy.outcomes import (
    GAINS,
    RESULTS,
    Contest,
    Goal,
    Position,
    from_standpoint,
    result_table,
)
from cribscore.strategy.search.expectimax import Lines
from cribscore.strategy.search.playouts import Playouts
from cribscore.strategy.tables import DEALER, MOST_PEGGED, PONE, Needs

_DEALER_GAINS = GAINS[DEALER] - HIGHEST_HAND


class _Endings:
    """The results of each way that a deal can end, as the rows of one table.

    Gains are counted from the lead, so that one table serves all the deal's cards.
    """

    def __init__(self, needs: Needs, goal: Goal, pone_hand: int, crib: tuple[float, ...]) -> None:
        counting = result_table(goal).counting(needs)
        self._pone_gains = min(pone_hand + MOST_PEGGED + 1, GAINS[PONE], needs.pone)
        # As one large product this would wake BLAS's threads, which cost far more than they save.
        with_crib = convolution_matrix(np.array(crib), _DEALER_GAINS)
        counted = (with_crib @ counting.counted[: self._pone_gains]).reshape(-1, RESULTS)
        self.results = np.concatenate([counted, counting.pone_out, counting.dealer_out])
        self._pone_out, self._dealer_out = len(counted), len(counted) + len(counting.pone_out)

    def crib_is_counted(self, pone_gain: Ints, dealer_gain: Ints) -> Ints:
        """The rows for deals with these gains before the crib."""
        rows = np.minimum(pone_gain, self._pone_gains - 1) * _DEALER_GAINS
        return np.asarray(rows + np.minimum(dealer_gain, _DEALER_GAINS - 1))

    def pone_goes_out(self, dealer_pegged: Ints) -> Ints:
        return self._pone_out + dealer_pegged

    def dealer_pegs_out(self, pone_pegged: Ints) -> Ints:
        return self._dealer_out + pone_pegged


_endings = lru_cache(maxsize=8)(_Endings)


class _Gain(NamedTuple):
    """One seat's points from now on, in each playout."""

    pegged: Array
    with_hand: Array  # The opponent's has a first axis of bonuses: none, nobs, a flush and both.


class Showdown:
    """The results at the ends of playouts from one position, with the dealer's wins first."""

    def __init__(self, known: KnownCards, at: Position, model: OpponentModel) -> None:
        self._own_crib, self._needs = at.own_crib, at.needs
        self._my_keep, self._my_hand = index_of(known.keep), my_hand_points(known)
        self._crib = crib_in(known, at.own_crib, model)
        at_the_lead = at.before(*known.pegged).needs
        self._pegged_so_far = at_the_lead.less(*self._needs)
        pone_hand = HIGHEST_HAND if at.own_crib else self._my_hand
        self._endings = _endings(at_the_lead, at.goal, pone_hand, tuple(self._crib.tolist()))

        self._by_ranks = rank_points()[:, known.cut.rank - 1].astype(np.intp)
        suited = known.their_cards if known.all_suits_known else []
        self._flush = flush_chances(suited, model.rates)
        takes_in_the_cut = bool(suited) and suited[0].suit is known.cut.suit
        self._flush_points = int(flush_points()[0].min()) + takes_in_the_cut
        self._nobs = nobs_chances(known, jacks_in(), known.their_cards)

    def by_ranks_with(self, cut: int) -> "Showdown":
        """A copy in which a card of this rank was turned, and no hand is a flush."""
        other = copy(self)
        other._by_ranks = rank_points()[:, cut].astype(np.intp)
        other._my_hand = int(other._by_ranks[self._my_keep])
        other._flush = np.zeros_like(self._flush)
        return other

    def worth(self, ends: Playouts, by_result: Floats) -> Floats:
        """The mean worth of each playout, given that of each result with my wins first."""
        by_row = self._endings.results @ from_standpoint(by_result, self._own_crib)
        rows, chances = self._rows(ends)
        worth: Array = np.einsum("bp,bp->p", by_row.take(rows), chances)
        return worth

    def results(self, lines: Lines) -> Floats:
        """`[rank laid, result]`."""
        rows, chances = self._rows(lines.ends)
        shape = len(lines.ranks), len(self._endings.results)
        cells, weights = rows + lines.row * shape[1], chances * lines.ends.weight
        by_row = np.bincount(cells.ravel(), weights.ravel(), shape[0] * shape[1]).reshape(shape)
        return np.asarray(by_row @ self._endings.results / lines.total[:, None])

    def by_route(self, lines: Lines, contest: Contest) -> Floats:
        """`[rank laid, seat, route]`: the chance of winning the contest in this deal."""
        needs, (pone, dealer, chances) = contest.needs, self._gains(lines.ends)
        pone_pegs, dealer_pegs = pone.pegged >= needs.pone, dealer.pegged >= needs.dealer
        # Nothing is pegged after the end, so if both got there, the one short of a line was first.
        if needs.pone < self._needs.pone:
            dealer_pegs &= ~pone_pegs
        else:
            pone_pegs &= ~dealer_pegs

        pone_shows = chances * ~(pone_pegs | dealer_pegs)
        pone_counts_out = pone.with_hand >= needs.pone
        dealer_shows = pone_shows * ~pone_counts_out
        short = np.clip(needs.dealer - dealer.with_hand, 0, SCORES)
        crib_is_enough = np.concatenate([[0], 1 - self._crib.cumsum()]).take(short)
        by_end = [
            [pone_pegs, (pone_shows * pone_counts_out).sum(axis=0), np.zeros(1)],
            [
                dealer_pegs,
                (dealer_shows * (short == 0)).sum(axis=0),
                (dealer_shows * crib_is_enough).sum(axis=0),
            ],
        ]
        return np.array([list(map(lines.mean, seat)) for seat in by_end]).transpose(2, 0, 1)

    def _gains(self, ends: Playouts) -> tuple[_Gain, _Gain, Array]:
        """The pone's gain, the dealer's, and the chance of each `[bonus, playout]`."""
        nobs, flush = self._nobs.take(ends.their_keep), self._flush.take(ends.their_keep)
        bonuses, chances = [0, NOBS_POINTS], np.array([1 - nobs, nobs])
        if flush.any():
            bonuses += [self._flush_points + bonus for bonus in bonuses]
            chances = np.concatenate([chances * (1 - flush), chances * flush])
        i_peg, they_peg = ends.my_points.astype(np.intp), ends.their_points.astype(np.intp)
        their_hand = self._by_ranks.take(ends.their_keep) + np.array(bonuses)[:, None]
        mine, theirs = _Gain(i_peg, i_peg + self._my_hand), _Gain(they_peg, they_peg + their_hand)
        return (theirs, mine, chances) if self._own_crib else (mine, theirs, chances)

    def _rows(self, ends: Playouts) -> tuple[Array, Array]:
        """`[bonus, playout]`: the row of the endings, and its chance."""
        pone, dealer, chances = self._gains(ends)
        endings, so_far = self._endings, self._pegged_so_far
        # From the last way that the deal can end to the first, so that the earlier overrides.
        rows = endings.crib_is_counted(
            so_far.pone + pone.with_hand, so_far.dealer + dealer.with_hand
        )
        if (is_out := pone.with_hand >= self._needs.pone).any():
            rows = np.where(is_out, endings.pone_goes_out(so_far.dealer + dealer.pegged), rows)
        if (is_out := dealer.pegged >= self._needs.dealer).any():
            rows = np.where(is_out, endings.dealer_pegs_out(so_far.pone + pone.pegged), rows)
        return rows, chances


def my_hand_points(known: KnownCards) -> int:
    return show_points(tuple(sorted(known.keep)), known.cut, False)


def crib_in(known: KnownCards, own_crib: bool, model: OpponentModel) -> Array:
    """The crib's distribution, leaving out the rare flush."""
    by_ranks, jacks = _crib_by_ranks(
        known.keep, known.discards, known.cut.rank - 1, own_crib, model
    )
    return with_bonus(by_ranks, NOBS_POINTS, nobs_chances(known, jacks, known.discards))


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
    return by_ranks, (mine + theirs) @ jacks_in(THROWN)
