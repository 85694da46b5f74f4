"""Values the discards of many hands at once.

A keep's mean is its row of the table of all hands, less the two cells of the cards thrown. A crib's
mean is a shipped value for the six ranks, with nobs and the flush added by counting suits.
"""

from itertools import combinations
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cribscore.arguments import one_of
from cribscore.cards import DECK, JACK
from cribscore.columns import Rows
from cribscore.data import Array, lazy_table, load
from cribscore.discard import (
    DEALT,
    KEEP_PLACES,
    OPPONENTS,
    THROW_PLACES,
    THROWN,
    TIE_DECIMALS,
    analyze_discards,
)
from cribscore.scoring import (
    CARDS,
    HAND_SIZE,
    IN_HAND,
    RANKS,
    SUITS,
    cell_offsets,
    set_index,
    tables,
)

Opponent = Literal["expert", "random"]
# The shipped values are whole numbers of these fractions of a point.
PARTS = {"by_ranks": 4096, "flush": 2500, "jack_thrown": 100_000}
# The tables' first axis is 0 for an expert who deals, 1 for one who does not, and this for chance.
RANDOM_THROWS = 2
_ROWS = 4096
_STARTERS = CARDS - DEALT
# Values this close may be in the wrong order, given the rounding of the tables.
_TOO_CLOSE = 1 / PARTS["by_ranks"] + 1 / PARTS["flush"]


def discard_values(
    hands: Any, *, own_crib: Any, opponent: Opponent = "expert"
) -> dict[str, NDArray[np.float64]]:
    """The mean `"hand"`, `"crib"` and `"net"` points of all 15 discards from each hand.

    They are those of `analyze_discards`, to within 0.001. Each array has shape (n, 15), with the
    places thrown in the order of `itertools.combinations(range(6), 2)`.

    Args:
        hands: Six cards each, with suits, in any form that `score_hands` takes.
        own_crib: A bool, or a column of them.
        opponent: `"expert"` or `"random"`, as for `analyze_discards`.

    Examples:
        >>> values = batch.discard_values(["5H 5D 6C 7S JH KD"], own_crib=True)
        >>> values["net"].shape, int(values["net"].argmax())
        ((1, 15), 9)
    """
    rows = _read(hands, own_crib, opponent)
    found = {name: np.empty((*rows.shape, len(THROW_PLACES))) for name in ("hand", "crib", "net")}
    for block in rows.blocks(_ROWS):
        given = rows.hands[block].reshape(-1, DEALT)
        # Where each card stands once its hand is sorted.
        first, second = (given[:, :, None] > given[:, None]).sum(axis=2).T[THROW_PLACES.T]
        values = sorted_values(np.sort(given).T, rows["own_crib"][block].reshape(-1), opponent)
        for name, by_throw in values.items():
            in_order = np.take_along_axis(by_throw, throw_numbers()[first, second], axis=0)
            found[name][block] = in_order.T.reshape(found[name][block].shape)
    return found


def best_discards(
    hands: Any, *, own_crib: Any, opponent: Opponent = "expert"
) -> dict[str, NDArray[Any]]:
    """The first option of `analyze_discards` for each hand. Working memory stays small.

    The arguments are those of `discard_values`. `"keep"`, of shape (n, 4), and `"discard"`, of
    shape (n, 2), are ascending ids. `"hand"`, `"crib"` and `"net"` have shape (n,).

    Examples:
        >>> best = batch.best_discards(["5H 5D 6C 7S JH KD"], own_crib=True)
        >>> batch.card_text(best["discard"]).tolist(), best["net"].round(2).tolist()
        ([['6C', '7S']], [17.0])
    """
    rows = _read(hands, own_crib, opponent)
    found: dict[str, Array] = {
        "keep": np.empty((*rows.shape, HAND_SIZE), np.int8),
        "discard": np.empty((*rows.shape, THROWN), np.int8),
        **{name: np.empty(rows.shape) for name in ("hand", "crib", "net")},
    }
    for block in rows.blocks(_ROWS):
        ids = np.sort(rows.hands[block].reshape(-1, DEALT)).T
        is_mine = rows["own_crib"][block].reshape(-1)
        values = sorted_values(ids, is_mine, opponent)
        best = best_throws(values, ids, is_mine, opponent)
        chosen = {name: np.take_along_axis(part, best[None], 0)[0] for name, part in values.items()}
        for name, places in (("keep", KEEP_PLACES), ("discard", THROW_PLACES)):
            chosen[name] = np.take_along_axis(ids.T, places[best], axis=1)
        for name, part in chosen.items():
            found[name][block] = part.reshape(found[name][block].shape)
    return found


def sorted_values(
    ids: Array, own_crib: Array, opponent: Opponent, has_suit: Array | None = None
) -> dict[str, Array]:
    """`[throw, hand]` for `ids[place, hand]`, which ascend. A bare card is in no flush."""
    ids = np.ascontiguousarray(ids, np.intp)
    ranks, suits, (first, second) = ids // SUITS, ids % SUITS, THROW_PLACES.T
    cells = sum(cell_offsets()[at].take(ids)[places] for at, places in enumerate(KEEP_PLACES.T))
    points = _row_totals().take(cells // CARDS)
    for thrown in (first, second):
        points -= tables()[0].take(cells + ids[thrown])

    thrower = own_crib if opponent == "expert" else np.full_like(own_crib, RANDOM_THROWS)
    shipped, six = _crib_tables(), set_index(ranks.T)
    crib = shipped["by_ranks"][thrower, six].T / PARTS["by_ranks"]

    same_suit = suits[:, None] == suits
    is_jack = ranks == JACK - 1
    nobs = is_jack * (RANKS - same_suit.sum(axis=1)) / _STARTERS
    # The table supposes that every unseen jack has all its suit behind it.
    spoilt = (~(same_suit & is_jack).any(axis=1)).sum(axis=0)
    crib += nobs[first] + nobs[second]
    crib -= spoilt * (shipped["jack_thrown"][thrower, six] / PARTS["jack_thrown"])

    held_in_suit = (same_suit * rank_bits(ranks)).sum(axis=1)
    flush = shipped["flush"][thrower, six, held_in_suit] / PARTS["flush"]
    is_suited = same_suit[first, second]
    crib += flush[first] * (
        is_suited if has_suit is None else is_suited & has_suit[first] & has_suit[second]
    )
    hand = points / _STARTERS
    return {"hand": hand, "crib": crib, "net": hand + crib * (2 * own_crib - 1)}


def best_throws(
    values: dict[str, Array],
    ids: Array,
    own_crib: Array,
    opponent: Opponent,
    has_suit: Array | None = None,
) -> Array:
    """Ties go to the better hand, and then to the lower cards."""
    behind = (values["net"].max(axis=0) - values["net"]).round(TIE_DECIMALS)
    best: Array = np.where(behind == 0, values["hand"], -1).argmax(axis=0)
    for row in np.flatnonzero(((behind > 0) & (behind < _TOO_CLOSE)).any(axis=0)):
        if has_suit is None or has_suit[:, row].all():
            hand = [DECK[id] for id in ids[:, row]]
            exact = analyze_discards(hand, own_crib=bool(own_crib[row]), opponent=opponent)[0]
            best[row] = list(combinations(hand, THROWN)).index(exact.discard)
    return best


def rank_bits(ranks: Array) -> Array:
    """`[place, hand]`: 1 for a hand's lowest rank, 2 for its next, then 4, and so on."""
    return np.asarray(1 << (np.diff(ranks, axis=0, prepend=ranks[:1]) > 0).cumsum(axis=0))


def _read(hands: Any, own_crib: Any, opponent: Opponent) -> Rows:
    one_of("opponent", opponent, OPPONENTS)
    rows = Rows(hands, DEALT, own_crib=own_crib)
    rows.check()
    return rows


@lazy_table
def _crib_tables() -> dict[str, Array]:
    arrays = load("cribs")
    # It compresses best with a plane for each byte, and the sets of ranks last.
    high, low = arrays["by_ranks"].swapaxes(2, 3)
    return arrays | {"by_ranks": np.ascontiguousarray(high.astype(np.uint16) << 8 | low)}


@lazy_table
def _row_totals() -> Array:
    """`[hand]`: its points summed over all 48 starters."""
    return np.asarray(tables()[0].sum(axis=1, dtype=np.int16) - HAND_SIZE * IN_HAND)


@lazy_table
def throw_numbers() -> Array:
    """`[place, place]`: which of the 15 throws that is."""
    numbers = np.zeros((DEALT, DEALT), np.intp)
    numbers[tuple(THROW_PLACES.T)] = numbers[tuple(THROW_PLACES.T[::-1])] = range(len(THROW_PLACES))
    return numbers
