"""Packs a solved strategy into the arrays that `strategy.policy` reads, and back."""

import numpy as np

from cribscore.data import Array
from cribscore.scoring.play import HIGHEST_COUNT
from cribscore.strategy.hands import hands_of
from cribscore.strategy.policy import DECIDING_SIZES, Policy
from cribscore.training.solver import Solver, Strategy
from cribscore.training.tree import Block

# Odds are rounded to this many shares. Rare moves vanish, which also keeps searches small.
_SHARES = 12


def pack(solver: Solver) -> dict[str, Array]:
    arrays = {}
    for size in DECIDING_SIZES:
        blocks = [block for block in solver.game.root.walk() if block.left[block.mover] == size]
        histories = np.concatenate([block.history for block in blocks])
        shares = np.concatenate([_shares(solver, block, size) for block in blocks])
        order = np.argsort(histories)
        order = order[shares.reshape(len(shares), -1).max(axis=1)[order] > 0]
        arrays[f"history_steps_{size}"] = np.diff(histories[order], prepend=0).astype(np.uint32)
        arrays[f"shares_{size}"] = shares[order]
    return arrays


def _shares(solver: Solver, block: Block, size: int) -> Array:
    odds = solver.strategy(block) * solver.matters(block)[..., None]
    if size == 2:
        return np.packbits(odds[..., 1] > 0.5, axis=1, bitorder="little")
    return np.asarray(np.rint(odds * _SHARES), np.uint8)


def as_strategy(policy: Policy) -> Strategy:
    """The shipped form as the solver sees strategies, so that it can be measured."""

    def strategy(block: Block) -> Array:
        size = block.left[block.mover]
        lowest = hands_of(size).lowest
        can_play = (lowest <= HIGHEST_COUNT - block.count[:, None])[..., None]
        if size not in DECIDING_SIZES:
            return can_play.astype(np.float32)
        odds = policy.odds(size, block.history[:, None], np.arange(len(lowest)))
        return np.asarray(odds * can_play, np.float32)

    return strategy
