"""The two-player play as a game in vector form, and the one walk of its tree.

`PeggingGame.keep_values` carries one seat's reach down the tree, and brings the other seat's values
back up. What happens at the decisions makes it a step of learning, an evaluation, or a best
response. What is paid at the end makes it a game for points, or for the win.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import factorial
from typing import NamedTuple

import numpy as np

from cribscore.data import Array
from cribscore.scoring import pile_tables
from cribscore.scoring.play import HIGHEST_COUNT
from cribscore.scoring.ranks import RANKS, joined_index, rank_counts, ways
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.tables import Needs
from cribscore.strategy.tables.hands import DEALER, MOST_PEGGED, PONE, hands_of
from cribscore.training import kernels
from cribscore.training.tree import Block, build_tree, last_cards

# A strategy gives a block's probabilities[node, hand, slot].
Strategy = Callable[[Block], Array]
# Given the other seat's block and reach[node, hand], the reach[node, hand, slot] of each card.
Split = Callable[[Block, Array], Array]
# Given one's own block and the values[node, hand, slot] of each card, the values[node, hand].
Decide = Callable[[Block, Array], Array]


class Payoffs(NamedTuple):
    """What the dealer gets when the play ends with nobody out: the product of these two.

    Each depends on one keep only, which is what keeps the walk a vector. The lengths of the
    points' axes are the points that each seat has to go. Pegging out pays the dealer 1 or 0.
    """

    pone_short: Array  # [pone's points, pone's keep]
    dealer_worth: Array  # [pone's points, dealer's points, dealer's keep]


def net_points() -> Payoffs:
    """The dealer's points less the pone's, with the end of the game out of reach."""
    points, each_keep = np.arange(MOST_PEGGED + 1), np.ones(len(hands_of(HAND_SIZE).lowest))
    return Payoffs(
        np.tile(each_keep, (len(points), 1)), (points - points[:, None])[..., None] * each_keep
    )


class PeggingGame:
    """A tree with its payoffs. A seat's *priors* are how much likelier than chance each keep is."""

    def __init__(
        self, payoffs: Payoffs, deck: Sequence[int] = range(RANKS), opening: Sequence[int] = ()
    ) -> None:
        self._payoffs = [np.ascontiguousarray(part, np.float32) for part in payoffs]
        self.root = build_tree(Needs(*payoffs.dealer_worth.shape[:2]), deck, opening)
        self._piles, self._last_points = last_cards([b for b in self.root.walk() if b.is_ending])
        self.deck = self.root.unseen[0].astype(int)
        counts = rank_counts(HAND_SIZE)
        # The tree counts each order of drawing equal ranks as a different deal.
        self._orders = np.array([factorial(n) for n in range(HAND_SIZE + 1)])[counts].prod(axis=1)
        self._ways = ways(HAND_SIZE, self.deck)
        self._ways_beside = np.array([ways(HAND_SIZE, self.deck - held) for held in counts])
        self._deals = np.outer(self._ways * self._orders, self._orders) * self._ways_beside
        self._deals = self._deals.astype(np.float32)

    def keep_values(self, seat: int, their_priors: Array, split: Split, decide: Decide) -> Array:
        """The mean payoff of each keep of `seat`, which decides, against the seat that splits.

        The pone's payoff is the dealer's, negated.
        """
        other = 1 - seat

        def values(block: Block, reach: Array) -> Array:
            if not block.is_decision:
                return self._final_values(block, seat, reach)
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

        start = (their_priors / self._orders).astype(np.float32)
        means: Array = values(self.root, start[None])[0] / np.maximum(self._deals @ start, 1e-30)
        return means

    def mean(self, values: Array, priors: Array, their_priors: Array) -> float:
        """The mean of one seat's `keep_values`, over the deals that the priors give."""
        weights = priors * self._ways * (self._ways_beside @ their_priors)
        return float(values @ weights / weights.sum())

    def _final_values(self, block: Block, seat: int, reach: Array) -> Array:
        keeps = tuple(_keeps(left) for left in block.left)
        if block.dealer_is_out:
            own, theirs = ((block.laid[side], keeps[side]) for side in (seat, 1 - seat))
            # The node says who was to play next, so that seat holds a card that fits.
            _, fitting, room = choices_at(block)
            can_play = fitting[room] > 0
            reach = reach if block.mover == seat else reach * can_play
            values = kernels.deals_ending_at(reach, *own, *theirs, self._deals)
            values *= can_play if block.mover == seat else 1
        else:
            values = kernels.ending_values(
                seat == block.mover,
                block.mover == DEALER,
                reach,
                (keeps[PONE], keeps[DEALER]),
                (block.laid, block.points, block.deals, block.unseen),
                _ranks_that_fit().take(block.count),
                self._piles[block],
                self._last_points,
                *self._payoffs,
            )
        return values if seat == DEALER else np.negative(values, out=values)


def choices_at(block: Block) -> tuple[kernels.Slots, Array, Array]:
    """The kernels' arguments that say which of the mover's cards may be laid."""
    size = block.left[block.mover]
    return tuple(range(size)), _fitting(size), (HIGHEST_COUNT - block.count).view(np.uint8)


def follow(strategy: Strategy) -> Split:
    return lambda block, reach: strategy(block) * reach[..., None]


def play_by(strategy: Strategy) -> Decide:
    return lambda block, by_slot: np.einsum("nhs,nhs->nh", strategy(block), by_slot)


def best_cards(block: Block, by_slot: Array) -> Array:
    """The `Decide` of a best response: each hand lays whichever card is worth most."""
    return kernels.best_values(by_slot, *choices_at(block))


def _waits(child: Block, seat: int) -> tuple[Array, Array, Array]:
    """The kernels' arguments for a seat that did not lay the card that led to `child`."""
    return child.parent, child.floor[seat], hands_of(child.left[seat]).lowest


def _lays(child: Block, seat: int) -> tuple[Array, Array, Array, Array, Array]:
    """The kernels' arguments for the seat that did."""
    parent, floor, lowest = _waits(child, seat)
    return parent, child.rank.view(np.uint8), _sources(child.left[seat] + 1), floor, lowest


@cache
def _keeps(left: int) -> Array:
    """`[ranks laid, hand left]`: the keep that they make up."""
    return joined_index(HAND_SIZE - left, left).astype(np.uint16)


@cache
def _ranks_that_fit() -> Array:
    """`[count]`: how many ranks, from the ace up, can be laid on it."""
    return pile_tables().values.searchsorted(HIGHEST_COUNT - np.arange(HIGHEST_COUNT), "right")


@cache
def _sources(size: int) -> Array:
    """`[rank, hand left]`: the flat index of the hand and slot that the rank was laid from."""
    hands = hands_of(size)
    sources = np.zeros((RANKS, len(hands_of(size - 1).lowest)), np.uint32)
    choices = np.flatnonzero(hands.values <= HIGHEST_COUNT)
    sources[hands.ranks.flat[choices], hands.rest.flat[choices]] = choices
    return sources


@cache
def _fitting(size: int) -> Array:
    fits = hands_of(size).values <= np.arange(HIGHEST_COUNT + 1)[:, None, None]
    return np.packbits(fits, axis=2, bitorder="little")[..., 0]
