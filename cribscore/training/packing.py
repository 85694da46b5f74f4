"""Packs a solved strategy into the arrays that `strategy.policy` reads, and back."""

import numpy as np

from cribscore.data import Array
from cribscore.scoring.play import HIGHEST_COUNT
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.hands import hands_of
from cribscore.strategy.policy import DECIDING_SIZES, THIRDS, Policy
from cribscore.training.solver import Solver, Strategy
from cribscore.training.tree import Block

# With more than two cards, odds are rounded to this many shares. Rare moves vanish, which also
# keeps searches small.
_SHARES = 12
_ALL_MIXES = (_SHARES + 1,) * HAND_SIZE


class _Mixes:
    """Numbers each mix of shares as it is met. Those of two cards come first, by their thirds."""

    def __init__(self) -> None:
        self.shares = [(THIRDS - higher, higher, 0, 0) for higher in range(THIRDS + 1)]
        self._numbers = np.full(_ALL_MIXES, -1, np.int16)
        self._numbers[:, 0, 0, 0] = 0

    def numbers(self, odds: Array) -> Array:
        """`[node, hand]`, from odds by `[node, hand, slot]`."""
        shares = np.zeros((HAND_SIZE, *odds.shape[:2]), np.uint8)
        shares[: odds.shape[2]] = np.rint(odds * _SHARES).transpose(2, 0, 1)
        new = shares[:, self._numbers[tuple(shares)] < 0]
        for mix in map(tuple, np.unique(new, axis=1).T.tolist()):
            self._numbers[mix] = len(self.shares)
            self.shares.append(mix)
        numbers: Array = self._numbers[tuple(shares)]
        return numbers


def pack(solver: Solver) -> dict[str, Array]:
    arrays, mixes = {}, _Mixes()
    for size in DECIDING_SIZES:
        blocks = [block for block in solver.game.root.walk() if block.left[block.mover] == size]
        odds = (solver.strategy(block) * solver.matters(block)[..., None] for block in blocks)
        rows = np.concatenate(list(map(_thirds if size == 2 else mixes.numbers, odds)))
        histories = np.concatenate([block.history for block in blocks])
        order = np.argsort(histories)
        order = order[rows.max(axis=1)[order] > 0]
        arrays[f"history_steps_{size}"] = np.diff(histories[order], prepend=0).astype(np.uint32)
        arrays[f"mixes_{size}"] = rows[order]
    return arrays | {"shares": np.array(mixes.shares, np.uint8)}


def _thirds(odds: Array) -> Array:
    """`[node, byte]`: two bits for each hand."""
    thirds = np.rint(odds[..., 1:] * THIRDS).astype(np.uint8)
    bits = np.unpackbits(thirds, axis=2, count=2, bitorder="little")
    return np.packbits(bits.reshape(len(bits), -1), axis=1, bitorder="little")


def as_strategy(policy: Policy) -> Strategy:
    """The shipped form as the solver sees strategies, so that it can be measured."""

    def strategy(block: Block) -> Array:
        size = block.left[block.mover]
        lowest = hands_of(size).lowest
        can_play = (lowest <= HIGHEST_COUNT - block.count[:, None])[..., None]
        if size not in DECIDING_SIZES:
            return can_play.astype(np.float32)
        mix = policy.mix(size, block.history[:, None], np.arange(len(lowest)))
        return np.asarray(policy.mixes[mix, :size] * can_play, np.float32)

    return strategy
