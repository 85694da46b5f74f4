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
from cribscore.strategy.outcomes import PointsToGo
from cribscore.strategy.search.beliefs import Tactics, present_playouts
from cribscore.strategy.search.play_position import PlayPosition
from cribscore.strategy.search.playouts import (
    Branches,
    Playouts,
    branches,
    cards_left,
    lay,
    systematic_sample,
)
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
    to_go: PointsToGo | None,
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
            playouts = lay(playouts, None, to_go)
            continue
        is_free = playouts.my_turn & (worth is not None or step == 0)
        if they_defend:
            is_free |= ~playouts.my_turn & (held == 2)
        chosen = branches(tactics.card_probabilities(playouts, is_free, to_go))
        steps.append(_Step(playouts, is_free & (held > 1) & (playouts.pegged_out == 0), chosen))
        playouts = lay(playouts, chosen, to_go)
    later = steps[1:]
    if worth is None or not any(one.is_deciding.any() for one in later):
        return playouts

    values, taken_at = playouts.weight * worth(playouts), []
    for before, is_deciding, chosen in reversed(later):
        is_taken, rows = np.ones(len(values), bool), len(before.weight)
        mine, theirs = is_deciding & before.my_turn, is_deciding & ~before.my_turn
        if mine.any():
            is_taken[_worse_choices(chosen, mine, before.history, values)] = False
        if theirs.any():
            is_taken[_worse_choices(chosen, theirs, np.arange(rows), -values)] = False
        taken_at.append(is_taken)
        values = np.bincount(chosen.playout, values * is_taken, rows)
    is_reached = np.ones(len(values), bool)
    for one, is_taken in zip(later, reversed(taken_at), strict=True):
        is_reached = is_reached.take(one.chosen.playout) & is_taken
    return playouts.select(np.flatnonzero(is_reached))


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


# Before the lead the opponent may hold any of 1,820 keeps. Rarer ones than this are sampled,
# unless both players are so close that one card could win.
_LEAST_SHARE = 1 / 700
# The same while nobody can peg out, by the number of cards laid. It costs 0.1 in 100 games.
_LEAST_SHARES_FAR_OFF = {0: 1 / 400, 1: 1 / 200, 2: 1 / 200}
# What a point is worth beside the game: just enough to choose among equal chances.
POINT_WEIGHT = 1e-11


class Lines:
    """Every way that the rest of the play may go, grouped by the card that I lay now.

    It runs the search once, and its methods then average over each card's group. `worth` values the
    end of a playout. With no points `to_go`, the game cannot end.

    Attributes:
        start: A playout for each keep that the opponent may hold.
        ends: Where they lead.
        ranks: The ranks that I may lay, ascending. Every result has a row for each.
        row: `[end]`: the row of the rank that I laid.
    """

    def __init__(
        self,
        position: PlayPosition,
        tactics: Tactics,
        to_go: PointsToGo | None,
        worth: Callable[[Playouts], Array],
    ) -> None:
        self.start = start = present_playouts(position, tactics, to_go)
        may_peg_out = to_go is not None and min(to_go.mine, to_go.theirs) <= MOST_PEGGED
        is_close = to_go is not None and tactics.is_close(to_go)
        is_far_off = to_go is not None and not may_peg_out
        if is_far_off and len(position.laid) in _LEAST_SHARES_FAR_OFF:
            start = systematic_sample(start, _LEAST_SHARES_FAR_OFF[len(position.laid)])
        elif not position.laid and not is_close:
            start = systematic_sample(start, _LEAST_SHARE)
        # A first card is valued with both players following the tactics after it. Planning my later
        # cards from so far off would be slow, and would count on their every small flaw. While only
        # points are at stake, it would add nothing to the tactics at any card.
        plans = not is_far_off and position.cards_held < HAND_SIZE
        # The solutions stop at the second card. One who then played for points would be too easy.
        they_defend = is_close and position.cards_held == min(SOLVED_SIZES)
        self.ends = ends_of_play(
            start, tactics, to_go if may_peg_out else None, worth if plans else None, they_defend
        )
        self.ranks = sorted({card.rank - 1 for card in position.legal})
        first, self._after = card_in(self.ends.history, cards_left(start) - 1)
        self.row = np.searchsorted(self.ranks, first)
        self.total = np.bincount(self.row, self.ends.weight)

    def reweighted(self, by_keep: Floats) -> "Lines":
        """The same lines, if each of their keeps were so many times as likely."""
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


def points_of_cards(position: PlayPosition, tactics: Tactics) -> dict[Card, float]:
    """My mean pegging less theirs after each card, whatever the score."""
    lines = Lines(position, tactics, None, lambda ends: POINT_WEIGHT * net_pegging(ends))
    by_rank = dict(zip(lines.ranks, lines.mean(net_pegging(lines.ends)).tolist(), strict=True))
    return {card: by_rank[card.rank - 1] for card in position.legal}
