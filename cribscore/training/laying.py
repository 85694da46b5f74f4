"""Learns the weights of `rollouts/policy.py`, by policy iteration.

At each choice in many deals, every card is laid and the rest is played out by the present weights.
New weights are then fitted to how much better each card did than the others from its hand.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from cribscore.data import Array
from cribscore.game.rules import HIGHEST_TARGET
from cribscore.strategy.rollouts import EMPTY, Plays, Scores, best_slots
from cribscore.strategy.rollouts.engine import at_slots, lead_of, ranks_of
from cribscore.strategy.rollouts.policy import WEIGHTS, options_in

# This share of the cards that lead to a choice are random, so that odd positions are met too.
_EXPLORING = 0.1
# A weight is drawn towards zero as if by this many choices that it made no difference to.
_SHRINKING = 30
_SOLVER_STEPS = 30


def played_out(plays: Plays, weights: Array, cards: Array | None = None) -> Array:
    """`[side, game]`: the points from here on, less the mean of the other sides'."""
    pegs = Scores(np.zeros((plays.rules.sides, len(plays.turn))), HIGHEST_TARGET)
    if cards is not None:
        pegs.peg(*plays.lay(cards))
    while (plays.is_on & (plays.hands[0, 0] != EMPTY)).any():
        pegs.peg(*plays.lay(at_slots(plays.hands[0], best_slots(options_in(plays), weights))))
    return lead_of(pegs.scores)


def improved(openings: Iterable[Plays], weights: Array, rng: np.random.Generator) -> Array:
    trials = [trial for plays in openings for trial in _trials(plays, weights, rng)]
    cells, later, is_first = (np.concatenate(part, axis=-1) for part in zip(*trials, strict=True))
    choice = np.cumsum(is_first) - 1
    sizes = np.bincount(choice)

    def by_weight(values: Array) -> Array:
        """`[weight]`: the sum, over its cards, of how far each is above the mean of its choice."""
        above = values - (np.bincount(choice, values) / sizes)[choice]
        return np.asarray(sum(np.bincount(part, above, WEIGHTS) for part in cells))

    # Least squares, by conjugate gradients scaled by how often each weight is met.
    scale = np.bincount(cells.ravel(), minlength=WEIGHTS) + _SHRINKING
    fitted, residual = np.zeros(WEIGHTS), by_weight(later)
    direction = residual / scale
    for _ in range(_SOLVER_STEPS):
        change = by_weight(direction[cells].sum(axis=0)) + _SHRINKING * direction
        before = residual @ (residual / scale)
        step = before / (direction @ change)
        fitted, residual = fitted + step * direction, residual - step * change
        direction = residual / scale + residual @ (residual / scale) / before * direction
    return fitted.astype(np.float32)


def _trials(
    plays: Plays, weights: Array, rng: np.random.Generator
) -> Iterator[tuple[Array, Array, Array]]:
    """For each card tried: its weights, its side's later gain, and whether it begins a choice."""
    while (plays.is_on & (plays.hands[0, 0] != EMPTY)).any():
        options = options_in(plays)
        ranks = ranks_of(plays.hands[0, : len(options.fits)])
        is_tried = options.fits & (np.diff(ranks, axis=0, prepend=-1) > 0) & plays.is_on
        game, slot = (is_tried & (is_tried.sum(axis=0) > 1)).T.nonzero()
        if len(game):
            gains = played_out(plays.select(game), weights, plays.hands[0, slot, game])
            later = (
                at_slots(gains, plays.turn[game].astype(np.intp) % len(gains))
                - options.points[slot, game]
            )
            yield np.array(options.cells, np.int32)[:, slot, game], later, slot == 0
        anything = (rng.random(options.fits.shape) * options.fits).argmax(axis=0)
        explores = rng.random(len(anything)) < _EXPLORING
        plays.lay(
            at_slots(plays.hands[0], np.where(explores, anything, best_slots(options, weights)))
        )
