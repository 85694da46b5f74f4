"""The solver's inner loops, compiled by numba. Each runs over all the nodes of one block.

`reach[node, hand]` is how likely a seat is to hold that hand and to have played to that node.
`values[node, hand]` is what a hand wins from there, summed over the other seat's reach.
`fitting[room, hand]` has a bit for each slot whose card may be laid.
Most hands never reach most nodes, and skipping those is where the speed comes from.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np

from cribscore.data import Array
from cribscore.scoring.ranks import RANKS

try:
    import numba
except ImportError as error:
    raise ImportError('solving needs numba: in a clone, run pip install ".[train]"') from error

# A hand's slots. As a tuple its length is part of its type, so numba unrolls the loops over it.
Slots = tuple[int, ...]
_ZERO, _TINY, _RARE = np.float32(0), np.float32(1e-20), np.float32(1e-6)
F = TypeVar("F", bound=Callable[..., object])


def compiled(function: F) -> F:
    return cast(F, numba.njit(fastmath=True, error_model="numpy")(function))


@compiled
def reach_after_waiting(reach: Array, parent: Array, floor: Array, lowest: Array) -> Array:
    """The other seat laid a card, so this one's hands are unchanged, less those a go rules out."""
    after = np.empty((len(parent), len(lowest)), np.float32)
    for node in range(len(parent)):
        for hand in range(len(lowest)):
            after[node, hand] = reach[parent[node], hand] * (lowest[hand] >= floor[node])
    return after


@compiled
def reach_after_laying(
    reach_by_slot: Array, parent: Array, rank: Array, source: Array, floor: Array, lowest: Array
) -> Array:
    """`source[rank, hand]` is the (larger hand, slot) from which laying `rank` leaves `hand`."""
    after = np.empty((len(parent), len(lowest)), np.float32)
    for node in range(len(parent)):
        for hand in range(len(lowest)):
            reach = reach_by_slot[parent[node], source[rank[node], hand]]
            after[node, hand] = reach * (lowest[hand] >= floor[node])
    return after


@compiled
def add_waiting_values(
    total: Array, values: Array, parent: Array, floor: Array, lowest: Array
) -> None:
    """Carries values up from a child, for the seat that did not lay its card."""
    for node in range(len(parent)):
        for hand in range(len(lowest)):
            total[parent[node], hand] += values[node, hand] * (lowest[hand] >= floor[node])


@compiled
def add_laying_values(
    by_slot: Array,
    values: Array,
    parent: Array,
    rank: Array,
    source: Array,
    floor: Array,
    lowest: Array,
) -> None:
    """Carries values up from a child to the slots of the seat that laid its card."""
    for node in range(len(parent)):
        for hand in range(len(lowest)):
            value = values[node, hand] * (lowest[hand] >= floor[node])
            by_slot[parent[node], source[rank[node], hand]] += value


@compiled
def ending_values(
    for_mover: bool,
    dealer_moves: bool,
    reach: Array,
    keeps: tuple[Array, Array],
    block: tuple[Array, Array, Array, Array],
    ranks_that_fit: Array,
    pile_of: Array,
    last_points: Array,
    pone_short: Array,
    dealer_worth: Array,
) -> Array:
    """The dealer's payoff once nobody has a choice. `keeps[seat][laid, card left]` is a keep."""
    laid, points, deals, unseen = block
    pone_to_go, dealer_to_go, _ = dealer_worth.shape
    cards, others = RANKS, keeps[0 if dealer_moves else 1].shape[1]
    values = np.zeros((len(deals), cards if for_mover else others), np.float32)
    pone_keeps, dealer_keeps = keeps
    for node in range(len(deals)):
        pile, fitting = pile_of[node], ranks_that_fit[node]
        pone_laid, dealer_laid = laid[0, node], laid[1, node]
        pone_before, dealer_before = points[0, node], points[1, node]
        for theirs in range(np.uint8(others if for_mover else fitting)):
            weight = deals[node] * reach[node, theirs]
            if weight == 0:
                continue
            for own in range(np.uint8(fitting if for_mover else others)):
                card, other = (own, theirs) if for_mover else (theirs, own)
                first, reply = last_points[pile, card, other, 0], last_points[pile, card, other, 1]
                pone = np.uint8(pone_before + (reply if dealer_moves else first))
                dealer = np.uint8(dealer_before + (first if dealer_moves else reply))
                if pone < pone_to_go and dealer < dealer_to_go:
                    pone_keep = pone_keeps[pone_laid, other if dealer_moves else card]
                    dealer_keep = dealer_keeps[dealer_laid, card if dealer_moves else other]
                    payoff = pone_short[pone, pone_keep] * dealer_worth[pone, dealer, dealer_keep]
                else:
                    payoff = np.float32(
                        dealer >= dealer_to_go if dealer_moves else pone < pone_to_go
                    )
                copies = unseen[node, other] - (other == card) if others > 1 else 1
                values[node, own] += np.float32(unseen[node, card] * copies) * weight * payoff
    return values


@compiled
def deals_ending_at(
    reach: Array, own_laid: Array, own_keeps: Array, laid: Array, keeps: Array, deals: Array
) -> Array:
    """The values for a payoff of 1: `deals[their keep, own keep]`, summed over their reach."""
    values = np.zeros((len(reach), own_keeps.shape[1]), np.float32)
    for node in range(len(reach)):
        for theirs in range(reach.shape[1]):
            if reach[node, theirs] > 0:
                ways = deals[keeps[laid[node], theirs]]
                for own in range(own_keeps.shape[1]):
                    values[node, own] += reach[node, theirs] * ways[own_keeps[own_laid[node], own]]
    return values


@compiled
def matched(weights: Array, slots: Slots, fitting: Array, room: Array) -> Array:
    """Regret matching: probabilities in proportion to the positive weights of the cards that fit.

    They are even where no weight is positive, and zero where no card fits.
    """
    mixes = np.empty_like(weights)
    for node in range(weights.shape[0]):
        for hand in range(weights.shape[1]):
            fits, total = fitting[room[node], hand], _ZERO
            for slot in range(len(slots)):
                total += max(weights[node, hand, slot], _TINY) * np.float32(fits >> slot & 1)
            scale = np.float32(1) / max(total, _TINY)
            for slot in range(len(slots)):
                mix = max(weights[node, hand, slot], _TINY) * np.float32(fits >> slot & 1) * scale
                mixes[node, hand, slot] = mix if mix > _RARE else _ZERO
    return mixes


@compiled
def update_regrets(
    regrets: Array,
    mixes: Array,
    slots: Slots,
    fitting: Array,
    room: Array,
    by_slot: Array,
    gains_kept: np.float32,
    losses_kept: np.float32,
) -> Array:
    """Add what each card that fits would have gained over its mix, and return the mixes' values."""
    values = np.empty(regrets.shape[:2], np.float32)
    for node in range(regrets.shape[0]):
        for hand in range(regrets.shape[1]):
            fits, value = fitting[room[node], hand], _ZERO
            for slot in range(len(slots)):
                value += mixes[node, hand, slot] * by_slot[node, hand, slot]
            values[node, hand] = value
            for slot in range(len(slots)):
                gain = (by_slot[node, hand, slot] - value) * np.float32(fits >> slot & 1)
                regret = regrets[node, hand, slot] + gain
                regrets[node, hand, slot] = regret * (gains_kept if regret > 0 else losses_kept)
    return values


@compiled
def split_reach(
    mixes: Array,
    slots: Slots,
    reach: Array,
    tremble: np.float32,
    average: Array,
    weight: np.float32,
) -> Array:
    """Turn `mixes` into the reach of each slot, in place, and add that to the running average."""
    for node in range(mixes.shape[0]):
        for hand in range(mixes.shape[1]):
            for slot in range(len(slots)):
                average[node, hand, slot] += weight * reach[node, hand] * mixes[node, hand, slot]
                mixes[node, hand, slot] = reach[node, hand] * (mixes[node, hand, slot] + tremble)
    return mixes


@compiled
def best_values(by_slot: Array, slots: Slots, fitting: Array, room: Array) -> Array:
    """The value of each hand's best card, or 0 if none fits."""
    values = np.empty(by_slot.shape[:2], np.float32)
    for node in range(by_slot.shape[0]):
        for hand in range(by_slot.shape[1]):
            fits, best = fitting[room[node], hand], by_slot[node, hand, 0]
            for slot in range(len(slots)):
                best = max(best, by_slot[node, hand, slot]) if fits >> slot & 1 else best
            values[node, hand] = best * np.float32(fits & 1)
    return values
