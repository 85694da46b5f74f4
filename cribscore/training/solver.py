"""Solves two-player pegging by counterfactual regret minimisation, over the whole tree.

Everything rests on one walk, `PeggingGame.value`. It carries one seat's reach down the tree, and
brings the other seat's values back up. What happens at the decisions makes it a step of learning,
an evaluation, or a best response.

The learning is discounted CFR (Brown and Sandholm, 2019): at each decision, lay each card in
proportion to how much has been lost by not laying it. The average of those strategies tends to
an equilibrium.
"""

from collections.abc import Callable
from functools import cache
from math import factorial
from typing import NamedTuple

import numpy as np

from cribscore.data import Array
from cribscore.scoring.piles import pile_tables
from cribscore.scoring.play import HIGHEST_COUNT
from cribscore.scoring.ranks import RANKS, rank_counts, ways
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.hands import DEALER, PONE, hands_of
from cribscore.training import kernels
from cribscore.training.tree import Block, last_cards

# A strategy gives a block's odds[node, hand, slot].
Strategy = Callable[[Block], Array]
# Given the other seat's block and reach[node, hand], the reach[node, hand, slot] of each card.
Split = Callable[[Block, Array], Array]
# Given one's own block and the values[node, hand, slot] of each card, the values[node, hand].
Decide = Callable[[Block, Array], Array]

# While learning, every card keeps this much reach, so that even the answers to bad play are learnt.
_TREMBLE = 1e-4
# The first strategies are noise, which would linger wherever good play never goes.
_WARM_UP = 5


class Bounds(NamedTuple):
    """The dealer's net points a deal under a strategy, and when one seat best exploits it."""

    against_best_pone: float
    value: float
    for_best_dealer: float

    @property
    def exploitability(self) -> float:
        """The most that either seat can gain by leaving the strategy."""
        return max(self.value - self.against_best_pone, self.for_best_dealer - self.value)


class PeggingGame:
    """A tree, and `preferences[seat, keep]`: how much likelier than chance each keep is."""

    def __init__(self, root: Block, preferences: Array) -> None:
        self.root = root
        self._endings = {block: last_cards(block) for block in root.walk() if block.is_ending}
        deck, counts = root.unseen[0].astype(int), rank_counts(HAND_SIZE)
        pone_keeps = preferences[PONE] * ways(HAND_SIZE, deck)
        self._all_deals = sum(
            pone_keeps[keep] * (preferences[DEALER] @ ways(HAND_SIZE, deck - counts[keep]))
            for keep in np.flatnonzero(pone_keeps)
        )
        # The tree counts each order of drawing equal ranks as a different deal.
        orders = np.array([factorial(count) for count in range(HAND_SIZE + 1)])[counts].prod(axis=1)
        self._start = (preferences / orders).astype(np.float32)

    def value(self, seat: int, split: Split, decide: Decide) -> float:
        """The net points a deal for `seat`, which decides, against the seat that splits."""
        other = 1 - seat

        def values(block: Block, reach: Array) -> Array:
            if block.is_ending:
                return self._ending_values(block, seat, reach)
            nodes, size = len(reach), block.left[seat]
            hands = len(hands_of(size).lowest)
            if block.mover == seat:
                by_slot = np.zeros((nodes, hands * size), np.float32)
                for child in block.children:
                    below = values(child, kernels.reach_after_waiting(reach, *_waits(child, other)))
                    kernels.add_laying_values(by_slot, below, *_lays(child, seat))
                return decide(block, by_slot.reshape(nodes, hands, size))
            total = np.zeros((nodes, hands), np.float32)
            reach_by_slot = split(block, reach).reshape(nodes, -1)
            for child in block.children:
                after = kernels.reach_after_laying(reach_by_slot, *_lays(child, other))
                kernels.add_waiting_values(total, values(child, after), *_waits(child, seat))
            return total

        by_keep = values(self.root, self._start[other][None])[0]
        return float(by_keep.astype(float) @ self._start[seat] / self._all_deals)

    def play(self, seat: int, own: Strategy, against: Strategy) -> float:
        """The net points a deal for `seat` when both follow fixed strategies."""
        return self.value(
            seat,
            _follow(against),
            lambda block, by_slot: np.einsum("nhs,nhs->nh", own(block), by_slot),
        )

    def best_response(self, seat: int, against: Strategy) -> float:
        """The net points a deal for `seat` when it plays its best against a known strategy."""
        return self.value(seat, _follow(against), best_cards)

    def bounds(self, strategy: Strategy) -> Bounds:
        return Bounds(
            -self.best_response(PONE, strategy),
            self.play(DEALER, strategy, strategy),
            self.best_response(DEALER, strategy),
        )

    def _ending_values(self, block: Block, seat: int, reach: Array) -> Array:
        lead = block.points if block.mover == DEALER else -block.points
        by_room = pile_tables().values.searchsorted(np.arange(HIGHEST_COUNT + 1), side="right")
        return kernels.ending_values(
            seat == block.mover,
            reach,
            lead,
            block.deals,
            block.unseen,
            by_room.take(_room(block)),
            *self._endings[block],
        )


class Solver:
    """Learns a strategy for both seats, an iteration at a time."""

    def __init__(self, game: PeggingGame) -> None:
        self.game = game
        self.iterations = 0
        self._regrets = {
            block: np.zeros((len(block.count), *_card_values(block).shape), np.float32)
            for block in game.root.walk()
            if not block.is_ending
        }
        self._averages = {block: np.zeros_like(zeros) for block, zeros in self._regrets.items()}

    def iterate(self) -> None:
        self.iterations += 1
        keep_gains = self.iterations**1.5 / (self.iterations**1.5 + 1)
        weight = max(self.iterations - _WARM_UP, 0) ** 2.0

        def split(block: Block, reach: Array) -> Array:
            odds = _normalised(block, self._regrets[block])
            kernels.split_reach(odds, reach, _TREMBLE, self._averages[block], weight)
            return odds

        def decide(block: Block, by_slot: Array) -> Array:
            regrets = self._regrets[block]
            odds = _normalised(block, regrets)
            return kernels.update_regrets(regrets, odds, by_slot, keep_gains, 0.5)

        for seat in (PONE, DEALER):
            self.game.value(seat, split, decide)

    def strategy(self, block: Block) -> Array:
        """The average strategy, which is the one that converges."""
        return _normalised(block, self._averages[block])

    def matters(self, block: Block) -> Array:
        """`[node, hand]`: false where the hand cannot be held, or its cards never differed."""
        return np.asarray((self._regrets[block] * _fits(block)).any(axis=2))


def best_cards(block: Block, by_slot: Array) -> Array:
    """The `Decide` of a best response: each hand lays whichever card is worth most."""
    fits = _fits(block)
    return np.where(fits[..., 0], by_slot.max(axis=2, where=fits, initial=-np.inf), 0)


def _fits(block: Block) -> Array:
    fits: Array = _card_values(block) <= _room(block)[:, None, None]
    return fits


def _room(block: Block) -> Array:
    return HIGHEST_COUNT - block.count


def _card_values(block: Block) -> Array:
    return hands_of(block.left[block.mover]).values


def _normalised(block: Block, weights: Array) -> Array:
    return kernels.normalised(weights, _card_values(block), _room(block))


def _follow(strategy: Strategy) -> Split:
    return lambda block, reach: strategy(block) * reach[..., None]


def _waits(child: Block, seat: int) -> tuple[Array, Array, Array]:
    """The kernels' arguments for a seat that did not lay the card that led to `child`."""
    return child.parent, child.floor[seat], hands_of(child.left[seat]).lowest


def _lays(child: Block, seat: int) -> tuple[Array, Array, Array, Array, Array]:
    """The kernels' arguments for the seat that did."""
    parent, floor, lowest = _waits(child, seat)
    return parent, child.rank, _sources(child.left[seat] + 1), floor, lowest


@cache
def _sources(size: int) -> Array:
    """`[rank, hand left]`: the flat index of the hand and slot that the rank was laid from."""
    hands = hands_of(size)
    sources = np.zeros((RANKS, len(hands_of(size - 1).lowest)), np.int32)
    choices = np.flatnonzero(hands.values <= HIGHEST_COUNT)
    sources[hands.ranks.flat[choices], hands.rest.flat[choices]] = choices
    return sources
