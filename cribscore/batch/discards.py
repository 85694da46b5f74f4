"""Values the discards of many hands at once."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cribscore.arguments import whole_number
from cribscore.batch.scoring import row_texts
from cribscore.cards import splits_for, which_throw
from cribscore.columns import (
    BARE,
    Rows,
    as_array,
    bad_row,
    require_same_index,
    sorted_places,
    stand_ins,
    token_for,
)
from cribscore.data import Array, Ints
from cribscore.discard import (
    PARTS_BY_MEASURE,
    Measure,
    Opponent,
    OpponentModel,
    Seating,
    Throws,
    measure_for,
    model_of,
    places_thrown,
    seating_for,
    seatings_of,
    split_places,
    throw_numbers,
)
from cribscore.errors import CribbageError, InvalidCardError
from cribscore.game import Rules
from cribscore.scoring import SUITS, VariantName

_ROWS = 4096


def discard_values(
    hands: Any,
    *,
    own_crib: Any,
    opponent: Opponent | Literal["expert", "random"] = "expert",
    pegging: bool = True,
    suits: bool | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: Any = None,
    partners: bool | None = None,
) -> dict[str, NDArray[np.float64]]:
    """The `"hand"`, `"crib"`, `"net"`, `"pegging"` and `"total"` of each hand's every discard.

    They are those of `analyze_discards`, to within 0.001. Each array has shape (n, 15), with the
    places thrown in the order of `itertools.combinations(range(6), 2)`. In the other games,
    it has a column for each of their throws, in the same way.

    Args:
        hands: The cards dealt, in any form that `score_hands` takes.
        own_crib: A bool, or a column of them.
        opponent: How the others throw: `"expert"`, `"random"`, or a fitted `Opponent`, for whom
            each set of ranks is slow the first time that it is seen.
        pegging: With False, there is no `"pegging"` or `"total"`.
        suits: True says that integers are ids, and False that they are ranks from 1 to 13. It is
            needed for a list or a frame whose integers could be either. False drops all suits.
        players: 2, 3 or 4. In any but the usual game, a new set of ranks is slow.
        variant: `"six-card"`, or `"five-card"` for two players.
        from_dealer: Your place at the table, where 0 is the dealer, or a column of places.
        partners: With False, four play each for themselves.

    Returns:
        A dict of arrays, with a row for each hand and a column for each throw.

    Raises:
        CribbageError: If a hand cannot be read or is the wrong size, or another argument is not
            valid.

    Examples:
        >>> values = batch.discard_values(["5H 5D 6C 7S JH KD"], own_crib=True)
        >>> values["total"].shape, int(values["total"].argmax())
        ((1, 15), 14)
    """
    model = model_of(opponent, Rules(players=players, variant=variant, partners=partners))
    measure = measure_for(pegging)
    rows = Rows(hands, model.rules.cards_dealt, suits=suits, own_crib=own_crib)
    require_same_index(hands=hands, from_dealer=from_dealer)
    thrown = split_places(model.rules).thrown
    found = {name: np.empty((*rows.shape, len(thrown))) for name in PARTS_BY_MEASURE[measure]}
    for block, ids, throws in _in_blocks(rows, model, measure, from_dealer):
        numbers = throw_numbers(model.rules, sorted_places(ids).T[thrown.T])
        for name, by_throw in throws.values.items():
            in_order = np.take_along_axis(by_throw, numbers, axis=0)
            found[name][block] = in_order.T.reshape(found[name][block].shape)
    return found


def best_discards(
    hands: Any,
    *,
    own_crib: Any,
    opponent: Opponent | Literal["expert", "random"] = "expert",
    pegging: bool = True,
    suits: bool | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: Any = None,
    partners: bool | None = None,
    discards: Any = None,
) -> dict[str, NDArray[Any]]:
    """The first option of `analyze_discards` for each hand. Working memory stays small.

    It picks by the total, or by the net if `pegging` is False.

    For hands given as text, `"keep"` and `"discard"` are text too, so the result goes straight into
    a frame. Otherwise they have shapes (n, 4) and (n, 2), and are ascending ids, or ranks if
    `suits` is False. The points have shape (n,).

    With `discards`, `"loss"` is how many points each is behind the best.

    Args:
        hands: A row for each hand: ids or texts with a card in each cell, or one text for the whole
            hand.
        own_crib: A bool, or a column of them.
        opponent: How the others throw and keep: `"expert"`, `"random"`, or a fitted `Opponent`.
        pegging: With False, the pegging is left out, and the ranking is by the net.
        suits: True says that integers are ids, and False that they are ranks from 1 to 13. It is
            needed for a list or a frame whose integers could be either.
        players: 2, 3 or 4.
        variant: `"six-card"`, or `"five-card"` for two players.
        from_dealer: Your place at the table, where 0 is the dealer, or a column of places.
        partners: With False, four play each for themselves.
        discards: The throws that were made, one for each hand, in any form that the hands may take.

    Returns:
        A dict of arrays: `"keep"`, `"discard"`, each part of the points, and any `"loss"`.

    Raises:
        CribbageError: If a hand cannot be read or is the wrong size, or another argument is not
            valid.

    Examples:
        >>> best = batch.best_discards(["5H 5D 6C 7S JH KD"], own_crib=True)
        >>> best["discard"].tolist(), best["total"].round(2).tolist()
        (['JH KD'], [18.46])
        >>> graded = batch.best_discards(["5H 5D 6C 7S JH KD"], own_crib=True, discards=["5H 5D"])
        >>> graded["loss"].round(2).tolist()
        [6.45]
    """
    model = model_of(opponent, Rules(players=players, variant=variant, partners=partners))
    measure = measure_for(pegging)
    rows = Rows(hands, model.rules.cards_dealt, suits=suits, own_crib=own_crib)
    require_same_index(hands=hands, from_dealer=from_dealer)
    cards = dict(zip(("keep", "discard"), split_places(model.rules), strict=True))
    found: dict[str, Array] = {
        **{
            name: np.empty(rows.shape, f"U{3 * at.shape[1]}")
            if rows.is_text
            else np.empty((*rows.shape, at.shape[1]), np.int8)
            for name, at in cards.items()
        },
        **{name: np.empty(rows.shape) for name in PARTS_BY_MEASURE[measure]},
    }
    if discards is not None:
        require_same_index(hands=hands, discards=discards)
        made = _read_throws(discards, rows, model.rules.cards_discarded, suits)
        found["loss"] = np.empty(rows.shape)
    for block, ids, throws in _in_blocks(rows, model, measure, from_dealer):
        best, each = throws.best(measure), np.arange(len(ids))
        chosen = {name: part[best, each] for name, part in throws.values.items()}
        if discards is not None:
            places = np.take_along_axis(sorted_places(ids), _places(rows, made, block), 1)
            worth = throws.values[measure][throw_numbers(model.rules, places.T), each]
            chosen["loss"] = (chosen[measure] - worth).clip(0)
        for name, places in cards.items():
            held, has_suit = throws.cards_at(places[best])
            as_numbers = held // SUITS + 1 if rows.has_bare else held
            chosen[name] = row_texts(held, has_suit) if rows.is_text else as_numbers
        for name, part in chosen.items():
            found[name][block] = part.reshape(found[name][block].shape)
    return found


def _read_throws(discards: Any, rows: Rows, size: int, suits: bool | None) -> Rows:
    try:
        if size == 1:  # A column of single cards is one throw to a row.
            discards = as_array(discards, "discards").reshape(-1, 1)
        made = Rows(discards, size, suits=suits)
        made.check()
    except InvalidCardError as error:
        raise InvalidCardError(f"discards: {error}") from None
    if made.shape != rows.shape:
        raise CribbageError(f"hands for shape {rows.shape} do not match discards' {made.shape}")
    return made


def _places(rows: Rows, made: Rows, block: Any) -> Ints:
    """`[row, card thrown]`: its place in the hand."""
    dealt, thrown = rows.cards(block), made.cards(block)
    places, is_held = places_thrown(dealt, thrown)
    for row in np.flatnonzero(~is_held):  # Its suits are given in only one place, if it is there.
        hand, throw = (list(map(token_for, cards[row].tolist())) for cards in (dealt, thrown))
        try:
            first, *others = splits_for(hand, throw)
            if others:
                raise which_throw([first, *others])
        except InvalidCardError as error:
            number = np.arange(math.prod(rows.shape)).reshape(rows.shape)[block].ravel()[row]
            raise bad_row("discards", np.unravel_index(number, rows.shape), error) from None
        left = dict(enumerate(hand))
        for card in first.kept:
            del left[next(place for place, own in left.items() if own == card)]
        places[row] = list(left)
    return places


def _in_blocks(
    rows: Rows, model: OpponentModel, measure: Measure, from_dealer: Any
) -> Iterator[tuple[Any, Array, Throws]]:
    """Each block's index, its ids by `[hand, place]` in the order given, and its throws."""
    rows.check()
    seatings = seatings_of(model)
    all_seats = rows["own_crib"] if from_dealer is None else _seats(rows, seatings, from_dealer)
    for block in rows.blocks(_ROWS):
        ids, has_suit = rows.cards(block), None
        if rows.has_bare:
            is_suited, ids = ids <= BARE, stand_ins(ids)
            has_suit = np.take_along_axis(is_suited, ids.argsort(), axis=1).T
        seats = all_seats[block].reshape(-1)
        yield block, ids, Throws(seatings, np.sort(ids).T, seats, measure, has_suit)


def _seats(rows: Rows, seatings: list[Seating], from_dealer: Any) -> Ints:
    """Which of the seatings each row has."""
    given, seats = as_array(from_dealer, "from_dealer"), np.full(rows.shape, -1, np.int8)
    if given.shape not in ((), rows.shape):
        raise CribbageError(
            f"hands for shape {rows.shape} do not match from_dealer's {given.shape}"
        )
    for own_crib, place in product((False, True), dict.fromkeys(given.ravel().tolist())):
        is_here = (rows["own_crib"] == own_crib) & (given == place)
        try:
            place = whole_number("from_dealer", place, 0)
            if is_here.any():
                seats[is_here] = seatings.index(seating_for(seatings[0].model, own_crib, place))
        except CribbageError as error:
            row = np.unravel_index(is_here.argmax(), rows.shape)
            raise bad_row("from_dealer", row, error) from None
    return seats
