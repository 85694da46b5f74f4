"""The play, in many games at once and for any number of seats."""

from itertools import pairwise

import numpy as np

from cribscore.data import Array
from cribscore.game import Rules, is_searched, variant_of
from cribscore.scoring import HIGHEST_COUNT, lay_ranks, next_turn
from cribscore.strategy.rollouts.arrays import PerGame, ranks_of, take_out, values_of, wrapped
from cribscore.strategy.tables import after_card, extend_history


class Plays(PerGame):
    """Every game has the same number of cards left to lay.

    Attributes:
        hands: `[seats to the left of the player to move, slot, game]`.
        turn: The place of the player to move.
        is_again: Whether that player laid the last card too, so that the others are stuck.
        is_on: False once a variant's one count is over. Such a game goes on, but scores nothing.
        history: As the solved strategy knows it, in the game that has one.
    """

    def __init__(self, rules: Rules, hands: Array, turn: int = 0) -> None:
        """`hands` are by place."""
        games, self.rules = hands.shape[-1], rules
        self.hands: Array = np.roll(hands, -turn, axis=0)
        self.turn: Array = np.full(games, turn, np.int8)
        self.count: Array = np.zeros(games, np.int8)
        self.tail: Array = np.zeros(games, np.int32)
        self.is_again: Array = np.zeros(games, bool)
        self.is_on: Array = np.ones(games, bool)
        self.history: Array = np.zeros(games, np.int64)

    def fits(self) -> Array:
        """`[slot, game]`, for the player to move."""
        return np.asarray(values_of(self.hands[0]) <= HIGHEST_COUNT - self.count)

    def lay(self, cards: Array) -> tuple[Array, Array]:
        """The place that laid each card, and its points with any go."""
        hands, place, ranks = self.hands, self.turn, ranks_of(cards)
        take_out(hands[0], cards)
        tail, count, points = lay_ranks(self.tail, self.count, ranks)
        turn = next_turn(count, *values_of(hands[:, 0]))
        points += turn.go_points
        goes_on = ~turn.count_ends
        if variant_of(self.rules).one_count:
            points *= self.is_on
            self.is_on = self.is_on & goes_on
        elif is_searched(self.rules):
            self.history = extend_history(self.history, ranks, after_card(turn))
        self.tail, self.count = tail * goes_on, count * goes_on
        self.is_again = goes_on & ~turn.other_is_next
        for passes in filter(np.any, turn.passes):
            # Each hand in turn changes places with the next, by exclusive or.
            mask = -passes.view(np.int8)
            for first, second in pairwise(hands):
                swap = (first ^ second) & mask
                first ^= swap
                second ^= swap
            self.turn = wrapped(self.turn + passes, len(hands))
        return place, points
