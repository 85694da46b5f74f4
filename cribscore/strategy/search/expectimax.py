"""Expectimax over the rest of the play, against every hand that the opponent may hold.

Going forward, my turns branch on every card and the opponent's on those that their model lays.
Going back, I take my best card at each turn. I cannot see their hand, so playouts with one history
must all take the same card: the one with the best total over them.

Say that I hold 5 and 9, and they hold a last card that is a king or a 2. There are two playouts at
first and four at the end, and the 5 is worth the mean of its two, weighted by those hands' chances.
"""

from collections.abc import Callable
from copy import copy
from typing import NamedTuple

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array, Bools, Floats, Ints
from cribscore.scoring import HAND_SIZE, RANKS
from cribscore.strategy.hidden import KnownCards
from cribscore.strategy.outcomes import Position
from cribscore.strategy.search.beliefs import present_playouts
from cribscore.strategy.search.playouts import (
    Branches,
    Playouts,
    branches,
    cards_left,
    lay,
    systematic_sample,
)
from cribscore.strategy.search.tactics import Tactics
from cribscore.strategy.tables import (
    MOST_PEGGED,
    SLOTS,
    SOLVED_SIZES,
    AfterCard,
    all_hands,
    card_in,
)


class _Step(NamedTuple):
    before: Playouts
    is_deciding: Bools  # Whether all the cards that fit were tried, for the best to be taken.
    chosen: Branches


def ends_of_play(
    start: Playouts,
    tactics: Tactics,
    at: Position | None,
    worth: Callable[[Playouts], Array] | None,
    they_defend: bool = False,
) -> Playouts:
    """How the play ends after each card that I may lay now. It must be my turn.

    `worth` values the end of a playout, and my later cards are the best by that. With None, they
    follow the model, as the opponent's do. If `they_defend`, their last choice is the worst for me.
    """
    playouts, steps = start, []
    for step in range(cards_left(start)):
        held = all_hands().size.take(playouts.hand)
        if step and held.max() < 2:
            playouts = lay(playouts, None, at)
            continue
        is_free = playouts.my_turn & (worth is not None or step == 0)
        if they_defend:
            is_free |= ~playouts.my_turn & (held == 2)
        chosen = branches(tactics.card_probabilities(playouts, is_free, at))
        steps.append(_Step(playouts, is_free & (held > 1) & (playouts.pegged_out == 0), chosen))
        playouts = lay(playouts, chosen, at)
    later = steps[1:]
    if worth is None or not any(one.is_deciding.any() for one in later):
        return playouts

    return playouts.select(_best_lines(later, playouts.weight * worth(playouts)))


def _best_lines(steps: list[_Step], values: Array) -> Ints:
    """The ends that are reached if every decision is the best, given each end's weighted value."""
    taken_at = []
    for before, is_deciding, chosen in reversed(steps):
        is_taken, rows = np.ones(len(values), bool), len(before.weight)
        mine, theirs = is_deciding & before.my_turn, is_deciding & ~before.my_turn
        if mine.any():
            is_taken[_worse_choices(chosen, mine, before.history, values)] = False
        if theirs.any():
            is_taken[_worse_choices(chosen, theirs, np.arange(rows), -values)] = False
        taken_at.append(is_taken)
        values = np.bincount(chosen.playout, values * is_taken, rows)
    is_reached = np.ones(len(values), bool)
    for one, is_taken in zip(steps, reversed(taken_at), strict=True):
        is_reached = is_reached.take(one.chosen.playout) & is_taken
    return np.flatnonzero(is_reached)


def _worse_choices(chosen: Branches, deciding: Bools, known: Ints, values: Floats) -> Ints:
    """The branches not taken, where playouts that are `known` alike must take the same card."""
    tried = np.flatnonzero(deciding.take(chosen.playout))
    _, situation = np.unique(known[deciding], return_inverse=True)
    situation = situation.take((np.cumsum(deciding) - 1).take(chosen.playout.take(tried)))
    slot = chosen.slot.take(tried)
    cells, size = situation * SLOTS + slot, (situation.max() + 1) * SLOTS
    totals = np.bincount(cells, values.take(tried), size)
    totals[np.bincount(cells, minlength=size) == 0] = -np.inf
    worse: Array = tried[slot != totals.reshape(-1, SLOTS).argmax(axis=1).take(situation)]
    return worse


# Before the lead the opponent may hold any of 1,820 keeps. Rarer ones than this are sampled.
_RAREST_AT_THE_LEAD = 1 / 700
# While nobody can peg out, more are sampled, by the cards laid so far. It costs 0.1 in 100 games.
_RAREST_FAR_OFF = {0: 1 / 400, 1: 1 / 200, 2: 1 / 200}


def _searched(
    start: Playouts,
    known: KnownCards,
    tactics: Tactics,
    at: Position | None,
    worth: Callable[[Playouts], Array],
) -> Playouts:
    """The ends of the play, searched only as closely as the score calls for."""
    laid, held = len(known.laid), len(known.hand)
    if at is not None and at.least_need > MOST_PEGGED:
        # Only points are at stake in the play, and for those the tactics need no planning.
        if laid in _RAREST_FAR_OFF:
            start = systematic_sample(start, _RAREST_FAR_OFF[laid])
        return ends_of_play(start, tactics, at=None, worth=None)

    is_close = at is not None and tactics.is_close(at)
    if not laid and not is_close:
        start = systematic_sample(start, _RAREST_AT_THE_LEAD)
    if held == HAND_SIZE:
        # Planning from my first card would be slow, and would count on their every small flaw.
        return ends_of_play(start, tactics, at, worth=None)
    # A finish is solved only to each player's second card. An opponent who went back to playing
    # for points after that would be too easy to beat.
    return ends_of_play(start, tactics, at, worth, is_close and held == min(SOLVED_SIZES))


# What a point is worth beside the game: just enough to choose among equal chances.
POINT_WEIGHT = 1e-11


class Lines:
    """Every way that the rest of the play may go, grouped by the card that I lay now.

    It runs the search once, and its methods then average over each card's group. `worth` values the
    end of a playout. Without a position `at`, the game cannot end.

    Attributes:
        start: A playout for each keep that the opponent may hold.
        ends: Where they lead.
        ranks: The ranks that I may lay, ascending. Every result has a row for each.
        row: `[end]`: the row of the rank that I laid.
    """

    def __init__(
        self,
        known: KnownCards,
        tactics: Tactics,
        at: Position | None,
        worth: Callable[[Playouts], Array],
    ) -> None:
        self.start = present_playouts(known, tactics, at)
        self.ends = _searched(self.start, known, tactics, at, worth)
        self.ranks = sorted({card.rank - 1 for card in known.legal})
        first, self._after = card_in(self.ends.history, cards_left(self.start) - 1)
        self.row = np.searchsorted(self.ranks, first)
        self.total = np.bincount(self.row, self.ends.weight)

    def reweighted(self, by_keep: Floats) -> "Lines":
        """A copy in which each of the opponent's keeps is so many times as likely."""
        lines, ends = copy(self), self.ends
        lines.ends = ends._replace(weight=ends.weight * by_keep.take(ends.their_keep))
        lines.total = np.bincount(self.row, lines.ends.weight)
        return lines

    def mean(self, by_end: Array) -> Floats:
        return np.asarray(np.bincount(self.row, self.ends.weight * by_end) / self.total)

    def reply_chances(self) -> Floats:
        """`[row, rank]`: that the opponent lays it next, on the same count."""
        shape, cards = (len(self.ranks), RANKS), cards_left(self.start)
        if cards == 1:
            return np.zeros(shape)
        cells = self.row * RANKS + card_in(self.ends.history, cards - 2)[0]
        answered = self.ends.weight * (self._after == AfterCard.OTHER_PLAYS)
        chances = np.bincount(cells, answered, shape[0] * RANKS).reshape(shape)
        return np.asarray(chances / self.total[:, None])


def net_pegging(ends: Playouts) -> Ints:
    return np.asarray(ends.my_points - ends.their_points)


def points_of_cards(known: KnownCards, tactics: Tactics) -> dict[Card, float]:
    """My mean pegging less theirs after each card, whatever the score."""
    lines = Lines(known, tactics, None, lambda ends: POINT_WEIGHT * net_pegging(ends))
    by_rank = dict(zip(lines.ranks, lines.mean(net_pegging(lines.ends)).tolist(), strict=True))
    return {card: by_rank[card.rank - 1] for card in known.legal}
