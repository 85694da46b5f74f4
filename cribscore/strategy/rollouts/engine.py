"""The array engine: cards, scores, the play and whole deals, for many games at once.

Every array has the games on its last axis, and single bytes for cards, which lets numpy work on
many games with each instruction. A hand is ascending ids, padded with `EMPTY`:

    hands[place, slot]   game 0   game 1
    [0, 0]                    2       17
    [0, 1]                   40    EMPTY
"""

import copy
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

import numpy as np

from cribscore.cards import RANK_VALUES
from cribscore.data import Array, Bools, Floats, Ints
from cribscore.game import Rules, deals_extra_card, is_searched, show_order, variant_of
from cribscore.scoring import (
    CARDS,
    HIGHEST_COUNT,
    NO_CARD,
    SUITS,
    cell_offsets,
    hand_tables,
    heels_points,
    keep_table,
)
from cribscore.strategy.tables import after_card, extend_history, lay_card

EMPTY = 127


class PerGame:
    """A value whose arrays all have the games on their last axis."""

    def select(self, games: Ints) -> Self:
        """A copy for some of the games, by their indexes."""
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(twin, name, value.take(games, axis=-1))
            elif isinstance(value, PerGame):
                setattr(twin, name, value.select(games))
        return twin


class Scores(PerGame):
    """`scores[side, game]`, which stop changing once a side is home. Side 0 has the lead."""

    def __init__(self, scores: Array, target: int) -> None:
        self.scores, self.target = scores.astype(np.int16), target
        self.live: Array = self.scores.max(axis=0) < target

    def peg(self, place: Array | int, points: Ints) -> None:
        side, points = wrapped(np.asarray(place, np.int8), len(self.scores)), points * self.live
        for number, scores in enumerate(self.scores):
            scores += points * (side == number)
        self.live = self.scores.max(axis=0) < self.target

    def next_deal(self) -> Ints:
        """The scores by the next deal's sides. The deal and the lead pass to the left."""
        return np.roll(self.scores, -1, axis=0)

    def to_go(self, place: Ints) -> Ints:
        return self.target - at_slots(self.scores, wrapped(place, len(self.scores)).astype(np.intp))


def lead_of(points: Ints) -> Floats:
    """Each side's points less the mean of the others', for `points[side, game]`."""
    return np.asarray((len(points) * points - points.sum(axis=0)) / (len(points) - 1))


def wrapped(numbers: Ints, size: int) -> Ints:
    """The remainder, for numbers below twice the size. Division is far slower on bytes."""
    return np.asarray(numbers - (numbers >= size) * np.int8(size))


def ranks_of(ids: Ints) -> Ints:
    """The rank of each card, from 0. An empty slot has a rank above the king."""
    return np.asarray(ids // np.int8(SUITS))


def values_of(ids: Ints) -> Ints:
    """What each card adds to the count. An empty slot has `NO_CARD`."""
    values: Array = np.minimum(ranks_of(ids) + 1, max(RANK_VALUES))
    values += (ids == EMPTY) * np.int8(NO_CARD - max(RANK_VALUES))
    return values


def take_out(hands: Ints, cards: Ints) -> None:
    """Removes one card from each of `hands[slot, game]`, and closes the gap."""
    hands[:-1] += (hands[:-1] >= cards) * (hands[1:] - hands[:-1])
    hands[-1] = EMPTY


def at_slots(hands: Ints, slots: Ints) -> Ints:
    return np.asarray(hands.take(slots * hands.shape[1] + np.arange(hands.shape[1])))


def sorted_hands(hands: Ints) -> Ints:
    """Sorts each game's cards by exchanging neighbours, which beats np.sort on so short an axis."""
    hands = hands.copy()
    for sweep in range(len(hands)):
        first, second = hands[sweep % 2 : -1 : 2], hands[sweep % 2 + 1 :: 2]
        first[:], second[:] = np.minimum(first, second), np.maximum(first, second)
    return hands


def draw_places(rng: np.random.Generator, limits: Sequence[int], games: int) -> Ints:
    """`[draw, game]`: distinct places, each below its limit. The limits must not fall.

    Each is drawn as a position among those still left, and then moved past the ones taken.
    """
    drawn = np.array(
        [
            rng.integers(limit - taken, size=games, dtype=np.int8)
            for taken, limit in enumerate(limits)
        ]
    )
    for place in range(len(limits) - 2, -1, -1):
        drawn[place + 1 :] += drawn[place + 1 :] >= drawn[place]
    return drawn


def by_weight(weights: Floats, draws: int, rng: np.random.Generator) -> Ints:
    """Indexes at even steps through the total, which is steadier than independent draws."""
    totals = weights.cumsum()
    steps = (np.arange(draws) + rng.random()) * (totals[-1] / draws)
    return rng.permutation(totals.searchsorted(steps, "right"))


class Plays(PerGame):
    """The pegging of many games, which all have the same number of cards left to lay.

    Attributes:
        hands: `[seats to the left of the player to move, slot, game]`.
        turn: The place of the player to move.
        is_again: Whether that player laid the last card too, so that the others are stuck.
        is_on: False once a variant's one count is over. Such a game goes on, but scores nothing.
        history: As the solved strategy knows it, in the game that has one.
    """

    def __init__(self, rules: Rules, hands: Ints, turn: int = 0) -> None:
        """`hands` are by place."""
        games, self.rules = hands.shape[-1], rules
        self.hands: Array = np.roll(hands, -turn, axis=0)
        self.turn: Array = np.full(games, turn, np.int8)
        self.count: Array = np.zeros(games, np.int8)
        self.tail: Array = np.zeros(games, np.int32)
        self.is_again: Array = np.zeros(games, bool)
        self.is_on: Array = np.ones(games, bool)
        self.history: Array = np.zeros(games, np.int64)

    def fits(self) -> Bools:
        """`[slot, game]`, for the player to move."""
        return np.asarray(values_of(self.hands[0]) <= HIGHEST_COUNT - self.count)

    def lay(self, cards: Ints) -> tuple[Array, Array]:
        """Lays a card in each game. Gives the place that laid it, and its points with any go."""
        hands, place, ranks = self.hands, self.turn, ranks_of(cards)
        take_out(hands[0], cards)
        step = lay_card(self.tail, self.count, ranks, *values_of(hands[:, 0]))
        turn, points, goes_on = step.turn, step.points, ~step.turn.count_ends
        if variant_of(self.rules).one_count:
            points *= self.is_on
            self.is_on = self.is_on & goes_on
        elif is_searched(self.rules):
            self.history = extend_history(self.history, ranks, after_card(turn))
        self.tail, self.count = step.tail, step.count_now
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


class Deals(PerGame):
    """Whole deals, by place in the order of play. A discard is a move for each card.

    Attributes:
        hands: `[place, slot, game]`, until the play begins, and then the keeps.
        throwers: The place that makes each of the first moves.
        moves: `[move, game]`: the card of each move so far, and then -1.
        movers: The place that made each.
    """

    def __init__(self, rules: Rules, cards: Ints, pegs: Scores, order: Sequence[int] = ()) -> None:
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
    def shuffled(cls, rules: Rules, pegs: Scores, rng: np.random.Generator) -> "Deals":
        cards = rules.players * rules.cards_dealt + deals_extra_card(rules) + 1
        return cls(rules, draw_places(rng, [CARDS] * cards, len(pegs.live)), pegs)

    @property
    def turn(self) -> Array:
        if self.plays:
            return self.plays.turn
        return np.full(len(self.starter), self.throwers[self.made], np.int8)

    @property
    def hand(self) -> Ints:
        """`[slot, game]`, for the player to move."""
        return np.asarray(
            self.plays.hands[0] if self.plays else self.hands[self.throwers[self.made]]
        )

    def legal(self) -> Ints:
        """`[slot, game]`: the mover's cards, with -1 for each that may not be chosen."""
        allowed = (self.plays.fits() if self.plays else self.hand != EMPTY) & self.pegs.live
        return np.asarray(self.hand | -(~allowed).view(np.int8))

    def move(self, cards: Ints) -> None:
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

    def is_played(self) -> Bools:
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
            table = hand_tables()[1] if is_crib else keep_table(len(cards))
            shown.append(
                (place, table.take(sum(map(np.take, cell_offsets(), cards)) + self.starter))
            )
        return shown
