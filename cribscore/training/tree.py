"""The whole public tree of two-player pegging.

A *node* is a history that both players have seen: the ranks laid, and who said go when. There are
millions, so nodes that share a shape (who laid each card, and what followed it) are kept together
as the arrays of a `Block`. The blocks form a small tree of their own. After a lead, for example,
there is one block of 13 nodes, each with the dealer to move.

No node knows the cards in hand. The solver keeps a vector over all the hands at each node instead.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from cribscore.data import Array
from cribscore.scoring import NO_CARD, pile_tables
from cribscore.scoring.play import HIGHEST_COUNT
from cribscore.scoring.ranks import COPIES, RANKS, joined_index
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.tables import Needs, lay_card
from cribscore.strategy.tables.hands import DEALER, PONE
from cribscore.strategy.tables.policy import AfterCard, after_card, extend_history

# A block where somebody chooses has at most this many nodes, so that its arrays stay in the cache.
_LARGEST_BLOCK = 2000


@dataclass(eq=False)
class Block:
    """Nodes of one shape. `mover` is known to hold a card that fits."""

    mover: int
    left: tuple[int, int]  # Cards in hand, by seat.
    parent: Array  # [node]: its node in the block above.
    rank: Array  # [node]: the card that led to it.
    history: Array
    count: Array
    tail: Array
    floor: Array  # [seat, node]: the lowest value that a seat can hold, given its gos.
    laid: Array  # [seat, node]: the set of ranks that a seat has laid.
    points: Array  # [seat, node]: what a seat has pegged.
    unseen: Array  # [node, rank]: copies not yet laid.
    deals: Array  # [node]: the ways to deal the cards laid so far, in their order.
    dealer_is_out: bool = False
    children: list[Block] = field(default_factory=list)

    @property
    def is_ending(self) -> bool:
        """Whether each has a card at most, so that nobody has a choice."""
        return max(self.left) <= 1 and not self.dealer_is_out

    @property
    def is_decision(self) -> bool:
        return max(self.left) > 1 and not self.dealer_is_out

    def walk(self) -> Iterator[Block]:
        yield self
        for child in self.children:
            yield from child.walk()


def build_tree(
    needs: Needs, deck: Sequence[int] = range(RANKS), opening: Sequence[int] = ()
) -> Block:
    """The tree for a deck with four of each of these ranks, cut down to an `opening` if given.

    It ends where a seat has pegged the points that it `needs`. Values are the dealer's, so the
    nodes at which the pone has won are worth nothing, and are left out.
    """
    zero = np.zeros(1, np.int8)
    root = Block(
        mover=PONE,
        left=(HAND_SIZE, HAND_SIZE),
        parent=zero,
        rank=zero,
        history=zero.astype(np.int64),
        count=zero,
        tail=zero.astype(np.int32),
        floor=np.ones((2, 1), np.int8),
        laid=np.zeros((2, 1), np.uint16),
        points=np.zeros((2, 1), np.int8),
        unseen=(np.isin(range(RANKS), deck)[None] * COPIES).astype(np.int8),
        deals=np.ones(1, np.float32),
    )
    _grow(root, needs, opening)
    return root


def _grow(block: Block, needs: Needs, opening: Sequence[int]) -> None:
    values = pile_tables().values
    playable = (
        (block.unseen > 0)
        & (values >= block.floor[block.mover, :, None])
        & (values <= HIGHEST_COUNT - block.count[:, None])
    )
    if opening:
        playable &= np.arange(RANKS) == opening[0]
    parent, rank = np.nonzero(playable)
    for after in AfterCard:
        block.children += _children(
            block, parent.astype(np.uint32), rank.astype(np.int8), after, needs[block.mover]
        )
    for child in block.children:
        if child.is_decision:
            _grow(child, needs, opening[1:])


def _children(
    block: Block, parent: Array, rank: Array, after: AfterCard, to_go: int
) -> Iterator[Block]:
    """The nodes at which `after` can follow the mover's card."""
    mover, other = block.mover, 1 - block.mover
    left = (block.left[PONE] - (mover == PONE), block.left[DEALER] - (mover == DEALER))

    # It can follow if it does so with the hands that most favour it: the highest cards for a seat
    # that must be stuck, and the lowest for one that must play.
    stuck = {
        AfterCard.OTHER_PLAYS: (),
        AfterCard.SAME_PLAYER_AGAIN: (other,),
        AfterCard.COUNT_ENDS: (mover, other),
    }[after]
    floor = block.floor[:, parent]
    lowest = floor.copy()
    lowest[list(stuck)] = pile_tables().values.max()
    lowest[np.equal(left, 0)] = NO_CARD
    step = lay_card(block.tail[parent], block.count[parent], rank, lowest[mover], lowest[other])
    follows = after_card(step.turn) == after
    for seat in stuck:
        floor[seat] = np.maximum(floor[seat], HIGHEST_COUNT - step.reached + 1)

    points, laid = block.points[:, parent], block.laid[:, parent]
    points[mover] += step.points
    laid[mover] = joined_index(HAND_SIZE - block.left[mover], 1)[laid[mover], rank]
    is_out = points[mover] >= to_go

    def child(nodes: Array, dealer_is_out: bool) -> Block:
        above, card = parent[nodes], rank[nodes]
        unseen = block.unseen[above]
        unseen[np.arange(len(nodes)), card] -= 1
        return Block(
            mover=other if step.turn.other_is_next[nodes[0]] else mover,
            left=left,
            parent=above,
            rank=card,
            history=extend_history(block.history[above], card, int(after)),
            count=step.count_now[nodes],
            tail=step.tail[nodes],
            floor=floor.take(nodes, axis=1),
            laid=laid.take(nodes, axis=1),
            points=points.take(nodes, axis=1),
            unseen=unseen,
            deals=block.deals[above] * block.unseen[above, card],
            dealer_is_out=dealer_is_out,
        )

    if mover == DEALER and (follows & is_out).any():
        yield child(np.flatnonzero(follows & is_out), True)
    nodes = np.flatnonzero(follows & ~is_out)
    size = _LARGEST_BLOCK * (RANKS if max(left) <= 1 else 1)
    for start in range(0, len(nodes), size):
        yield child(nodes[start : start + size], False)


def last_cards(endings: Sequence[Block]) -> tuple[dict[Block, Array], Array]:
    """How endings play out: the pile at each node, and the points that it brings each player.

    The points are by `[pile, mover's card, other's card, mover or other]`. Where the other has no
    card, theirs is read as 0.
    """
    counts = HIGHEST_COUNT + 1
    keys = [(b.tail * counts + b.count) * 2 + b.left[1 - b.mover] for b in endings]
    is_met = np.bincount(np.concatenate(keys)) > 0
    pile_of = (np.cumsum(is_met) - 1).astype(np.uint32)
    piles, other_has_a_card = np.divmod(np.flatnonzero(is_met)[:, None, None], 2)
    tail, count = np.divmod(piles, counts)

    ranks, values, empty = np.arange(RANKS), pile_tables().values, np.array(NO_CARD)
    # Cards that do not fit are never read; a count of 0 merely keeps them within the tables.
    count = count * (count + values[:, None] <= HIGHEST_COUNT)
    first = lay_card(tail, count, ranks[:, None], empty, np.where(other_has_a_card, values, empty))
    reply = lay_card(first.tail, first.count_now, ranks, empty, empty)
    points = np.stack([first.points, reply.points * other_has_a_card], axis=-1).astype(np.uint8)
    return {block: pile_of[key] for block, key in zip(endings, keys, strict=True)}, points
