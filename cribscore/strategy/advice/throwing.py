"""Values each discard by all that follows from it: both hands, the crib and the pegging.

The chance of each result needs the distribution of every pair of totals, not just their means. The
show is worked out starter by starter, and the pegging is taken to depend on the keep alone. That
is the pegging of a play for points, so in a close finish its solution corrects each keep's chance.
"""

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array
from cribscore.discard import (
    THROWN,
    CribOutlook,
    Habits,
    crib_rank_points,
    hand_points,
    keep_pegging,
    splits,
)
from cribscore.scoring import (
    HEELS_POINTS,
    NOBS_POINTS,
    SUITS,
    flush_points,
    heels_points,
    index_of,
    nobs_points,
    unseen_counts,
)
from cribscore.strategy.advice.choice import Choice, Estimate, ranked
from cribscore.strategy.advice.objective import Objective
from cribscore.strategy.outcomes import (
    GAINS,
    RESULTS,
    SCORES,
    PointsToGo,
    by_starter,
    contest_chances,
    contests,
    convolution_matrix,
    from_standpoint,
    histograms,
    result_table,
    results_of,
    shifted,
    unseen_hand,
    with_bonus,
)
from cribscore.strategy.search import keep_weights
from cribscore.strategy.tables import MOST_PEGGED, PONE, keep_shifts, pegging_race

# A hand and crib that together score more are too rare to move any chance.
_DEALER_SCORES = 45


def rank_discards(
    hand: tuple[Card, ...], own_crib: bool, objective: Objective, habits: Habits
) -> tuple[Choice, ...]:
    """Best first, for a sorted hand."""
    outlook = CribOutlook.against(habits, hand, own_crib)
    parts = parts_of_throws(hand, own_crib, outlook)
    results = _results(hand, own_crib, objective.to_go, outlook, habits)
    return ranked(map(Estimate, parts, parts.values(), results), objective)


def parts_of_throws(
    hand: tuple[Card, ...], own_crib: bool, outlook: CribOutlook
) -> dict[tuple[Card, ...], dict[str, float]]:
    """The mean points that each throw leads to, as in `Choice.parts`."""
    keeps, throws = splits(hand)
    hands = hand_points(keeps, outlook.starters()).mean(axis=1).tolist()
    cribs = (outlook.means(throws) * (1 if own_crib else -1)).tolist()
    peggings = keep_pegging()[int(own_crib), [index_of(keep) for keep in keeps]].tolist()
    return {
        throw: {"hand": kept, "crib": crib, "pegging": pegging}
        for throw, kept, crib, pegging in zip(throws, hands, cribs, peggings, strict=True)
    }


def _results(
    hand: tuple[Card, ...], own_crib: bool, to_go: PointsToGo, outlook: CribOutlook, habits: Habits
) -> Array:
    """`[discard, result]`, with my wins first."""
    keeps = [index_of(keep) for keep in splits(hand)[0]]
    play, board = pegging_race(int(own_crib), keeps), result_table(to_go.target)
    pone_show, dealer_show = _shows(hand, outlook, own_crib, habits)
    heels, (pone, dealer) = heels_points()[outlook.starters()], to_go.by_seat(own_crib)
    if pone >= GAINS[PONE] and dealer > MOST_PEGGED + HEELS_POINTS:
        # Nobody can be out before the dealer shows, so his heels may as well count with that.
        is_jack = heels > 0
        dealer_show[:, is_jack] = with_bonus(dealer_show[:, is_jack], HEELS_POINTS, np.array(1))
        heels = 0 * heels
    results = np.zeros((len(keeps), RESULTS))
    for points in sorted(set(heels.tolist())):
        is_turned = heels == points
        if points >= dealer:
            results += is_turned.mean() * board.counting(pone, 1).dealer_out[0]
            continue
        show = pone_show[:, is_turned].transpose(0, 2, 1) @ dealer_show[:, is_turned]
        found = board.counting(pone, dealer - points).after_play_and_show(
            play, show / is_turned.sum()
        )
        shifts = [
            keep_shifts(needs, int(own_crib), keeps)
            for needs in contests(pone, dealer - points, to_go.target)
        ]
        found = results_of(shifted(contest_chances(found), np.transpose(shifts)))
        results += is_turned.mean() * found
    return from_standpoint(results, own_crib)


def _shows(
    hand: tuple[Card, ...], outlook: CribOutlook, own_crib: bool, habits: Habits
) -> tuple[Array, Array]:
    """`[discard, starter, points]`: the pone's hand, and the dealer's with the crib."""
    keeps, throws = splits(hand)
    starters = outlook.starters()
    ranks, my_hand = starters // SUITS, hand_points(keeps, starters)
    their_hand = unseen_hand(
        keep_weights(hand, own_crib, habits.keep_priors), unseen_counts(hand), habits.rates
    )
    crib_points = crib_rank_points(THROWN)[[index_of(throw) for throw in throws]]
    dealer = by_starter(crib_points, outlook.probabilities)
    if own_crib:
        pone = np.broadcast_to(their_hand[ranks], (*my_hand.shape, SCORES))
    else:
        pone = (my_hand[..., None] == np.arange(my_hand.max() + 1)).astype(float)
        with_hand = dealer.transpose(1, 0, 2) @ convolution_matrix(their_hand, SCORES)
        dealer = with_hand.transpose(1, 0, 2)[..., :_DEALER_SCORES]

    ids = np.array([[card.id for card in throw] for throw in throws])
    nobs = nobs_points()[ids].sum(axis=1) + outlook.their_nobs() * len(starters)
    dealer = with_bonus(dealer, int(flush_points().max()), outlook.flush_chances(ids)[:, None])
    dealer = with_bonus(dealer[:, ranks], NOBS_POINTS, nobs[:, starters])
    if own_crib:
        cells = np.minimum(my_hand[..., None] + np.arange(SCORES), _DEALER_SCORES - 1)
        dealer = histograms(cells, dealer, _DEALER_SCORES)
    return pone, dealer
