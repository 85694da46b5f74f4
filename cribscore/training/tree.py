"""The whole public tree of two-player pegging.

A *node* is a history that both players have seen: the ranks laid, and who said go when. There are
millions, so nodes that share a shape (who laid each card, and what followed it) are kept together
as the arrays of one `Block`. The blocks form a small tree of their own.

No node knows the cards in hand. The solver keeps a vector over all the hands at each node instead.
Card removal needs no matrix of hand against hand: the number of ways to deal two given hands is
the product, over their cards as they are laid, of the copies of that rank not yet seen.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from cribscore.data import Array
from cribscore.scoring.piles import NO_CARD, lay_ranks, next_turn, pile_tables
from cribscore.scoring.play import HIGHEST_COUNT
from cribscore.scoring.ranks import COPIES, RANKS
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.hands import DEALER, PONE
from cribscore.strategy.policy import AfterCard, after_card, extend_history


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
    unseen: Array  # [node, rank]: copies not yet laid.
    deals: Array  # [node]: the ways to deal the cards laid so far.
    points: Array  # [node]: the dealer's points so far, less the pone's.
    children: list[Block] = field(default_factory=list)

    @property
    def is_ending(self) -> bool:
        """With a card each at most, nobody has a choice, and the rest is a small matrix."""
        return max(self.left) <= 1

    def walk(self) -> Iterator[Block]:
        yield self
        for child in self.children:
            yield from child.walk()


def build_tree(deck: Sequence[int] = range(RANKS), opening: Sequence[int] = ()) -> Block:
    """The tree for a deck with four of each of these ranks, cut down to an `opening` if given."""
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
        unseen=(np.isin(range(RANKS), deck)[None] * COPIES).astype(np.int8),
        deals=np.ones(1, np.float32),
        points=zero,
    )
    _grow(root, opening)
    return root


def _grow(block: Block, opening: Sequence[int]) -> None:
    if block.is_ending:
        return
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
        child = _child(block, parent.astype(np.int32), rank.astype(np.int8), after)
        if child is not None:
            block.children.append(child)
            _grow(child, opening[1:])


def _child(block: Block, parent: Array, rank: Array, after: AfterCard) -> Block | None:
    """The nodes at which `after` can follow the mover's card."""
    mover, other = block.mover, 1 - block.mover
    left = (block.left[PONE] - (mover == PONE), block.left[DEALER] - (mover == DEALER))
    tail, count, points = lay_ranks(block.tail[parent], block.count[parent], rank)

    # The after is possible if it happens with the hands that most favour it: the highest cards
    # for a seat that must be stuck, and the lowest for one that must play.
    stuck = {
        AfterCard.OTHER_PLAYS: (),
        AfterCard.SAME_PLAYER_AGAIN: (other,),
        AfterCard.COUNT_ENDS: (mover, other),
    }[after]
    floor = block.floor[:, parent]
    lowest = floor.copy()
    for seat in stuck:
        lowest[seat] = pile_tables().values.max()
        floor[seat] = np.maximum(floor[seat], HIGHEST_COUNT - count + 1)
    lowest[np.equal(left, 0)] = NO_CARD
    turn = next_turn(count, lowest[mover], lowest[other])
    nodes = np.flatnonzero(after_card(turn) == after)
    if not len(nodes):
        return None

    parent, rank = parent[nodes], rank[nodes]
    unseen = block.unseen[parent]
    unseen[np.arange(len(nodes)), rank] -= 1
    scored = (points + turn.go_points)[nodes]
    goes_on = after != AfterCard.COUNT_ENDS
    return Block(
        mover=other if turn.other_is_next[nodes[0]] else mover,
        left=left,
        parent=parent,
        rank=rank,
        history=extend_history(block.history[parent], rank, int(after)),
        count=count[nodes] * goes_on,
        tail=tail[nodes] * goes_on,
        floor=np.ascontiguousarray(floor[:, nodes]),
        unseen=unseen,
        deals=block.deals[parent] * block.unseen[parent, rank],
        points=block.points[parent] + (scored if mover == DEALER else -scored),
    )


def last_cards(block: Block) -> tuple[Array, Array]:
    """How an ending plays out: each node's pile, and `[pile, mover's card, other's card]`.

    The matrix holds the mover's net points. Its last axis has one entry if the other has no card.
    """
    piles, pile_of = np.unique(block.tail * (HIGHEST_COUNT + 1) + block.count, return_inverse=True)
    tail, count = (part[:, None, None] for part in np.divmod(piles, HIGHEST_COUNT + 1))
    ranks, values, empty = np.arange(RANKS), pile_tables().values, np.array(NO_CARD)
    # Cards that do not fit are never read; a count of 0 merely keeps them within the tables.
    count = count * (count + values[:, None] <= HIGHEST_COUNT)
    tail, count, net = lay_ranks(tail, count, ranks[:, None])
    other_has_a_card = block.left[1 - block.mover] == 1
    turn = next_turn(count, empty, values if other_has_a_card else empty)
    net = net + turn.go_points
    if other_has_a_card:
        _, count, reply = lay_ranks(tail * ~turn.count_ends, count * ~turn.count_ends, ranks)
        net = net - reply - next_turn(count, empty, empty).go_points
    return pile_of.astype(np.int32), net.astype(np.int8)
