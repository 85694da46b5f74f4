"""Values the discards of many hands at once."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cribscore.arguments import flag
from cribscore.batch.throws import Throws, seatings_of, throw_numbers
from cribscore.columns import Rows
from cribscore.data import Array
from cribscore.discard import Habits, Measure, Opponent, habits_of, measure_for, split_places
from cribscore.scoring import SUITS

_ROWS = 4096
_NAMES = {"net": ("hand", "crib", "net"), "total": ("hand", "crib", "net", "pegging", "total")}


def discard_values(
    hands: Any,
    *,
    own_crib: Any,
    opponent: Opponent | Literal["expert", "random"] = "expert",
    pegging: bool = False,
    suits: bool = True,
) -> dict[str, NDArray[np.float64]]:
    """The mean `"hand"`, `"crib"` and `"net"` points of every discard from each hand.

    They are those of `analyze_discards`, to within 0.001. Each array has shape (n, 15), with the
    places thrown in the order of `itertools.combinations(range(6), 2)`.

    Args:
        hands: Six cards each, in any form that `score_hands` takes.
        own_crib: A bool, or a column of them.
        opponent: As for `analyze_discards`. With an `Opponent`, each set of ranks is slow the first
            time that it is seen.
        pegging: Add `"pegging"` and `"total"`.
        suits: With False, integers are ranks from 1 to 13, and text may be bare ranks. The values
            are then those of `analyze_discards` for bare ranks, which are in no flush.

    Warns:
        UserWarning: If the integers could all be ranks, and `suits` is True.

    Examples:
        >>> values = batch.discard_values(["5H 5D 6C 7S JH KD"], own_crib=True)
        >>> values["net"].shape, int(values["net"].argmax())
        ((1, 15), 9)
    """
    habits, measure = habits_of(opponent), measure_for(pegging)
    rows = Rows(hands, habits.rules.cards_dealt, suits=flag("suits", suits), own_crib=own_crib)
    thrown = split_places(habits.rules).thrown
    found = {name: np.empty((*rows.shape, len(thrown))) for name in _NAMES[measure]}
    for block, ids, throws in _in_blocks(rows, habits, measure, suits):
        numbers = throw_numbers(habits.rules, _sorted_places(ids).T[thrown.T])
        for name, by_throw in throws.values.items():
            in_order = np.take_along_axis(by_throw, numbers, axis=0)
            found[name][block] = in_order.T.reshape(found[name][block].shape)
    return found


def best_discards(
    hands: Any,
    *,
    own_crib: Any,
    opponent: Opponent | Literal["expert", "random"] = "expert",
    pegging: bool = False,
    suits: bool = True,
) -> dict[str, NDArray[Any]]:
    """The first option of `analyze_discards` for each hand. Working memory stays small.

    The arguments are those of `discard_values`, and with `pegging` it picks by the total.
    `"keep"`, of shape (n, 4), and `"discard"`, of shape (n, 2), are ascending ids, or ranks if
    `suits` is False. The points have shape (n,).

    Examples:
        >>> best = batch.best_discards(["5H 5D 6C 7S JH KD"], own_crib=True, pegging=True)
        >>> batch.card_text(best["discard"]).tolist(), best["total"].round(2).tolist()
        ([['JH', 'KD']], [18.46])
    """
    habits, measure = habits_of(opponent), measure_for(pegging)
    rows = Rows(hands, habits.rules.cards_dealt, suits=flag("suits", suits), own_crib=own_crib)
    cards = dict(zip(("keep", "discard"), split_places(habits.rules), strict=True))
    found: dict[str, Array] = {
        **{name: np.empty((*rows.shape, at.shape[1]), np.int8) for name, at in cards.items()},
        **{name: np.empty(rows.shape) for name in _NAMES[measure]},
    }
    for block, ids, throws in _in_blocks(rows, habits, measure, suits):
        best, each = throws.best(measure), np.arange(len(ids))
        chosen = {name: part[best, each] for name, part in throws.values.items()}
        in_order = np.sort(ids if suits else ids // SUITS + 1)
        for name, places in cards.items():
            chosen[name] = np.take_along_axis(in_order, places[best], axis=1)
        for name, part in chosen.items():
            found[name][block] = part.reshape(found[name][block].shape)
    return found


def _in_blocks(
    rows: Rows, habits: Habits, measure: Measure, suits: bool
) -> Iterator[tuple[Any, Array, Throws]]:
    """Each block's index, its ids by `[hand, place]` in the order given, and its throws."""
    rows.check()
    seatings = seatings_of(habits)
    for block in rows.blocks(_ROWS):
        ids, has_suit = rows.hands[block].reshape(-1, habits.rules.cards_dealt), None
        if not suits:  # The stand-ins are those that `assign_suits` gives.
            ids = SUITS * (ids.astype(np.intp) - 1) + _sorted_places(ids) % SUITS
            has_suit = np.zeros(ids.T.shape, bool)
        seats = rows["own_crib"][block].reshape(-1)
        yield block, ids, Throws(seatings, np.sort(ids).T, seats, measure, has_suit)


def _sorted_places(hands: Array) -> Array:
    """Where each card stands once its hand is sorted."""
    return hands.argsort(kind="stable").argsort()
