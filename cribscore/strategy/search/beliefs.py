"""Which keep the opponent holds, by Bayes' rule.

A keep's weight is its prior, times the ways to deal it from the unseen cards, times the chance
that its holder would have laid what was laid. So whoever said go at 25 holds nothing under a seven.
"""

from collections.abc import Sequence

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array
from cribscore.scoring import COPIES, HAND_SIZE, heels, index_of, rank_counts, unseen_counts, ways
from cribscore.strategy.outcomes import PointsToGo
from cribscore.strategy.search.playouts import (
    Branches,
    Playouts,
    branches,
    cards_that_fit,
    lay,
    opening_playouts,
)
from cribscore.strategy.search.position import Position
from cribscore.strategy.search.tactics import (
    BEST_CARD,
    Tactics,
    points_tactics,
    tactics_at,
    winning_cards,
)
from cribscore.strategy.tables import all_hands

# How often an opponent is taken to lay any card that fits, instead of the model's. They know the
# starter and their discards, which the model does not. With much less, advice is too sure of their
# hand, and a review overstates errors.
_STRAY_PLAYS = 0.25
# Hardly anybody passes up a card that wins, but advice must still have an answer if they do.
_MISSED_WINS = 0.001


def tactics_in(position: Position, to_go: PointsToGo | None) -> Tactics:
    if to_go is None:
        return points_tactics()
    at_the_lead = _before_the_play(position, to_go).by_seat(position.own_crib)
    return tactics_at(*at_the_lead, heels(position.starter).points)


def keep_weights(seen: Sequence[Card], own_crib: bool, model: Tactics) -> Array:
    """How likely each keep is to be the opponent's, before they lay a card. Not normalised."""
    weights: Array = model.keep_priors[int(not own_crib)] * ways(HAND_SIZE, unseen_counts(seen))
    return weights


def present_playouts(position: Position, model: Tactics, to_go: PointsToGo | None) -> Playouts:
    """A playout for each keep that fits what the opponent has laid and when they said go."""
    seen = (*position.keep, *position.discards, position.starter)
    weights = keep_weights(seen, position.own_crib, model)
    shown = COPIES - unseen_counts(position.their_cards)
    for rank in np.flatnonzero(shown):
        weights *= rank_counts(HAND_SIZE)[:, rank] >= shown[rank]
    playouts = opening_playouts(index_of(position.keep), weights, i_lead=not position.own_crib)
    at_the_lead = to_go and _before_the_play(position, to_go)
    for mine, card, count in position.laid:
        # Whose turn it is, and on what count, tells of every go.
        agrees = (playouts.my_turn == mine) & (playouts.pile_count == count)
        fits = cards_that_fit(playouts, slice(None)) & agrees[:, None]
        ranks = all_hands().ranks.take(playouts.hand, axis=0)
        row, slot, chance = branches(fits & (ranks == card.rank - 1))
        if not mine:
            stray = np.full(len(agrees), _STRAY_PLAYS)
            if to_go and at_the_lead and to_go.theirs <= BEST_CARD:
                stray[winning_cards(playouts, agrees, at_the_lead)[0]] = _MISSED_WINS
            modelled = model.card_probabilities(playouts, ~agrees, at_the_lead)[row, slot]
            chance = (1 - stray[row]) * modelled + stray[row] / fits.sum(axis=1)[row]
        playouts = lay(playouts, Branches(row, slot, chance))
    is_now = playouts.my_turn & (playouts.pile_count == position.count_now)
    playouts = playouts.select(np.flatnonzero(is_now))
    no_points = np.zeros_like(playouts.my_points)
    return playouts._replace(
        weight=playouts.weight / playouts.weight.sum(), my_points=no_points, their_points=no_points
    )


def _before_the_play(position: Position, to_go: PointsToGo) -> PointsToGo:
    mine, theirs = position.pegged
    return PointsToGo(to_go.mine + mine, to_go.theirs + theirs, to_go.target)
