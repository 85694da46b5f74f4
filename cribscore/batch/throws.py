"""Values every throw from many sorted hands. Arrays have the hands on their last axis.

A keep's mean is its row of the table of all hands, less the cells of the cards thrown. A crib's
mean is a tabled value for the ranks dealt, with nobs and the flush added by counting suits.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from cribscore.batch.crib_parts import PARTS, crib_parts
from cribscore.cards import DECK, JACK
from cribscore.data import Array
from cribscore.discard import (
    TIE_DECIMALS,
    Habits,
    Measure,
    Seating,
    analysis_of,
    keep_of,
    seating_for,
    split_places,
    splits,
)
from cribscore.game import Rules
from cribscore.scoring import CARDS, IN_HAND, RANKS, SUITS, cell_offsets, keep_table, set_index

# Values this close may be in the wrong order, given the rounding of the tables.
_TOO_CLOSE = 1 / PARTS["by_ranks"] + 1 / PARTS["flush"]


class Throws:
    """The throws from some hands.

    Args:
        seatings: From `seatings_of`.
        ids: `[place, hand]`, ascending.
        seats: Which of the seatings each hand has.
        has_suit: By `[place, hand]`, if any card is bare and so in no flush.

    Attributes:
        values: `[throw, hand]`: the hand, the crib and the net, and any pegging and total.
    """

    def __init__(
        self,
        seatings: Sequence[Seating],
        ids: Array,
        seats: Array,
        measure: Measure,
        has_suit: Array | None = None,
    ) -> None:
        self._seatings, self._seats, self._has_suit = seatings, seats, has_suit
        self._rules, self._ids = seatings[0].rules, np.ascontiguousarray(ids, np.intp)
        self._ranks_dealt = set_index(self._ids.T // SUITS)
        self._places = split_places(self._rules)
        hand, crib = self._hands(), self._cribs()
        signs = np.array([1 if seating.own_crib else -1 for seating in seatings])
        self.values = {"hand": hand, "crib": crib, "net": hand + crib * signs[seats]}
        if measure == "total":
            pegging = _pegging(tuple(seatings))[seats, self._ranks_dealt].T
            shares = np.array([seating.crib_share for seating in seatings])
            show = self.values["net"] if (shares == signs).all() else hand + crib * shares[seats]
            self.values |= {"pegging": pegging, "total": show + pegging}

    def best(self, measure: Measure) -> Array:
        """Ties go to the better hand, and then to the lower cards."""
        behind = (self.values[measure].max(axis=0) - self.values[measure]).round(TIE_DECIMALS)
        best: Array = np.where(behind == 0, self.values["hand"], -1).argmax(axis=0)
        for row in np.flatnonzero(((behind > 0) & (behind < _TOO_CLOSE)).any(axis=0)):
            if self._has_suit is None or self._has_suit[:, row].all():
                hand = tuple(DECK[id] for id in self._ids[:, row])
                exact = analysis_of(hand, self._seatings[self._seats[row]], measure)[0]
                best[row] = splits(hand, len(exact.discard))[1].index(exact.discard)
        return best

    def cards_at(self, places: Array) -> tuple[Array, Array]:
        """By `[hand, card]`, as `places` is: the ids there, and whether each has its suit."""
        cells = places, np.arange(len(places))[:, None]
        return self._ids[cells], np.asarray(self._has_suit is None or self._has_suit[cells])

    def _hands(self) -> Array:
        ids, (kept, thrown) = self._ids, self._places
        cells = sum(cell_offsets()[at].take(ids)[places] for at, places in enumerate(kept.T))
        points = _row_totals(kept.shape[1]).take(cells // CARDS)
        for places in thrown.T:
            points -= keep_table(kept.shape[1]).take(cells + ids[places])
        return np.asarray(points / (CARDS - len(ids)))

    def _cribs(self) -> Array:
        ranks, suits = np.divmod(self._ids, SUITS)
        entry = self._seats, self._ranks_dealt
        parts = crib_parts(self._seatings, *entry)
        crib: Array = parts["by_ranks"][entry].T / PARTS["by_ranks"]

        same_suit, is_jack = suits[:, None] == suits, ranks == JACK - 1
        nobs = is_jack * (RANKS - same_suit.sum(axis=1)) / (CARDS - len(ranks))
        for places in self._places.thrown.T:
            crib += nobs[places]
        # The table supposes that every unseen jack has all its suit behind it.
        spoilt = (~(same_suit & is_jack).any(axis=1)).sum(axis=0)
        crib -= spoilt * (parts["jack_thrown"][entry] / PARTS["jack_thrown"])

        # 1 for a hand's lowest rank, 2 for its next, then 4, and so on.
        bits = 1 << (np.diff(ranks, axis=0, prepend=ranks[:1]) > 0).cumsum(axis=0)
        flush = parts["flush"][*entry, (same_suit * bits).sum(axis=1)] / PARTS["flush"]
        first, last = self._places.thrown.T[[0, -1]]
        is_suited = same_suit[first, last]
        if self._has_suit is not None:
            is_suited &= self._has_suit[first] & self._has_suit[last]
        crib += flush[first] * is_suited
        return crib


def seatings_of(habits: Habits) -> list[Seating]:
    """By whether the crib is one's own, and then any place that this does not settle."""
    places = (Seating(habits, (place,)) for place in range(habits.rules.players))
    return list(dict.fromkeys([seating_for(habits, False), seating_for(habits, True), *places]))


def throw_numbers(rules: Rules, places: Array) -> Array:
    """Which throw each is, from its places in the sorted hand, on the first axis."""
    numbers = np.zeros(1 << rules.cards_dealt, np.intp)
    masks = (1 << split_places(rules).thrown).sum(axis=1)
    numbers[masks] = range(len(masks))
    return np.asarray(numbers[(1 << places).sum(axis=0)])


@cache
def _row_totals(size: int) -> Array:
    """`[keep]`: its points summed over every starter."""
    return np.asarray(keep_table(size).sum(axis=1, dtype=np.int16) - size * IN_HAND)


@lru_cache(maxsize=4)
def _pegging(seatings: tuple[Seating, ...]) -> Array:
    """`[seating, ranks dealt, throw]`."""
    return np.array([seating.keep_pegging[keep_of(seating.rules)] for seating in seatings])
