"""One deal in each of many games, all at the same point of it. `DealState` has the rules."""

from collections.abc import Sequence

import numpy as np

from cribscore.data import Array
from cribscore.game import Rules, deals_extra_card, show_order, variant_of
from cribscore.scoring import CARDS, cell_offsets, heels_points, keep_table, tables
from cribscore.strategy.rollouts.arrays import (
    EMPTY,
    Pegs,
    PerGame,
    draw_places,
    sorted_hands,
    take_out,
)
from cribscore.strategy.rollouts.plays import Plays


class Deals(PerGame):
    """Arrays are by place, in the order of play. A discard is a move for each card.

    Attributes:
        hands: `[place, slot, game]`, until the play begins, and then the keeps.
        throwers: The place that makes each of the first moves.
        moves: `[move, game]`: the card of each move so far, and then -1.
        movers: The place that made each.
    """

    def __init__(self, rules: Rules, cards: Array, pegs: Pegs, order: Sequence[int] = ()) -> None:
        """`cards` are each place's hand, any card for the crib, and the starter.

        The places discard in the `order` given, or else from the lead round to the dealer.
        """
        self.rules, self.pegs, self.made = rules, pegs, 0
        held, games = rules.players * rules.cards_dealt, cards.shape[-1]
        by_place = np.split(cards[:held], rules.players)
        self.hands: Array = np.array(list(map(sorted_hands, by_place)))
        self._extra, self.starter = cards[held:-1], cards[-1]
        self.throwers = [
            place for place in order or range(rules.players) for _ in range(rules.cards_discarded)
        ]
        self.moves: Array = np.full((held, games), -1, np.int8)
        self.movers: Array = np.full((held, games), -1, np.int8)
        self.plays: Plays | None = None

    @classmethod
    def shuffled(cls, rules: Rules, pegs: Pegs, rng: np.random.Generator) -> "Deals":
        cards = rules.players * rules.cards_dealt + deals_extra_card(rules) + 1
        return cls(rules, draw_places(rng, [CARDS] * cards, len(pegs.live)), pegs)

    @property
    def turn(self) -> Array:
        if self.plays:
            return self.plays.turn
        return np.full(len(self.starter), self.throwers[self.made], np.int8)

    @property
    def hand(self) -> Array:
        """`[slot, game]`, for the player to move."""
        return np.asarray(
            self.plays.hands[0] if self.plays else self.hands[self.throwers[self.made]]
        )

    def legal(self) -> Array:
        """The same, with -1 for each card that may not be chosen."""
        allowed = (self.plays.fits() if self.plays else self.hand != EMPTY) & self.pegs.live
        return np.asarray(self.hand | -(~allowed).view(np.int8))

    def move(self, cards: Array) -> None:
        self.moves[self.made], self.movers[self.made] = cards, self.turn
        if self.plays:
            self.pegs.peg(*self.plays.lay(cards))
        else:
            take_out(self.hand, cards)
        self.made += 1
        if self.made == len(self.throwers):
            self.hands = self.hands[:, : variant_of(self.rules).kept]
            self.plays = Plays(self.rules, self.hands)
            self.pegs.peg(self.rules.players - 1, heels_points().take(self.starter))

    def is_played(self) -> Array:
        """Whether the play is over, so that the show is due."""
        if self.plays and self.made < len(self.moves):
            return ~self.plays.is_on
        return np.full(len(self.starter), self.plays is not None)

    def shows(self) -> list[tuple[int, Array]]:
        """Each place's hand and then the crib, with whose it is."""
        crib = sorted_hands(np.concatenate([self.moves[: len(self.throwers)], self._extra]))
        shown = []
        for place, is_crib in show_order(self.rules.players, self.rules.players - 1):
            cards = crib if is_crib else self.hands[place]
            table = tables()[1] if is_crib else keep_table(len(cards))
            shown.append(
                (place, table.take(sum(map(np.take, cell_offsets(), cards)) + self.starter))
            )
        return shown
