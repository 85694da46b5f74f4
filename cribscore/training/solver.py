"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), for keeps and play.

At each decision, every move is made in proportion to its *regret*: how much has been lost, over
the iterations so far, by not making it. If leading a four would have gained 3 and leading a king
1, the four is led three times in four. The average of those strategies tends to an equilibrium.
"""

from typing import NamedTuple

import numpy as np

from cribscore.data import Array
from cribscore.discard.by_ranks import as_priors, keep_of
from cribscore.discard.crib import DEALT
from cribscore.scoring.ranks import ways
from cribscore.strategy.tables.hands import DEALER, PONE, hands_of
from cribscore.training import kernels
from cribscore.training.tree import Block
from cribscore.training.walk import Decide, PeggingGame, Strategy, best_cards, choices_at, follow

# The paper's discounts. After iteration t, positive regrets are multiplied by t^a / (t^a + 1) with
# a = alpha, and negative ones with a = beta. Its strategy joins the average with weight t^gamma.
_ALPHA, _BETA, _GAMMA = 1.5, 0.0, 2.0


class Bounds(NamedTuple):
    """The dealer's mean payoff when one seat best exploits a strategy. The value lies between."""

    against_best_pone: float
    for_best_dealer: float

    @property
    def value(self) -> float:
        return (self.against_best_pone + self.for_best_dealer) / 2

    @property
    def exploitability(self) -> float:
        """What a seat can gain by leaving the strategy, on average over the two seats."""
        return (self.for_best_dealer - self.against_best_pone) / 2


class Solver:
    """Learns a strategy for both seats, an iteration at a time.

    Args:
        game: The play.
        show_values: `[seat, six ranks, choice]`: what a discard is worth beyond the game's payoff.
        random_keeps: The share of keeps that are random.
        warm_up: Iterations left out of the average, as their noise would linger where good play
            never goes.
        tremble: The reach that every card keeps, so that even the answers to bad play are learnt.
    """

    def __init__(
        self,
        game: PeggingGame,
        show_values: Array,
        random_keeps: float,
        warm_up: int,
        tremble: float = 0.0,
    ) -> None:
        self.game = game
        self.iterations, self._warm_up = 0, warm_up
        self._show_values, self._random_keeps, self._tremble = show_values, random_keeps, tremble
        self._regrets = {
            block: np.zeros((len(block.count), *_hands_at(block).shape), np.float32)
            for block in game.root.walk()
            if block.is_decision
        }
        self.averages = {
            block: np.zeros(zeros.shape, np.float32) for block, zeros in self._regrets.items()
        }
        self._keep_regrets, self._keep_averages = np.zeros((2, *show_values.shape))

    def iterate(self) -> None:
        self.iterations += 1
        t = self.iterations
        gains_kept, losses_kept = (t**a / (t**a + 1) for a in (_ALPHA, _BETA))
        weight = max(t - self._warm_up, 0) ** _GAMMA

        tremble, share = np.float32(self._tremble), np.float32(weight)
        discounts = np.float32(gains_kept), np.float32(losses_kept)

        def split(block: Block, reach: Array) -> Array:
            slots, *_ = choices = choices_at(block)
            mixes = kernels.matched(self._regrets[block], *choices)
            return kernels.split_reach(mixes, slots, reach, tremble, self.averages[block], share)

        def decide(block: Block, by_slot: Array) -> Array:
            regrets, choices = self._regrets[block], choices_at(block)
            mixes = kernels.matched(regrets, *choices)
            return kernels.update_regrets(regrets, mixes, *choices, by_slot, *discounts)

        for seat in (PONE, DEALER):
            theirs = _matched(self._keep_regrets[1 - seat])
            self._keep_averages[1 - seat] += weight * theirs
            values = self.game.keep_values(seat, self._as_priors(theirs), split, decide)
            regrets, by_choice = self._keep_regrets[seat], self._by_choice(seat, values)
            regrets += by_choice - (_matched(regrets) * by_choice).sum(axis=1, keepdims=True)
            regrets *= np.where(regrets > 0, gains_kept, losses_kept)

    def strategy(self, block: Block) -> Array:
        """The average strategy, which is the one that converges."""
        return kernels.matched(self.averages[block], *choices_at(block))

    def priors(self, seat: int) -> Array:
        """The keeps of the average strategy."""
        return self._as_priors(_matched(self._keep_averages[seat]))

    def best_responses(self, strategy: Strategy, decide: Decide = best_cards) -> Array:
        """`[seat, keep]`: its payoff when played as well as can be against `strategy`."""
        return np.array(
            [
                self.game.keep_values(seat, self.priors(1 - seat), follow(strategy), decide)
                for seat in (PONE, DEALER)
            ]
        )

    def bounds(self, best_responses: Array) -> Bounds:
        """The dealer's payoff when either seat makes its solved keeps and then plays its best."""
        pone, dealer = (
            self.game.mean(best_responses[seat], self.priors(seat), self.priors(1 - seat))
            for seat in (PONE, DEALER)
        )
        return Bounds(-pone, dealer)

    def loss_by_keeps(self, best_responses: Array) -> float:
        """What a seat would gain besides by the best keeps, on average over the two seats."""
        dealt, losses = ways(DEALT, self.game.deck), []
        for seat, values in enumerate(best_responses):
            by_choice = self._by_choice(seat, values)
            solved = (_matched(self._keep_averages[seat]) * by_choice).sum(axis=1)
            losses.append(dealt @ (by_choice.max(axis=1) - solved) / dealt.sum())
        return float(np.mean(losses))

    def _by_choice(self, seat: int, keep_values: Array) -> Array:
        by_choice: Array = keep_values[keep_of()] + self._show_values[seat]
        return by_choice

    def _as_priors(self, choices: Array) -> Array:
        return as_priors(choices, self.game.deck, self._random_keeps)


def _matched(regrets: Array) -> Array:
    """Regret matching along the last axis."""
    positive = np.maximum(regrets, 1e-30)
    probabilities: Array = positive / positive.sum(axis=-1, keepdims=True)
    return probabilities


def _hands_at(block: Block) -> Array:
    return hands_of(block.left[block.mover]).ranks
