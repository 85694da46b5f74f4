"""Values each discard by all that follows from it: both hands, the crib and the pegging.

The chance of winning needs the odds of every pair of totals, not just their means. The show is
worked out starter by starter, and the pegging is taken to depend on the keep alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribscore.cards.card import JACK, Card
from cribscore.data import Array, lazy_table, load
from cribscore.discard.analysis import hand_points, splits
from cribscore.discard.crib import CribOutlook, crib_rank_points
from cribscore.discard.opponent import THROWN
from cribscore.scoring.ranks import COPIES, RANKS, index_of, rank_counts, rank_points, unseen_counts
from cribscore.scoring.show import HAND_SIZE
from cribscore.scoring.table import HIGHEST_HAND, flush_points, heels_points, nobs_points
from cribscore.strategy.beliefs import convolution_matrix, flush_chances, keep_weights, with_bonus
from cribscore.strategy.choice import Choice, ranked
from cribscore.strategy.winning import GAINS, PointsToGo, after_gains, dealer_wins

# Pegging totals are tabled below this; the few that are higher count as the highest.
PEGGING_TOTALS = 20
_SCORES = HIGHEST_HAND + 1
_DEALER_SCORES = GAINS[1] - PEGGING_TOTALS + 1


class KeepOutcomes(NamedTuple):
    """How the play goes for each `[seat, keep]`, when both follow the solved strategy."""

    net: Array  # The keeper's mean points, less the opponent's.
    totals: Array  # [pone's points, dealer's points], in proportion to their odds.
    dealer_first: Array  # [pone needs, dealer needs], out of 255, given that both peg so many.


@lazy_table
def keep_outcomes() -> KeepOutcomes:
    return KeepOutcomes(**load("keeps"))


def rank_discards(
    hand: tuple[Card, ...], own_crib: bool, needs: PointsToGo | None, *, suited: bool = True
) -> tuple[Choice, ...]:
    """Best first, for a sorted hand. Without `needs`, by points alone."""
    outlook = CribOutlook.against_expert(hand, own_crib, flushes=suited)
    keeps, throws = splits(hand)
    my_hand = hand_points(keeps, outlook.starters())
    points = my_hand.mean(axis=1) + outlook.means(throws) * (1 if own_crib else -1)
    outcomes = (int(own_crib), [index_of(keep) for keep in keeps])
    points += keep_outcomes().net[outcomes]
    wins = np.zeros(len(throws))
    if needs is not None:
        pone_show, dealer_show = _shows(hand, throws, my_hand, outlook, own_crib)
        heels = heels_points()[outlook.starters()]
        wins = _dealer_chances(pone_show, dealer_show, heels, outcomes, *needs.by_seat(own_crib))
        wins = np.clip(wins if own_crib else 1 - wins, 0, 1)
    return ranked(zip(throws, points.tolist(), wins.tolist(), strict=True))


def _shows(
    hand: tuple[Card, ...],
    throws: Sequence[Sequence[Card]],
    my_hand: Array,
    outlook: CribOutlook,
    own_crib: bool,
) -> tuple[Array, Array]:
    """`[option, starter, points]`: odds for the pone's hand, and for the dealer's with the crib."""
    starters = outlook.starters()
    ranks = starters // COPIES
    their_hand = _their_hand(hand, own_crib)
    crib_points = crib_rank_points(THROWN)[[index_of(throw) for throw in throws]]
    crib = _odds_by_starter(crib_points, outlook.probabilities)
    if own_crib:
        pone = np.broadcast_to(their_hand[ranks], (*my_hand.shape, _SCORES))
        dealer = np.pad(crib, ((0, 0), (0, 0), (0, _SCORES - 1)))
    else:
        pone = (my_hand[..., None] == np.arange(_SCORES)).astype(float)
        dealer = (crib.transpose(1, 0, 2) @ convolution_matrix(their_hand, _SCORES)).transpose(
            1, 0, 2
        )

    ids = np.array([[card.id for card in throw] for throw in throws])
    nobs = nobs_points()[ids].sum(axis=1) + outlook.their_nobs() * len(starters)
    dealer = with_bonus(dealer, int(flush_points().max()), outlook.flush_chances(ids)[:, None])
    dealer = with_bonus(dealer[:, ranks], 1, nobs[:, starters])
    certain = heels_points()[starters] + my_hand * own_crib
    cells = np.minimum(certain[..., None] + np.arange(dealer.shape[-1]), _DEALER_SCORES - 1)
    return pone, _histograms(cells, dealer, _DEALER_SCORES)


def _their_hand(hand: Sequence[Card], own_crib: bool) -> Array:
    """`[starter's rank, points]`."""
    # Whatever the score: a player gives up points only when they are unlikely to matter.
    weights, counts = keep_weights(hand, own_crib, None), rank_counts(HAND_SIZE)
    weights /= weights.sum()
    starters = np.maximum(unseen_counts(hand) - counts, 0)
    odds = _odds_by_starter(rank_points(), weights[:, None] * starters)
    nobs = (weights * counts[:, JACK - 1]).sum() / COPIES * (np.arange(RANKS) != JACK - 1)
    return with_bonus(with_bonus(odds, 1, nobs), HAND_SIZE, (weights * flush_chances(())).sum())


def _odds_by_starter(points: Array, weights: Array) -> Array:
    """`[..., starter's rank, points]`, from arrays by `[..., cards, starter's rank]`."""
    weights = np.broadcast_to(weights, points.shape)
    odds = _histograms(points.swapaxes(-1, -2), weights.swapaxes(-1, -2), _SCORES)
    odds /= np.maximum(odds.sum(axis=-1, keepdims=True), np.finfo(float).tiny)
    return odds


def _histograms(values: Array, weights: Array, bins: int) -> Array:
    """A weighted `bincount` along the last axis."""
    shape = values.shape[:-1]
    starts = np.arange(0, np.prod(shape) * bins, bins).reshape(*shape, 1)
    counts = np.bincount((starts + values).ravel(), weights.ravel(), starts.size * bins)
    return counts.reshape(*shape, bins)


def _dealer_chances(
    pone_show: Array,
    dealer_show: Array,
    heels: Array,
    outcomes: tuple[int, list[int]],
    pone_needs: int,
    dealer_needs: int,
) -> Array:
    """The dealer's chance of the game, for each option."""
    pegging = keep_outcomes().totals[outcomes].astype(float)
    pegging /= pegging.sum(axis=(1, 2), keepdims=True)
    show = pone_show.transpose(0, 2, 1) @ dealer_show / len(heels)
    counted = after_gains(dealer_wins(), pone_needs, dealer_needs)
    # Most totals cannot happen with these keeps, and leaving them out saves time.
    show = show[:, : _past_last(show.any(axis=(0, 2))), : _past_last(show.any(axis=(0, 1)))]
    pone_pegs, dealer_pegs = np.nonzero(pegging.any(axis=0))
    # [pegging totals, pone's show, dealer's show]
    by_show = sliding_window_view(counted, show.shape[1:])[pone_pegs, dealer_pegs]
    before_show = pegging[:, pone_pegs, dealer_pegs] @ by_show.reshape(len(by_show), -1)
    chances: Array = (before_show * show.reshape(len(show), -1)).sum(axis=1)

    # Add the deals in which the pone's total gets there, but the dealer was out before the show.
    pegged = np.arange(PEGGING_TOTALS)
    gets_there = pegged + np.arange(_SCORES)[:, None] >= pone_needs
    for points in np.unique(heels).tolist():
        short = max(dealer_needs - points, 0)
        if short < PEGGING_TOTALS:
            pone_out = pone_show[:, heels == points].sum(axis=1) @ gets_there / len(heels)
            dealer_out = pegging[..., short:].sum(axis=2)
            if short and pone_needs < PEGGING_TOTALS:
                first = keep_outcomes().dealer_first[outcomes][:, pone_needs, short] / 255
                dealer_out[:, pone_needs:] *= first[:, None]
            chances += (pone_out * dealer_out).sum(axis=1)
    return chances


def _past_last(happens: Array) -> int:
    return int(happens.nonzero()[0][-1]) + 1
