"""Values every throw from many sorted hands at once.

Arrays have the hands on their last axis. A keep's mean is its row of the table of all hands, less
the cells of the cards thrown. A crib's mean is a tabled value for the ranks dealt, with nobs and
the flush added by counting suits. The two-player tables against the expert and against chance are
shipped. In any other, an entry is worked out when it is first needed, and kept.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from cribscore.cards import DECK, JACK
from cribscore.data import Array, Floats, Ints, load
from cribscore.discard.analysis import (
    PARTS_BY_MEASURE,
    TIE_DECIMALS,
    Measure,
    analysis_of,
    splits,
    values_of_throws,
)
from cribscore.discard.by_ranks import keep_of, throw_of
from cribscore.discard.crib import crib_rank_points, draws, split_places
from cribscore.discard.opponent_model import (
    EXPERT,
    OpponentModel,
    Seating,
    random_model,
    seating_for,
)
from cribscore.game import STANDARD_RULES, Rules
from cribscore.scoring import (
    CARDS,
    COPIES,
    CRIB_SIZE,
    IN_HAND,
    RANKS,
    SUITS,
    cell_offsets,
    flush_points,
    keep_table,
    rank_counts,
    rank_sets,
    set_index,
)

# The values are whole numbers of these fractions of a point.
PARTS = {"by_ranks": 4096, "flush": 2500, "jack_thrown": 100_000}
# The shipped tables' first axis is 0 for an expert who deals, 1 for one who does not, and this.
RANDOM_THROWS = 2
_tables: WeakKeyDictionary[OpponentModel, dict[str, Array]] = WeakKeyDictionary()


def crib_parts(seatings: Sequence[Seating], seats: Ints, hands: Ints) -> dict[str, Array]:
    """Arrays by `[seating, ranks dealt]`, in which at least these entries are filled."""
    model = seatings[0].model
    if model not in _tables:
        _tables[model] = _new_table(model, len(seatings))
    table = _tables[model]
    is_missing = ~table["is_filled"][seats, hands]
    for seat, hand in set(zip(seats[is_missing].tolist(), hands[is_missing].tolist(), strict=True)):
        for name, part in parts_of(seatings[seat], hand).items():
            table[name][seat, hand] = part
        table["is_filled"][seat, hand] = True
    return table


def _new_table(model: OpponentModel, seatings: int) -> dict[str, Array]:
    rules = model.rules
    shape = seatings, len(rank_sets(rules.cards_dealt))
    shipped = {EXPERT: [0, 1], random_model(STANDARD_RULES): [RANDOM_THROWS] * 2}.get(model)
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
    probabilities = np.mean([seating.model.rest_from(unseen, at) for at in seating.places], axis=0)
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
        ids: Ints,
        seats: Ints,
        measure: Measure,
        has_suit: Array | None = None,
    ) -> None:
        self._seatings, self._seats, self._has_suit = seatings, seats, has_suit
        self._rules, self._ids = seatings[0].rules, np.ascontiguousarray(ids, np.intp)
        self._ranks_dealt = set_index(self._ids.T // SUITS)
        self._places = split_places(self._rules)
        pegging = _pegging(tuple(seatings))[seats, self._ranks_dealt].T
        shares = np.array([seating.crib_share for seating in seatings])[seats]
        values = values_of_throws(self._hands(), self._cribs(), pegging, shares)
        self.values = {part: values[part] for part in PARTS_BY_MEASURE[measure]}

    def best(self, measure: Measure) -> Ints:
        """Ties go to the better hand, and then to the lower cards."""
        behind = (self.values[measure].max(axis=0) - self.values[measure]).round(TIE_DECIMALS)
        best: Array = np.where(behind == 0, self.values["hand"], -1).argmax(axis=0)
        for row in np.flatnonzero(((behind > 0) & (behind < _TOO_CLOSE)).any(axis=0)):
            if self._has_suit is None or self._has_suit[:, row].all():
                hand = tuple(DECK[id] for id in self._ids[:, row])
                exact = analysis_of(hand, self._seatings[self._seats[row]], measure)[0]
                best[row] = splits(hand, len(exact.discard))[1].index(exact.discard)
        return best

    def _hands(self) -> Floats:
        ids, (kept, thrown) = self._ids, self._places
        cells = sum(cell_offsets()[at].take(ids)[places] for at, places in enumerate(kept.T))
        points = _row_totals(kept.shape[1]).take(cells // CARDS)
        for places in thrown.T:
            points -= keep_table(kept.shape[1]).take(cells + ids[places])
        return np.asarray(points / (CARDS - len(ids)))

    def _cribs(self) -> Floats:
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


def seatings_of(model: OpponentModel) -> list[Seating]:
    """By whether the crib is one's own, and then any place that this does not settle."""
    places = (Seating(model, (place,)) for place in range(model.rules.players))
    return list(dict.fromkeys([seating_for(model, False), seating_for(model, True), *places]))


def throw_numbers(rules: Rules, places: Ints) -> Ints:
    """Which throw each is, from its places in the sorted hand, on the first axis."""
    numbers = np.zeros(1 << rules.cards_dealt, np.intp)
    masks = (1 << split_places(rules).thrown).sum(axis=1)
    numbers[masks] = range(len(masks))
    return np.asarray(numbers[(1 << places).sum(axis=0)])


@cache
def _row_totals(size: int) -> Ints:
    """`[keep]`: its points summed over every starter."""
    return np.asarray(keep_table(size).sum(axis=1, dtype=np.int16) - size * IN_HAND)


@lru_cache(maxsize=4)
def _pegging(seatings: tuple[Seating, ...]) -> Floats:
    """`[seating, ranks dealt, throw]`."""
    return np.array([seating.keep_pegging[keep_of(seating.rules)] for seating in seatings])
