"""Which keep the opponent holds, by Bayes' rule.

A keep's weight is its prior, times the ways to deal it from the unseen cards, times the chance
that its holder would have laid what was laid. So whoever said go at 25 holds nothing under a seven.
"""

from collections.abc import Sequence

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array
from cribscore.discard import Habits
from cribscore.scoring import COPIES, HAND_SIZE, heels, index_of, rank_counts, unseen_counts, ways
from cribscore.strategy.outcomes import PointsToGo, main_contest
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
    Tactics,
    tactics_at,
    winning_cards,
)
from cribscore.strategy.tables import all_hands


def tactics_in(position: Position, to_go: PointsToGo, stakes: Array, habits: Habits) -> Tactics:
    """They play for the contest that mattered most as the play began."""
    before = _before_the_play(position, to_go)
    needs = main_contest(before, position.own_crib, stakes).needs
    mine, theirs = needs[::-1] if position.own_crib else needs
    tactics = tactics_at(habits, needs, heels(position.starter).points)
    return tactics._replace(lines=(before.mine - mine, before.theirs - theirs))


def keep_weights(seen: Sequence[Card], own_crib: bool, keep_priors: Array) -> Array:
    """How likely each keep is to be the opponent's, before they lay a card. Not normalised."""
    weights: Array = keep_priors[int(not own_crib)] * ways(HAND_SIZE, unseen_counts(seen))
    return weights


def present_playouts(position: Position, tactics: Tactics, to_go: PointsToGo | None) -> Playouts:
    """A playout for each keep that fits what the opponent has laid and when they said go."""
    seen = (*position.keep, *position.discards, position.starter)
    weights = keep_weights(seen, position.own_crib, tactics.keep_priors)
    shown = COPIES - unseen_counts(position.their_cards)
    for rank in np.flatnonzero(shown):
        weights *= rank_counts(HAND_SIZE)[:, rank] >= shown[rank]
    playouts = opening_playouts(index_of(position.keep), weights, i_lead=not position.own_crib)
    at_the_lead = None if to_go is None else _before_the_play(position, to_go)
    rates = tactics.habits.rates
    for seat, card, count in position.laid:
        mine = seat == 0
        # Whose turn it is, and on what count, tells of every go.
        agrees = (playouts.my_turn == mine) & (playouts.pile_count == count)
        fits = cards_that_fit(playouts, slice(None)) & agrees[:, None]
        ranks = all_hands().ranks.take(playouts.hand, axis=0)
        row, slot, chance = branches(fits & (ranks == card.rank - 1))
        if not mine:
            stray = np.full(len(agrees), rates.stray_plays)
            if at_the_lead is not None:
                stray[winning_cards(playouts, agrees, at_the_lead)[0]] = rates.missed_wins
            modelled = tactics.card_probabilities(playouts, ~agrees, at_the_lead)[row, slot]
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
