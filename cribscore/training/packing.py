"""Packs solved strategies into the arrays that `strategy.tables` reads."""

import numpy as np

from cribscore.data import Array
from cribscore.scoring import lay_ranks, pile_tables
from cribscore.scoring.play import HIGHEST_COUNT
from cribscore.scoring.ranks import RANKS
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.tables.finishes import SOLVED_SIZES, Needs, decision_keys
from cribscore.strategy.tables.hands import DEALER, PONE, hands_of
from cribscore.strategy.tables.policy import DECIDING_SIZES, THIRDS, Policy, solved_policy
from cribscore.training.solver import Solver
from cribscore.training.tree import Block
from cribscore.training.walk import PeggingGame, Strategy, best_cards

# With more than two cards, probabilities are rounded to this many shares. Rare moves vanish, which
# also keeps searches small.
_SHARES = 12
# A finish rounds a first card's probabilities to sixths, and lays one second card only.
_FINISH_SHARES = {4: 6, 3: 1}
# How many decisions a finish stores at most, by the size of the hand.
_FINISH_DECISIONS = {4: 14_000, 3: 48_000}
_ROUNDING = 1e-5  # Of sums in single precision.
_ALL_MIXES = (_SHARES + 1,) * HAND_SIZE


class Mixes:
    """Numbers each mix of shares as it is met. Those of two cards come first, by their thirds."""

    def __init__(self) -> None:
        self.shares = [(THIRDS - higher, higher, 0, 0) for higher in range(THIRDS + 1)]
        self._numbers = np.full(_ALL_MIXES, -1, np.int16)
        self._numbers[:, 0, 0, 0] = 0

    def numbers(self, probabilities: Array) -> Array:
        """`[node, hand]`, from probabilities by `[node, hand, slot]`."""
        shares = np.zeros((HAND_SIZE, *probabilities.shape[:2]), np.uint8)
        shares[: probabilities.shape[2]] = np.rint(probabilities * _SHARES).transpose(2, 0, 1)
        new = shares[:, self._numbers[tuple(shares)] < 0]
        for mix in map(tuple, np.unique(new, axis=1).T.tolist()):
            self._numbers[mix] = len(self.shares)
            self.shares.append(mix)
        numbers: Array = self._numbers[tuple(shares)]
        return numbers


def pack(game: PeggingGame, strategy: Strategy, priors: Array) -> dict[str, Array]:
    arrays, mixes, matters = {}, Mixes(), what_matters(game, strategy, priors)
    for size in DECIDING_SIZES:
        blocks = [block for block in matters if block.left[block.mover] == size]
        probabilities = (strategy(block) * matters[block][..., None] for block in blocks)
        rows = np.concatenate(list(map(_thirds if size == 2 else mixes.numbers, probabilities)))
        histories = np.concatenate([block.history for block in blocks])
        order = np.argsort(histories)
        order = order[rows.max(axis=1)[order] > 0]
        arrays[f"history_steps_{size}"] = np.diff(histories[order], prepend=0).astype(np.uint32)
        arrays[f"mixes_{size}"] = rows[order]
    return arrays | {"shares": np.array(mixes.shares, np.uint8)}


def what_matters(game: PeggingGame, strategy: Strategy, priors: Array) -> dict[Block, Array]:
    """`[node, hand]`: whether its cards differ in value. Elsewhere a choice is only noise."""
    matters = {}

    def split(block: Block, reach: Array) -> Array:
        return np.asarray((strategy(block) + np.float32(0.01)) * reach[..., None])

    def decide(block: Block, by_slot: Array) -> Array:
        best, worst = best_cards(block, by_slot), -best_cards(block, -by_slot)
        matters[block] = best - worst > _ROUNDING * np.maximum(best, -worst)
        return best

    for seat in (PONE, DEALER):
        game.keep_values(seat, priors[1 - seat], split, decide)
    return matters


def _thirds(probabilities: Array) -> Array:
    """`[node, byte]`: two bits for each hand."""
    thirds = np.rint(probabilities[..., 1:] * THIRDS).astype(np.uint8)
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


class FinishPacker:
    """Picks the decisions of a finish that are most worth storing.

    For first cards those are the commonest. For second cards they are the ones in which the
    strategy for points would lose the most.
    """

    def __init__(self, solver: Solver, needs: Needs) -> None:
        self._solver, self._needs = solver, needs
        self._for_points = as_strategy(solved_policy())
        self._found: dict[int, list[tuple[Array, Array, Array]]] = {n: [] for n in SOLVED_SIZES}

    def note(self, block: Block, by_slot: Array) -> Array:
        """The `Decide` of a best response, which also weighs each decision that it passes."""
        size = block.left[block.mover]
        if size in SOLVED_SIZES:
            mixes, shares = self._solver.strategy(block), _FINISH_SHARES[size]
            if shares == 1:
                mixes = np.eye(size)[mixes.argmax(axis=2)]
            mixes = np.diff(np.rint(mixes.cumsum(axis=2) * shares), prepend=0) / shares
            weight = self._solver.averages[block].sum(axis=2) * ~self._can_win(block)
            if size == HAND_SIZE:
                weight *= np.maximum(np.abs(by_slot).max(axis=2), 1e-9)
            else:
                weight *= ((mixes - self._for_points(block)) * by_slot).sum(axis=2)
            node, hand = np.nonzero(weight > 0)
            keys = decision_keys(block.history[node], hand)
            self._found[size].append((weight[node, hand], keys, mixes[node, hand]))
        return best_cards(block, by_slot)

    def arrays(self) -> dict[str, Array]:
        arrays, numbering = {}, Mixes()
        for size, found in self._found.items():
            weights, keys, mixes = map(np.concatenate, zip(*found, strict=True))
            kept = np.argsort(-weights)[: _FINISH_DECISIONS[size]]
            kept = kept[np.argsort(keys[kept])]
            steps = np.diff(keys[kept], prepend=0).astype("<u4")
            arrays[f"key_steps_{size}"] = steps[:, None].view(np.uint8).T.copy()
            arrays[f"mixes_{size}"] = numbering.numbers(mixes[None, kept])[0].astype(np.uint8)
        return arrays | {"shares": np.array(numbering.shares, np.uint8)}

    def _can_win(self, block: Block) -> Array:
        """`[node, hand]`. The model takes a card that wins at once without being told."""
        fits = block.count[:, None] + pile_tables().values <= HIGHEST_COUNT
        points = lay_ranks(block.tail[:, None], block.count[:, None] * fits, np.arange(RANKS))[2]
        wins = fits & (block.points[block.mover, :, None] + points >= self._needs[block.mover])
        return np.asarray(wins[:, hands_of(block.left[block.mover]).ranks].any(axis=2))
