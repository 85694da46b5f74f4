"""Which keep the opponent holds, found by replaying the cards laid against every keep.

A playout lives only while it agrees with whose turn it was and what the count was. So whoever said
go at 25 holds nothing under a seven. Its weight is that of `hidden/keeps.py`.
"""

from functools import lru_cache

import numpy as np

from cribscore.cards import Card
from cribscore.scoring import index_of, unseen_counts
from cribscore.strategy.hidden import KnownCards, Laid, chance_of_laying, keep_weights
from cribscore.strategy.outcomes import Position
from cribscore.strategy.search.playouts import (
    Branches,
    Playouts,
    cards_that_fit,
    lay,
    opening_playouts,
)
from cribscore.strategy.search.tactics import Tactics, winning_cards
from cribscore.strategy.tables import DEALER, PONE, slots_of_ranks


def present_playouts(known: KnownCards, tactics: Tactics, at: Position | None) -> Playouts:
    """A playout for each keep that fits what the opponent has laid and when they said go."""
    at_the_lead = at.before(*known.pegged) if at else None
    if at_the_lead and not tactics.goals_in_reach(at_the_lead):
        at_the_lead = None
    opening = known.keep, known.before_the_play, known.i_lead
    playouts = _replayed(*opening, tactics, at_the_lead, known.laid)
    is_now = playouts.my_turn & (playouts.pile_count == known.count_now)
    playouts = playouts.select(np.flatnonzero(is_now))
    no_points = np.zeros_like(playouts.my_points)
    return playouts._replace(
        weight=playouts.weight / playouts.weight.sum(), my_points=no_points, their_points=no_points
    )


@lru_cache(maxsize=32)  # So each decision of a deal goes on from the one before.
def _replayed(
    keep: tuple[Card, ...],
    seen: tuple[Card, ...],
    i_lead: bool,
    tactics: Tactics,
    at_the_lead: Position | None,
    laid: tuple[Laid, ...],
) -> Playouts:
    """The playouts in which these cards were laid, given those `seen` before the play."""
    if not laid:
        priors = tactics.keep_priors[DEALER if i_lead else PONE]
        weights = keep_weights(priors, unseen_counts(seen))
        return opening_playouts(index_of(keep), weights, i_lead=i_lead)
    playouts, last = _replayed(keep, seen, i_lead, tactics, at_the_lead, laid[:-1]), laid[-1]
    agrees = (playouts.my_turn == last.mine) & (playouts.pile_count == last.count_before)
    slots = slots_of_ranks()[last.card.rank - 1].take(playouts.hand)
    (rows,) = (agrees & (slots >= 0)).nonzero()
    if last.mine:
        return lay(playouts, Branches(rows, slots.take(rows), np.ones(1)))

    playouts, slots, rows = playouts.select(rows), slots.take(rows), np.arange(len(rows))
    strays = np.full(len(rows), tactics.model.rates.stray_plays)
    if at_the_lead:
        can_win, _ = winning_cards(playouts, np.ones(len(rows), bool), at_the_lead)
        strays[can_win] = tactics.model.rates.missed_wins
    by_tactics = tactics.card_probabilities(playouts, np.zeros(len(rows), bool), at_the_lead)
    at_random = 1 / cards_that_fit(playouts, slice(None)).sum(axis=1)
    chances = chance_of_laying(by_tactics[rows, slots], at_random, strays)
    return lay(playouts, Branches(rows, slots, chances))
