"""The rest of the pegging against every hand that the opponent may hold, on arrays.

A *playout* is one way that the play may go. Every step lays one card in all the playouts, which
branch wherever a seat has more than one card that it might lay.
"""

from typing import NamedTuple

import numpy as np

from cribscore.data import Array, Bools, Floats, Ints
from cribscore.scoring import HIGHEST_COUNT
from cribscore.strategy.outcomes import Position
from cribscore.strategy.tables import SLOTS, after_card, all_hands, extend_history, lay_card


class Playouts(NamedTuple):
    """Each field has an entry for each playout. Hands are numbered as in `all_hands`."""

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
        return Playouts(*[column.take(rows) for column in self])


class Branches(NamedTuple):
    """The cards that may be laid next, each with its playout, its slot and its chance."""

    playout: Ints
    slot: Ints
    chance: Array


def opening_playouts(my_keep: int, weights: Floats, *, i_lead: bool) -> Playouts:
    """A playout for each of the opponent's keeps that has any weight."""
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


def systematic_sample(playouts: Playouts, share: float) -> Playouts:
    """Fewer playouts with the same total weight. Those under `share` of it are sampled."""
    unit = share * playouts.weight.sum()
    running = np.cumsum(np.minimum(playouts.weight / unit, 1))
    kept = playouts.select(np.flatnonzero(np.diff(np.floor(running + 0.5), prepend=0)))
    return kept._replace(weight=np.maximum(kept.weight, unit))


def cards_that_fit(playouts: Playouts, rows: Array | slice) -> Bools:
    """`[row, slot]`: whether the seat to move may lay it."""
    room = HIGHEST_COUNT - playouts.pile_count[rows]
    fits: Array = all_hands().values.take(playouts.hand[rows], axis=0) <= room[:, None]
    return fits


def cards_left(playouts: Playouts) -> int:
    """The cards in both hands together, which are as many in every playout."""
    sizes = all_hands().size
    return int(sizes[playouts.hand[0]] + sizes[playouts.other_hand[0]])


def short_of_target(playouts: Playouts, at: Position) -> Ints:
    """The points that the seat to move still needs."""
    mine = np.int16(at.my_need) - playouts.my_points
    theirs = np.int16(at.their_need) - playouts.their_points
    return np.where(playouts.my_turn, mine, theirs)


def branches(probabilities: Array) -> Branches:
    """A branch for each `[playout, slot]` that has any chance."""
    cells = (probabilities.ravel() > 0).nonzero()[0]
    playout = cells // SLOTS
    return Branches(playout, cells - playout * SLOTS, probabilities.take(cells))


def lay(playouts: Playouts, chosen: Branches | None, at: Position | None = None) -> Playouts:
    """Lay the chosen cards or, given None, the only card in each hand.

    Without a position `at` which the playouts began, the game cannot end.
    """
    hands = all_hands()
    if chosen is None:
        old, weight, card = playouts, playouts.weight, playouts.hand.astype(np.intp) * SLOTS
    else:
        old = playouts.select(chosen.playout)
        weight, card = old.weight * chosen.chance, old.hand * SLOTS + chosen.slot
    rank, rest = hands.ranks.take(card), hands.rest.take(card)
    lowest = hands.lowest.take(rest), hands.lowest.take(old.other_hand)
    step = lay_card(old.tail, old.pile_count, rank, *lowest)
    if at is None:
        points = step.points
    else:
        # A card that reaches the target ends the game before any go, and nothing scores after it.
        goes_out = step.card_points >= short_of_target(old, at)
        points = (step.card_points + step.turn.go_points * ~goes_out) * (old.pegged_out == 0)
    mine, theirs = old.my_points + points * old.my_turn, old.their_points + points * ~old.my_turn
    pegged_out = old.pegged_out
    if at is not None:
        pegged_out = (mine >= at.my_need).view(np.int8) - (theirs >= at.their_need)
    # Where the turn passes, the two hands change places, by exclusive or.
    swap = (rest ^ old.other_hand) * step.turn.other_is_next
    return Playouts(
        weight=weight,
        their_keep=old.their_keep,
        my_turn=old.my_turn ^ step.turn.other_is_next,
        hand=rest ^ swap,
        other_hand=old.other_hand ^ swap,
        pile_count=step.count_now,
        tail=step.tail,
        history=extend_history(old.history, rank, after_card(step.turn)),
        my_points=mine,
        their_points=theirs,
        pegged_out=pegged_out,
    )
