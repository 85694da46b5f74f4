"""Values each discard by all that follows from it: both hands, the crib and the pegging.

The chance of each result needs the distribution of every pair of totals, not just their means. The
show is worked out starter by starter, and the pegging is taken to depend on the keep alone. That
is the pegging of a play for points, so in a close finish its solution corrects each keep's chance.
"""

from collections.abc import Sequence

import numpy as np

from cribscore.cards.card import Card
from cribscore.data import Array, lazy_table, load
from cribscore.discard.analysis import splits
from cribscore.discard.crib import CribOutlook, crib_rank_points
from cribscore.discard.keeps import hand_points
from cribscore.discard.opponent import THROWN
from cribscore.scoring.ranks import SUITS, index_of, unseen_counts
from cribscore.scoring.show import HEELS_POINTS, NOBS_POINTS
from cribscore.scoring.table import flush_points, heels_points, nobs_points
from cribscore.strategy import shows
from cribscore.strategy.beliefs import keep_weights
from cribscore.strategy.choice import Choice, Estimate, ranked
from cribscore.strategy.finishes import finish_at
from cribscore.strategy.hands import MOST_PEGGED, PONE
from cribscore.strategy.objective import Objective
from cribscore.strategy.opponent_model import points_model
from cribscore.strategy.results import (
    GAINS,
    RESULTS,
    PointsToGo,
    Race,
    first_wins,
    from_standpoint,
    with_chance,
)
from cribscore.strategy.shows import SCORES
from cribscore.strategy.winning import board_for

# The shipped probabilities of a keep's pegging are whole numbers of parts, out of this many.
PEGGING_PARTS = 4096
# A hand and crib that together score more are too rare to move any chance.
_DEALER_SCORES = 45


@lazy_table
def _keep_tables() -> dict[str, Array]:
    return load("keeps")


def pegging_means() -> Array:
    """`[seat, keep]`: the keeper's mean points in the play, less the opponent's."""
    return _keep_tables()["net"]


def pegging_race(seat: int, keeps: Sequence[int] | Array) -> Race:
    """How the play goes for each keep, when both follow the strategy for points."""
    return Race(*(_keep_tables()[name][seat, keeps] / PEGGING_PARTS for name in Race._fields))


def rank_discards(
    hand: tuple[Card, ...], own_crib: bool, objective: Objective
) -> tuple[Choice, ...]:
    """Best first, for a sorted hand."""
    outlook = CribOutlook.against_expert(hand, own_crib)
    keeps, throws = splits(hand)
    parts = zip(
        hand_points(keeps, outlook.starters()).mean(axis=1).tolist(),
        (outlook.means(throws) * (1 if own_crib else -1)).tolist(),
        pegging_means()[int(own_crib), [index_of(keep) for keep in keeps]].tolist(),
        strict=True,
    )
    results = np.zeros((len(throws), RESULTS))
    if objective.to_go is not None:
        results = _results(hand, own_crib, objective.to_go, outlook)
    return ranked(
        (
            Estimate(throw, {"hand": kept, "crib": crib, "pegging": pegging}, result)
            for throw, (kept, crib, pegging), result in zip(throws, parts, results, strict=True)
        ),
        objective,
    )


def _results(
    hand: tuple[Card, ...], own_crib: bool, to_go: PointsToGo, outlook: CribOutlook
) -> Array:
    """`[discard, result]`, with my wins first."""
    keeps = [index_of(keep) for keep in splits(hand)[0]]
    play, board = pegging_race(int(own_crib), keeps), board_for(to_go.target)
    pone_show, dealer_show = _shows(hand, outlook, own_crib)
    heels, (pone, dealer) = heels_points()[outlook.starters()], to_go.by_seat(own_crib)
    if pone >= GAINS[PONE] and dealer > MOST_PEGGED + HEELS_POINTS:
        # Nobody can be out before the dealer shows, so his heels may as well count with that.
        is_jack = heels > 0
        dealer_show[:, is_jack] = shows.with_bonus(
            dealer_show[:, is_jack], HEELS_POINTS, np.array(1)
        )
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
        if finish := finish_at(pone, dealer - points):
            chance = np.minimum(first_wins(found), 1)
            raised = chance * np.exp(finish.shifts[int(own_crib), keeps])
            found = with_chance(found, raised / (raised + 1 - chance))
        results += is_turned.mean() * found
    return from_standpoint(results, own_crib)


def _shows(hand: tuple[Card, ...], outlook: CribOutlook, own_crib: bool) -> tuple[Array, Array]:
    """`[discard, starter, points]`: the pone's hand, and the dealer's with the crib."""
    keeps, throws = splits(hand)
    starters = outlook.starters()
    ranks, my_hand = starters // SUITS, hand_points(keeps, starters)
    their_hand = shows.unseen_hand(
        keep_weights(hand, own_crib, points_model()), unseen_counts(hand)
    )
    crib_points = crib_rank_points(THROWN)[[index_of(throw) for throw in throws]]
    dealer = shows.by_starter(crib_points, outlook.probabilities)
    if own_crib:
        pone = np.broadcast_to(their_hand[ranks], (*my_hand.shape, SCORES))
    else:
        pone = (my_hand[..., None] == np.arange(my_hand.max() + 1)).astype(float)
        with_hand = dealer.transpose(1, 0, 2) @ shows.convolution_matrix(their_hand, SCORES)
        dealer = with_hand.transpose(1, 0, 2)[..., :_DEALER_SCORES]

    ids = np.array([[card.id for card in throw] for throw in throws])
    nobs = nobs_points()[ids].sum(axis=1) + outlook.their_nobs() * len(starters)
    dealer = shows.with_bonus(
        dealer, int(flush_points().max()), outlook.flush_chances(ids)[:, None]
    )
    dealer = shows.with_bonus(dealer[:, ranks], NOBS_POINTS, nobs[:, starters])
    if own_crib:
        cells = np.minimum(my_hand[..., None] + np.arange(SCORES), _DEALER_SCORES - 1)
        dealer = shows.histograms(cells, dealer, _DEALER_SCORES)
    return pone, dealer
