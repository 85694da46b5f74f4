"""What the opponent's hand and the crib are likely to hold."""

from collections.abc import Sequence

import numpy as np

from cribscore.cards.card import JACK, Card
from cribscore.data import Array, lazy_table, load
from cribscore.discard.crib import crib_rank_points, expert_probabilities
from cribscore.discard.opponent import THROWN
from cribscore.scoring.ranks import COPIES, index_of, rank_counts, unseen_counts, ways
from cribscore.scoring.show import HAND_SIZE, find_nobs
from cribscore.scoring.table import HIGHEST_HAND
from cribscore.strategy import playout
from cribscore.strategy.playout import Branches, Playouts
from cribscore.strategy.position import Position
from cribscore.strategy.winning import PointsToGo, is_endgame

# How often an opponent is taken to lay any card that fits, instead of the solved strategy's.
# This share best fits ExpertBot, which knows the starter, its discards and the score. With much
# less, advice is too sure of their hand, and a review overstates errors.
_STRAY_PLAYS = 0.25
# Good players go out of their way for a flush, which multiplies its odds by about this much.
FLUSH_PREFERENCE = 12


@lazy_table
def _habits() -> Array:
    return load("habits")["preferences"]


def keep_weights(seen: Sequence[Card], own_crib: bool, needs: PointsToGo | None) -> Array:
    """How likely each keep is to be the opponent's, before they lay a card. Not normalised."""
    preferences = _habits()[int(is_endgame(needs)), int(not own_crib)]
    weights: Array = preferences * ways(HAND_SIZE, unseen_counts(seen))
    return weights


def present_lines(position: Position, needs: PointsToGo | None) -> Playouts:
    """A line for each keep that fits what the opponent has laid and when they said go."""
    seen = (*position.keep, *position.discards, position.starter)
    weights = keep_weights(seen, position.own_crib, needs)
    shown = COPIES - unseen_counts(their_cards(position))
    for rank in np.flatnonzero(shown):
        weights *= rank_counts(HAND_SIZE)[:, rank] >= shown[rank]
    lines = playout.opening_lines(index_of(position.keep), weights, i_lead=not position.own_crib)
    for mine, card, count in position.laid:
        # Whose turn it is, and on what count, tells of every go.
        agrees = (lines.my_turn == mine) & (lines.pile_count == count)
        fits = playout.cards_that_fit(lines, slice(None)) & agrees[:, None]
        ranks = playout.all_hands().ranks.take(lines.hand, axis=0)
        line, slot, chance = playout.branches(fits & (ranks == card.rank - 1))
        if not mine:
            solved = playout.card_odds(lines)[line, slot]
            chance = (1 - _STRAY_PLAYS) * solved + _STRAY_PLAYS / fits.sum(axis=1)[line]
        lines = playout.lay(lines, Branches(line, slot, chance))
    lines = lines.select(np.flatnonzero(lines.my_turn & (lines.pile_count == position.count_now)))
    no_points = np.zeros_like(lines.my_points)
    return lines._replace(my_points=no_points, their_points=no_points)


def their_cards(position: Position) -> list[Card]:
    return [laid.card for laid in position.laid if not laid.mine]


@lazy_table
def _unpaired() -> Array:
    unpaired: Array = rank_counts(HAND_SIZE).max(axis=1) == 1
    return unpaired


def flush_chances(shown: Sequence[Card]) -> Array:
    """`[keep]`: the chance that it is a flush, given those of its cards whose suits are known."""
    by_chance = float(COPIES ** (max(len(shown), 1) - HAND_SIZE))
    if len({card.suit for card in shown}) > 1:
        by_chance = 0
    favoured = FLUSH_PREFERENCE * by_chance
    return _unpaired() * (favoured / (favoured + 1 - by_chance))


def nobs_chances(position: Position, jacks: Array, known: Sequence[Card]) -> Array:
    """The chance of nobs for a hand with so many jacks, of which the `known` cards are part."""
    if position.starter.rank == JACK:
        return jacks * 0.0
    if not position.all_suits_known:
        return jacks / COPIES
    seen = (*position.keep, *position.discards, *their_cards(position))
    if find_nobs(seen, position.starter):
        return jacks * 0.0 + len(find_nobs(known, position.starter))
    hidden = np.maximum(jacks - sum(card.rank == JACK for card in known), 0)
    chances: Array = np.minimum(hidden / unseen_counts(seen)[JACK - 1], 1)
    return chances


def crib_odds(position: Position) -> Array:
    """The chance of each crib score, leaving out the rare flush."""
    seen, starter = (*position.keep, *position.discards), position.starter.rank - 1
    theirs = expert_probabilities(seen, thrower_deals=not position.own_crib)[:, starter]
    if position.discards:
        mine = np.arange(len(theirs)) == index_of(position.discards)
    else:
        mine = expert_probabilities(seen, thrower_deals=position.own_crib)[:, starter]
    mine, theirs = mine / mine.sum(), theirs / theirs.sum()
    throws = np.flatnonzero(mine)
    points = crib_rank_points(THROWN)[throws, :, starter]
    odds = np.bincount(points.ravel(), np.outer(mine[throws], theirs).ravel(), HIGHEST_HAND + 1)
    jacks = (mine + theirs) @ rank_counts(THROWN)[:, JACK - 1]
    return with_bonus(odds, 1, nobs_chances(position, np.asarray(jacks), position.discards))


def convolution_matrix(odds: Array, starts: int) -> Array:
    """`[..., start, total]`: the odds of each total, when points with these odds join a start."""
    start = np.arange(starts)[:, None]
    totals = np.zeros((*odds.shape[:-1], starts, starts + odds.shape[-1] - 1))
    totals[..., start, start + np.arange(odds.shape[-1])] = odds[..., None, :]
    return totals


def with_bonus(odds: Array, points: int, chance: Array) -> Array:
    """Odds of scores (the last axis) after adding `points` by some chance. The top score holds."""
    moved = odds[..., :-points] * chance[..., None]
    result = odds.copy()
    result[..., :-points] -= moved
    result[..., points:] += moved
    return result
