"""The ways that the play may go, grouped by the card that I lay now."""

from collections.abc import Callable

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array
from cribscore.scoring import RANKS
from cribscore.strategy.outcomes import PointsToGo
from cribscore.strategy.search.beliefs import present_playouts
from cribscore.strategy.search.expectimax import ends_of_play
from cribscore.strategy.search.playouts import Playouts, cards_left, systematic_sample
from cribscore.strategy.search.position import Position
from cribscore.strategy.search.tactics import BEST_CARD, Tactics
from cribscore.strategy.tables import MOST_PEGGED, AfterCard, card_in

# Before the lead the opponent may hold any of 1,820 keeps. Rarer ones than this are sampled,
# unless both players are so close that one card could win.
_LEAST_SHARE = 1 / 700
# What a point is worth beside the game: just enough to choose among equal chances.
POINT_WEIGHT = 1e-11


class Lines:
    """`worth` values the end of a playout. With no points `to_go`, the game cannot end.

    Attributes:
        start: A playout for each keep that the opponent may hold.
        ends: Where they lead.
        ranks: The ranks that I may lay, ascending. Every result has a row for each.
        row: `[end]`: the row of the rank that I laid.
    """

    def __init__(
        self,
        position: Position,
        tactics: Tactics,
        to_go: PointsToGo | None,
        worth: Callable[[Playouts], Array],
    ) -> None:
        self.start = start = present_playouts(position, tactics, to_go)
        may_peg_out = to_go is not None and min(to_go.mine, to_go.theirs) <= MOST_PEGGED
        is_close = to_go is not None and max(np.subtract(to_go[:2], tactics.lines)) <= BEST_CARD
        if not position.laid and not is_close:
            start = systematic_sample(start, _LEAST_SHARE)
        # A first card is valued with both players following the tactics after it. Planning my later
        # cards from so far off would be slow, and would count on their every small flaw.
        has_played = any(laid.mine for laid in position.laid)
        self.ends = ends_of_play(
            start, tactics, to_go if may_peg_out else None, worth if has_played else None
        )
        self.ranks = sorted({card.rank - 1 for card in position.legal})
        first, self._after = card_in(self.ends.history, cards_left(start) - 1)
        self.row = np.searchsorted(self.ranks, first)
        self.total = np.bincount(self.row, self.ends.weight)

    def mean(self, by_end: Array) -> Array:
        return np.asarray(np.bincount(self.row, self.ends.weight * by_end) / self.total)

    def reply_chances(self) -> Array:
        """`[row, rank]`: that the opponent lays it next, on the same count."""
        shape, cards = (len(self.ranks), RANKS), cards_left(self.start)
        if cards == 1:
            return np.zeros(shape)
        cells = self.row * RANKS + card_in(self.ends.history, cards - 2)[0]
        answered = self.ends.weight * (self._after == AfterCard.OTHER_PLAYS)
        chances = np.bincount(cells, answered, shape[0] * RANKS).reshape(shape)
        return np.asarray(chances / self.total[:, None])


def net_pegging(ends: Playouts) -> Array:
    return np.asarray(ends.my_points - ends.their_points)


def points_of_cards(position: Position, tactics: Tactics) -> dict[Card, float]:
    """My mean pegging less theirs after each card, whatever the score."""
    lines = Lines(position, tactics, None, lambda ends: POINT_WEIGHT * net_pegging(ends))
    by_rank = dict(zip(lines.ranks, lines.mean(net_pegging(lines.ends)).tolist(), strict=True))
    return {card: by_rank[card.rank - 1] for card in position.legal}
