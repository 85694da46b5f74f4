"""The solver's inner loops, compiled by numba. Each runs over all the nodes of one block.

`reach[node, hand]` is how likely a seat is to hold that hand and to have played to that node.
`values[node, hand]` is what a hand wins from there, summed over the other seat's reach.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np

from cribscore.data import Array

try:
    import numba
except ImportError as error:
    raise ImportError('solving needs numba: in a clone, run pip install ".[train]"') from error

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
    """`reach_after_waiting`, backwards."""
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
    """`reach_after_laying`, backwards."""
    for node in range(len(parent)):
        for hand in range(len(lowest)):
            value = values[node, hand] * (lowest[hand] >= floor[node])
            by_slot[parent[node], source[rank[node], hand]] += value


@compiled
def ending_values(
    for_mover: bool,
    reach: Array,
    lead: Array,
    deals: Array,
    unseen: Array,
    ranks_that_fit: Array,
    pile_of: Array,
    last_cards: Array,
) -> Array:
    """The values once nobody has a choice. `lead` is the mover's net points so far."""
    _, ranks, other_hands = last_cards.shape
    values = np.zeros((len(lead), ranks if for_mover else other_hands), np.float32)
    for node in range(len(lead)):
        for card in range(ranks_that_fit[node]):
            ways = deals[node] * np.float32(unseen[node, card])
            total = np.float32(0)
            for other in range(other_hands):
                copies = unseen[node, other] - (other == card) if other_hands > 1 else 1
                net = np.float32(copies * (lead[node] + last_cards[pile_of[node], card, other]))
                if for_mover:
                    total += net * reach[node, other]
                else:
                    values[node, other] -= ways * net * reach[node, card]
            if for_mover:
                values[node, card] = ways * total
    return values


@compiled
def normalised(weights: Array, card_values: Array, room: Array) -> Array:
    """`[node, hand, slot]`: odds in proportion to the positive weights of the cards that fit.

    They are even where no weight is positive, and zero where no card fits.
    """
    nodes, hands, slots = weights.shape
    odds = np.empty_like(weights)
    for node in range(nodes):
        for hand in range(hands):
            total = np.float32(0)
            for slot in range(slots):
                weight = max(weights[node, hand, slot], np.float32(1e-30))
                odds[node, hand, slot] = weight * (card_values[hand, slot] <= room[node])
                total += odds[node, hand, slot]
            for slot in range(slots):
                odds[node, hand, slot] /= max(total, np.float32(1e-30))
    return odds


@compiled
def update_regrets(
    regrets: Array, odds: Array, by_slot: Array, keep_gains: float, keep_losses: float
) -> Array:
    """Add what each card would have gained over playing by `odds`, and return the values."""
    nodes, hands, slots = regrets.shape
    values = np.empty((nodes, hands), np.float32)
    for node in range(nodes):
        for hand in range(hands):
            value = np.float32(0)
            for slot in range(slots):
                value += odds[node, hand, slot] * by_slot[node, hand, slot]
            values[node, hand] = value
            for slot in range(slots):
                regret = regrets[node, hand, slot] + (by_slot[node, hand, slot] - value)
                regrets[node, hand, slot] = regret * (keep_gains if regret > 0 else keep_losses)
    return values


@compiled
def split_reach(odds: Array, reach: Array, tremble: float, average: Array, weight: float) -> None:
    """Turn `odds` into the reach of each slot, in place, and add that to the running average."""
    nodes, hands, slots = odds.shape
    for node in range(nodes):
        for hand in range(hands):
            for slot in range(slots):
                average[node, hand, slot] += weight * reach[node, hand] * odds[node, hand, slot]
                odds[node, hand, slot] = reach[node, hand] * (odds[node, hand, slot] + tremble)
