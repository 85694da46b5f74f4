"""Values each discard by all that follows from it: both hands, the crib and the pegging.

The chance of each result needs the distribution of every pair of totals, not just their means. The
show is worked out starter by starter, and the pegging is taken to depend on the keep alone. That
is the pegging of a play for points, so near a line the solved finishes correct each keep's chance.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribscore.cards import Card, known_to_match
from cribscore.data import Array, Bools, Floats
from cribscore.discard import (
    THROWN,
    TIE_DECIMALS,
    CribOutlook,
    OpponentModel,
    Seating,
    crib_rank_points,
    hand_points,
    parts_of_throws,
)
from cribscore.scoring import (
    HAND_SIZE,
    HEELS_POINTS,
    NOBS_POINTS,
    SUITS,
    flush_points,
    heels_points,
    index_of,
    nobs_points,
    unseen_counts,
)
from cribscore.strategy.hidden import (
    SCORES,
    by_starter,
    convolution_matrix,
    histograms,
    keep_weights,
    unseen_hand,
    with_bonus,
)
from cribscore.strategy.outcomes import (
    GAINS,
    LEAST_CHANCE,
    ROUTES,
    WITHIN_REACH,
    Contest,
    Estimate,
    Position,
    Routes,
    by_play_and_show,
    contest_chances,
    contests,
    from_standpoint,
    result_table,
    results_of,
    searched_routes,
    shifted,
)
from cribscore.strategy.tables import DEALER, PONE, Needs, keep_shifts, pegging_race

# A hand and crib that together score more are too rare to move any chance.
_DEALER_SCORES = 45


def _far_behind(mine: int, theirs: int) -> float:
    """How many points a throw may give up and still be worth valuing, given what each needs.

    The nearer the end, and the further I trail, the more a gamble is worth. The figures are set
    from what the best throw gave up in random positions, so a rare better throw may be missed.
    """
    if min(mine, theirs) <= 30:
        return np.inf
    return max(55 / min(mine, theirs), 0.5) + max(mine - theirs, 0) / 40


Throw = tuple[Card, ...]


class _Cut(NamedTuple):
    """The starters that give the dealer the same points for his heels."""

    heels: int
    is_turned: Bools
    show: Floats  # [discard, pone's hand, dealer's hand and crib]
    for_points: Floats  # [discard, result]
    corrected: Floats


class Prospects:
    """What may follow some throws. Results have a row for each, with the dealer's wins first."""

    def __init__(
        self,
        hand: tuple[Card, ...],
        throws: Sequence[Throw],
        at: Position,
        outlook: CribOutlook,
        model: OpponentModel,
    ) -> None:
        self._own_crib, self._needs, self._goal = at.own_crib, at.needs, at.goal
        keeps = [_keep_after(hand, throw) for throw in throws]
        self._keeps = [index_of(keep) for keep in keeps]
        self._is_flush = [all(known_to_match(card, keep[0]) for card in keep) for keep in keeps]
        self._play = pegging_race(int(at.own_crib), self._keeps)
        shows = _shows(hand, keeps, throws, outlook, at.own_crib, model)
        self._pone, self._dealer, self._with_crib = shows
        heels = heels_points()[outlook.starters()]
        if self._needs.pone >= GAINS[PONE] and self._needs.dealer > WITHIN_REACH:
            # Nobody can be out before the dealer shows, so his heels may as well count with that.
            with_jack = self._with_crib[:, heels > 0]
            self._with_crib[:, heels > 0] = with_bonus(with_jack, HEELS_POINTS, np.array(1))
            heels = np.zeros_like(heels)
        self._cuts = [self._cut(points, heels == points) for points in set(heels.tolist())]

    def results(self) -> Floats:
        return np.asarray(sum(cut.is_turned.mean() * cut.corrected for cut in self._cuts))

    def by_route(self, contest: Contest) -> Floats:
        """`[discard, seat, route]`. Each seat's routes are corrected as its chance was."""
        found = np.zeros((len(self._keeps), 2, len(ROUTES)))
        for cut in self._cuts:
            needs = contest.needs.less(dealer=cut.heels)
            hands = self._joint(self._dealer, cut.is_turned)
            dealers = contest_chances(np.array([cut.for_points, cut.corrected]))[
                ..., contest.number
            ]
            before, after = np.stack([1 - dealers, dealers], axis=-1)
            scale = cut.is_turned.mean() * after / np.maximum(before, LEAST_CHANCE)
            found += scale[..., None] * by_play_and_show(needs, self._play, hands, cut.show)
        return found

    def _cut(self, heels: int, is_turned: Bools) -> _Cut:
        table, show = result_table(self._goal), self._joint(self._with_crib, is_turned)
        needs = self._needs.less(dealer=heels)
        if needs.dealer <= 0:
            results = np.tile(table.counting(self._needs).dealer_out[0], (len(show), 1))
            return _Cut(heels, is_turned, show, results, results)
        results = table.counting(needs).after_play_and_show(self._play, show)
        shifts = list(map(self._shifts, contests(needs, self._goal)))
        corrected = results_of(shifted(contest_chances(results), np.transpose(shifts)))
        return _Cut(heels, is_turned, show, results, corrected)

    def _shifts(self, needs: Needs) -> Floats:
        shifts = keep_shifts(needs, int(self._own_crib), self._keeps)
        if self._own_crib or needs.pone <= 1 or not any(self._is_flush):
            return shifts
        # The solutions know no suits. A flush puts the pone four points nearer, but the dealer
        # still plays to the score on the board, and halfway between the two measures well.
        nearer = keep_shifts(Needs(max(needs.pone - HAND_SIZE, 1), needs.dealer), PONE, self._keeps)
        return np.where(self._is_flush, (shifts + nearer) / 2, shifts)

    def _joint(self, dealer: Floats, is_turned: Bools) -> Floats:
        """`[discard, pone's points, dealer's points]`, over some starters."""
        both = self._pone[:, is_turned].transpose(0, 2, 1) @ dealer[:, is_turned]
        return np.asarray(both / is_turned.sum())


def _shows(
    hand: tuple[Card, ...],
    keeps: Sequence[tuple[Card, ...]],
    throws: Sequence[Throw],
    outlook: CribOutlook,
    own_crib: bool,
    model: OpponentModel,
) -> tuple[Array, Array, Array]:
    """`[discard, starter, points]`: the pone's hand, the dealer's, and that with the crib."""
    starters = outlook.starters()
    ranks, my_points = starters // SUITS, hand_points(keeps, starters)
    mine = (my_points[..., None] == np.arange(my_points.max() + 1)).astype(float)
    priors, unseen = model.keep_priors[PONE if own_crib else DEALER], unseen_counts(hand)
    their_hand = unseen_hand(keep_weights(priors, unseen), unseen, model.rates)
    theirs = np.broadcast_to(their_hand[ranks], (*my_points.shape, SCORES))

    crib_points = crib_rank_points(THROWN)[[index_of(throw) for throw in throws]]
    total = by_starter(crib_points, outlook.probabilities)
    if not own_crib:  # Their hand goes by ranks too, so it is quicker to add it before the suits.
        with_hand = total.transpose(1, 0, 2) @ convolution_matrix(their_hand, SCORES)
        total = with_hand.transpose(1, 0, 2)[..., :_DEALER_SCORES]
    ids = np.array([[card.id for card in throw] for throw in throws])
    nobs = nobs_points()[ids].sum(axis=1) + outlook.their_nobs() * len(starters)
    total = with_bonus(total, int(flush_points().max()), outlook.flush_chances(ids)[:, None])
    total = with_bonus(total[:, ranks], NOBS_POINTS, nobs[:, starters])
    if not own_crib:
        return mine, theirs, total
    cells = np.minimum(my_points[..., None] + np.arange(SCORES), _DEALER_SCORES - 1)
    return theirs, mine, histograms(cells, total, _DEALER_SCORES)


def _keep_after(hand: tuple[Card, ...], throw: Throw) -> tuple[Card, ...]:
    return tuple(card for card in hand if card not in throw)


class ThrowSearch:
    """The throws from one sorted hand."""

    def __init__(self, hand: tuple[Card, ...], at: Position, model: OpponentModel) -> None:
        self._hand, self._at, self._model = hand, at, model
        seating = Seating(model, at.places)
        self._outlook = seating.outlook(hand)
        self._parts = parts_of_throws(hand, seating, self._outlook)

    def contenders(self) -> list[Throw]:
        """The throws that may be the best. Of those that differ only in idle suits, the lowest."""
        totals = {throw: sum(parts.values()) for throw, parts in self._parts.items()}
        least = max(totals.values()) - _far_behind(self._at.my_need, self._at.their_need)
        unlike: dict[tuple[int, float], Throw] = {}
        for throw, total in totals.items():
            if total > least:
                unlike.setdefault((index_of(throw), round(total, TIE_DECIMALS)), throw)
        return list(unlike.values())

    def estimates(self, only: Sequence[Throw] = (), *, reasons: bool = True) -> list[Estimate]:
        """Values every throw, or `only` some. Without `reasons`, the estimates have no routes."""
        throws, at = only or list(self._parts), self._at
        prospects = Prospects(self._hand, throws, at, self._outlook, self._model)
        results = prospects.results()
        routes: Sequence[Routes | None] = [None] * len(throws)
        if reasons:
            routes = searched_routes(at, results, prospects.by_route)
        return [
            Estimate(throw, self._parts[throw], mine, route, keep=_keep_after(self._hand, throw))
            for throw, mine, route in zip(
                throws, from_standpoint(results, at.own_crib), routes, strict=True
            )
        ]
