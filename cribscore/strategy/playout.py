"""Plays out the rest of the pegging against every hand that the opponent may hold, on arrays.

A *line* is one way that the play may go. Every step lays one card in all the lines, which branch
wherever a seat has more than one card that it might lay.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cribscore.data import Array, lazy_table
from cribscore.scoring.piles import NO_CARD, lay_ranks, next_turn
from cribscore.scoring.play import HIGHEST_COUNT
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.hands import hands_of
from cribscore.strategy.policy import DECIDING_SIZES, after_card, extend_history, solved_policy
from cribscore.strategy.winning import PointsToGo

# Four of a kind for 31: no card scores more.
_BEST_CARD = 14
# Nobody pegs more in one deal, so further from the target there is no race to watch.
_MOST_PEGGED = 30
# Points break ties between equal chances of winning.
_POINT_WEIGHT = 1e-10


class AllHands(NamedTuple):
    """The tables of `hands_of` for every size, numbered as one list with the keeps first."""

    size: Array
    number: Array  # Among the hands of its size.
    ranks: Array
    values: Array
    rest: Array
    lowest: Array


@lazy_table
def all_hands() -> AllHands:
    parts = []
    smaller = 0
    for size in range(HAND_SIZE, -1, -1):
        ranks, values, rest, lowest = hands_of(size)
        smaller += len(lowest)
        padding = ((0, 0), (0, HAND_SIZE - size))
        parts.append(
            (
                np.full(len(lowest), size, np.int8),
                np.arange(len(lowest), dtype=np.int16),
                np.pad(ranks, padding),
                np.pad(values, padding, constant_values=NO_CARD),
                np.pad(rest + smaller, padding).astype(np.int16),
                lowest,
            )
        )
    return AllHands(*map(np.concatenate, zip(*parts, strict=True)))


class Playouts(NamedTuple):
    weight: Array
    their_keep: Array
    my_turn: Array
    hand: Array  # Of the seat to move.
    other_hand: Array
    pile_count: Array
    tail: Array
    history: Array
    my_points: Array
    their_points: Array
    pegged_out: Array  # 1 if I reached the target first, -1 if they did, else 0.

    def select(self, rows: Array) -> "Playouts":
        return Playouts(*(column.take(rows) for column in self))


class Branches(NamedTuple):
    """The cards that may be laid next: for each, its line, its slot in the hand and its chance."""

    line: Array
    slot: Array
    chance: Array


def opening_lines(my_keep: int, weights: Array, *, i_lead: bool) -> Playouts:
    """A line for each of the opponent's keeps that has any weight."""
    theirs = np.flatnonzero(weights).astype(np.int16)
    mine, zeros = np.full_like(theirs, my_keep), np.zeros(len(theirs), np.int8)
    return Playouts(
        weight=weights[theirs],
        their_keep=theirs,
        my_turn=np.full(len(theirs), i_lead),
        hand=mine if i_lead else theirs,
        other_hand=theirs if i_lead else mine,
        pile_count=zeros,
        tail=zeros.astype(np.int32),
        history=zeros.astype(np.int64),
        my_points=zeros,
        their_points=zeros,
        pegged_out=zeros,
    )


def systematic_sample(lines: Playouts, share: float) -> Playouts:
    """Fewer lines with the same total weight. Those under `share` of it take turns to stand in."""
    unit = share * lines.weight.sum()
    running = np.cumsum(np.minimum(lines.weight / unit, 1))
    kept = lines.select(np.flatnonzero(np.diff(np.floor(running + 0.5), prepend=0)))
    return kept._replace(weight=np.maximum(kept.weight, unit))


def cards_that_fit(lines: Playouts, rows: Array | slice) -> Array:
    """`[row, slot]`."""
    room = HIGHEST_COUNT - lines.pile_count[rows]
    fits: Array = all_hands().values.take(lines.hand[rows], axis=0) <= room[:, None]
    return fits


def card_odds(lines: Playouts, free: Array | None = None) -> Array:
    """`[line, slot]`: the solved strategy's odds, or 1 for every card that fits in `free` lines."""
    hands, policy = all_hands(), solved_policy()
    sizes = hands.size.take(lines.hand)
    solved_sizes = sizes if free is None else sizes * ~free
    mix = np.zeros(len(sizes), np.intp)
    for size in DECIDING_SIZES:
        (rows,) = (solved_sizes == size).nonzero()
        if len(rows):
            hand = hands.number.take(lines.hand.take(rows))
            mix[rows] = policy.mix(size, lines.history.take(rows), hand)
    odds = policy.mixes.take(mix, axis=0)
    if free is not None:
        (rows,) = (free & (sizes > 1)).nonzero()
        if len(rows):
            odds[rows] = cards_that_fit(lines, rows)
    return odds


def branches(odds: Array) -> Branches:
    cells = (odds.ravel() > 0).nonzero()[0]
    return Branches(cells >> 2, cells & 3, odds.take(cells))


def lay(lines: Playouts, chosen: Branches | None, needs: PointsToGo | None = None) -> Playouts:
    """Lay the chosen cards or, given None, the only card in each hand."""
    hands = all_hands()
    if chosen is None:
        old, weight, card = lines, lines.weight, lines.hand.astype(np.intp) * HAND_SIZE
    else:
        old = lines.select(chosen.line)
        weight, card = old.weight * chosen.chance, old.hand * HAND_SIZE + chosen.slot
    rank, rest = hands.ranks.take(card), hands.rest.take(card)
    tail, count, points = lay_ranks(old.tail, old.pile_count, rank)
    turn = next_turn(count, hands.lowest.take(rest), hands.lowest.take(old.other_hand))
    points += turn.go_points
    mine, theirs = old.my_points + points * old.my_turn, old.their_points + points * ~old.my_turn
    pegged_out = old.pegged_out
    if needs is not None:
        out = (mine >= needs.mine).view(np.int8) - (theirs >= needs.theirs)
        pegged_out = pegged_out + out * (pegged_out == 0)
    swap, goes_on = (rest ^ old.other_hand) * turn.other_is_next, ~turn.count_ends
    return Playouts(
        weight=weight,
        their_keep=old.their_keep,
        my_turn=old.my_turn ^ turn.other_is_next,
        hand=rest ^ swap,
        other_hand=old.other_hand ^ swap,
        pile_count=count * goes_on,
        tail=tail * goes_on,
        history=extend_history(old.history, rank, after_card(turn)),
        my_points=mine,
        their_points=theirs,
        pegged_out=pegged_out,
    )


def search(
    lines: Playouts,
    needs: PointsToGo | None,
    win_chance: Callable[[Playouts], Array],
    *,
    plan_ahead: bool,
) -> tuple[Array, Array]:
    """The chance of winning and the net points for each slot of my hand. It must be my turn.

    The opponent follows the solved strategy, except that they take a card that wins at once. With
    `plan_ahead` my later cards are the best for what I will know by then; else I play as they do.
    """
    sizes = all_hands().size
    total = lines.weight.sum()
    if needs is not None and min(needs) > _MOST_PEGGED:
        needs = None
    steps = []
    for step in range(sizes[lines.hand[0]] + sizes[lines.other_hand[0]]):
        has_choice = sizes.take(lines.hand) > 1
        if step and not has_choice.any():
            lines = lay(lines, None, needs)
            continue
        free = lines.my_turn & (plan_ahead or step == 0)
        odds = card_odds(lines, free)
        if needs is not None:
            _take_winning_cards(odds, lines, needs, has_choice & ~free)
        chosen = branches(odds)
        steps.append((chosen, has_choice & free, lines.history))
        lines = lay(lines, chosen, needs)

    wins = lines.weight * win_chance(lines)
    points = lines.weight * (lines.my_points - lines.their_points)
    for chosen, deciding, history in steps[:0:-1]:
        if deciding.any():
            rejected = _worse_choices(chosen, deciding, history, wins + _POINT_WEIGHT * points)
            wins[rejected] = points[rejected] = 0
        wins, points = (np.bincount(chosen.line, sums, len(history)) for sums in (wins, points))
    first_slot = steps[0][0].slot
    return np.bincount(first_slot, wins) / total, np.bincount(first_slot, points) / total


def _worse_choices(chosen: Branches, deciding: Array, history: Array, worth: Array) -> Array:
    """The branches that I would not take. Playouts with one history look alike, so choose alike."""
    mine = np.flatnonzero(deciding.take(chosen.line))
    _, situation = np.unique(history[deciding], return_inverse=True)
    situation = situation.take((np.cumsum(deciding) - 1).take(chosen.line.take(mine)))
    slot = chosen.slot.take(mine)
    cells, size = situation * HAND_SIZE + slot, (situation.max() + 1) * HAND_SIZE
    totals = np.bincount(cells, worth.take(mine), size)
    totals[np.bincount(cells, minlength=size) == 0] = -np.inf
    worse: Array = mine[slot != totals.reshape(-1, HAND_SIZE).argmax(axis=1).take(situation)]
    return worse


def _take_winning_cards(odds: Array, lines: Playouts, needs: PointsToGo, choosing: Array) -> None:
    """The solved strategy plays for points, but nobody passes up a card that ends the game."""
    short = np.where(lines.my_turn, needs.mine - lines.my_points, needs.theirs - lines.their_points)
    rows = np.flatnonzero(choosing & (lines.pegged_out == 0) & (short <= _BEST_CARD))
    if not len(rows):
        return
    row, slot, _ = branches(cards_that_fit(lines, rows))
    row = rows.take(row)
    rank = all_hands().ranks[lines.hand.take(row), slot]
    wins = lay_ranks(lines.tail.take(row), lines.pile_count.take(row), rank)[2] >= short.take(row)
    row, first = np.unique(row[wins], return_index=True)
    odds[row] = 0
    odds[row, slot[wins][first]] = 1
