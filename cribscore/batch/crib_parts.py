"""The mean crib for every throw from every set of ranks, in parts that the suits then adjust.

The two-player tables against the expert and against chance are shipped. In any other, an entry is
worked out when it is first needed, and kept.
"""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from cribscore.cards import JACK
from cribscore.data import Array, load
from cribscore.discard import (
    EXPERT,
    Habits,
    Seating,
    crib_rank_points,
    draws,
    random_habits,
    split_places,
    throw_of,
)
from cribscore.game import STANDARD_RULES
from cribscore.scoring import COPIES, CRIB_SIZE, RANKS, flush_points, rank_counts, rank_sets

# The values are whole numbers of these fractions of a point.
PARTS = {"by_ranks": 4096, "flush": 2500, "jack_thrown": 100_000}
# The shipped tables' first axis is 0 for an expert who deals, 1 for one who does not, and this.
RANDOM_THROWS = 2
_tables: WeakKeyDictionary[Habits, dict[str, Array]] = WeakKeyDictionary()


def crib_parts(seatings: Sequence[Seating], seats: Array, hands: Array) -> dict[str, Array]:
    """Arrays by `[seating, ranks dealt]`, in which at least these entries are filled."""
    habits = seatings[0].habits
    if habits not in _tables:
        _tables[habits] = _new_table(habits, len(seatings))
    table = _tables[habits]
    is_missing = ~table["is_filled"][seats, hands]
    for seat, hand in set(zip(seats[is_missing].tolist(), hands[is_missing].tolist(), strict=True)):
        for name, part in parts_of(seatings[seat], hand).items():
            table[name][seat, hand] = part
        table["is_filled"][seat, hand] = True
    return table


def _new_table(habits: Habits, seatings: int) -> dict[str, Array]:
    rules = habits.rules
    shape = seatings, len(rank_sets(rules.cards_dealt))
    shipped = {EXPERT: [0, 1], random_habits(STANDARD_RULES): [RANDOM_THROWS] * 2}.get(habits)
    if shipped:
        arrays = load("cribs")
        # It compresses best with a plane for each byte, and the sets of ranks last.
        high, low = arrays["by_ranks"].swapaxes(2, 3)
        arrays["by_ranks"] = high.astype(np.uint16) << 8 | low
        table = {name: np.ascontiguousarray(part[shipped]) for name, part in arrays.items()}
    else:
        table = {
            "by_ranks": np.zeros((*shape, len(split_places(rules).thrown)), np.uint16),
            "jack_thrown": np.zeros(shape, np.uint16),
            "flush": np.zeros((*shape, 1 << rules.cards_dealt), np.uint16),
        }
    return table | {"is_filled": np.full(shape, bool(shipped))}


def parts_of(seating: Seating, ranks_dealt: int) -> dict[str, Array]:
    """One entry of each array.

    `by_ranks[throw]` is the crib without my nobs or a flush, and with the others' nobs as if I
    held none of an unseen jack's suit. `jack_thrown` is what each card of such a suit takes off.
    `flush[bits]` is the flush for a throw in a suit of which I hold the ranks with those bits.
    """
    rules = seating.rules
    dealt, thrown, rest = (
        rules.cards_dealt,
        rules.cards_discarded,
        CRIB_SIZE - rules.cards_discarded,
    )
    hand, unseen = rank_sets(dealt)[ranks_dealt], COPIES - rank_counts(dealt)[ranks_dealt]
    unseen = np.maximum(unseen, 0)
    probabilities = np.mean([seating.habits.rest_from(unseen, at) for at in seating.places], axis=0)
    by_ranks = np.tensordot(crib_rank_points(thrown)[throw_of(rules)[ranks_dealt]], probabilities)

    # [starter's rank]: the chance that one given jack is thrown, and one given card is turned.
    jacks, others = unseen[JACK - 1], np.arange(RANKS) != JACK - 1
    both = rank_counts(rest)[:, JACK - 1] @ probabilities / np.maximum(jacks * unseen, 1)
    usual = both[others & (unseen > 0)].mean()
    both = np.where(unseen > 0, both, usual)
    held = both[hand[hand != JACK - 1]]

    each, distinct = probabilities / np.maximum(draws(rest, unseen), 1), np.unique(hand)
    is_held = np.arange(1 << len(distinct))[:, None] >> np.arange(len(distinct)) & 1
    in_suit = np.tile(unseen > 0, (len(is_held), 1)).astype(float)
    in_suit[:, distinct] *= 1 - is_held
    each *= (rank_counts(rest).max(axis=1) == 1)[:, None] & (rank_counts(rest) == 0)
    chances = (in_suit[:, rank_sets(rest).T].prod(axis=1) @ each * in_suit).sum(axis=1)
    flush = np.zeros(1 << dealt)
    flush[: len(is_held)] = chances * (is_held.sum(axis=1) >= thrown) * flush_points().max()

    points = {
        "by_ranks": by_ranks + jacks * both[others].sum(),
        "jack_thrown": np.asarray(held.mean() if len(held) else 0.0),
        "flush": flush,
    }
    return {name: np.rint(part * PARTS[name]).astype(np.uint16) for name, part in points.items()}
