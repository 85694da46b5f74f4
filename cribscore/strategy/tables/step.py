"""One card of the play on arrays. The search, the rollouts and the solver all lay cards by it."""

from typing import NamedTuple

import numpy as np

from cribscore.data import Array, Ints
from cribscore.scoring import Turn, lay_ranks, next_turn


class Step(NamedTuple):
    """What a card scores, and the pile that the next card meets."""

    card_points: Array  # Without any go, which is in `turn`.
    turn: Turn
    reached: Array  # The count that the card makes.
    count_now: Array  # That count, or 0 if it has ended.
    tail: Array

    @property
    def points(self) -> Array:
        """The card's points, with any go or last card."""
        return np.asarray(self.card_points + self.turn.go_points)


def lay_card(tail: Array, count: Array, rank: Ints, *lowest: Array) -> Step:
    """Lays a rank on each pile.

    `lowest` is the lowest value then left in each hand, from the card's player going left.
    """
    tail, count, points = lay_ranks(tail, count, rank)
    turn = next_turn(count, *lowest)
    goes_on = ~turn.count_ends
    return Step(points, turn, count, count * goes_on, tail * goes_on)
