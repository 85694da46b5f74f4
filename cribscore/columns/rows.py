"""Lines up the arguments of an array function row by row, and names the first faulty row."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from cribscore.arguments import flag, whole_number
from cribscore.cards import (
    RANK_NAMES,
    Token,
    assign_suits,
    read_tokens,
    require_count,
)
from cribscore.columns.cells import (
    BARE,
    BARE_RANKS,
    IDS,
    UNREAD,
    Column,
    Numbering,
    as_column,
    bad_row,
    is_missing,
    read_cards,
    read_flags,
    read_hands,
    token_for,
)
from cribscore.columns.frames import as_array, library_of, plain
from cribscore.data import Array, Bools, Ints
from cribscore.errors import CribbageError, InvalidCardError, quote
from cribscore.scoring import COPIES, RANKS, SUITS

# Rows handled at a time: few enough that every intermediate array stays in the cache.
_CHUNK = 1 << 16
_NOT_RANKS = "integers are card ids, from 0 to 51; for ranks, pass suits=False"
_IN_DOUBT = (
    "every integer here is from 1 to 13, so they could be ranks or card ids: "
    "pass suits=False for ranks, or suits=True for ids"
)


class Rows:
    """Hands of `width` cards, with the other arguments broadcast against them.

    `starters` is a column of cards, and any other keyword is a column of flags.

    Attributes:
        shape: Of the rows.
        hands: Ids, or without `suits` ranks, of that shape with the cards on a last axis.
        has_bare: Whether any card lacks its suit. The hands must then be read by `cards`.
        is_text: Whether the hands were text.
    """

    def __init__(self, hands: Any, width: int, *, suits: bool | None, **others: Any) -> None:
        self._numbering = numbering_for(suits)
        require_same_index(hands=hands, **others)
        self._hands = read_hands(hands, width, self._numbering)
        self._others = {
            what: as_column(
                read_cards(given, what, self._numbering)
                if what == "starters"
                else read_flags(given, what),
                given,
            )
            for what, given in others.items()
        }
        shapes = {what: column.numbers.shape for what, column in self._others.items()}
        held = self._hands.numbers
        try:
            self.shape = np.broadcast_shapes(held.shape[:-1], *shapes.values())
        except ValueError:
            listed = " and ".join(f"{what} of shape {at}" for what, at in shapes.items() if at)
            raise InvalidCardError(
                f"hands for shape {held.shape[:-1]} do not match {listed}"
            ) from None
        self.hands = np.broadcast_to(held, (*self.shape, width))
        columns = [self._hands, *self._others.values()]
        if any(column.fault for column in columns):
            raise self.first_fault()
        if suits is None:
            refuse_doubt(zip([hands, *others.values()], columns, strict=True))
        self.has_bare = self._numbering is BARE_RANKS or any(c.has_bare for c in columns)
        self.is_text = self._hands.is_text or self._hands.has_bare

    def cards(self, block: tuple[Any, ...]) -> Ints:
        """`[row, card]`, with any starter last: ids, or the numbers of bare cards."""
        parts = [self.hands[block].reshape(-1, self.hands.shape[-1])]
        parts += [self["starters"][block].reshape(-1)] if "starters" in self._others else []
        numbers = np.column_stack([part.astype(np.int64) for part in parts])
        return numbers + BARE if self._numbering is BARE_RANKS else numbers

    def __getitem__(self, what: str) -> Ints:
        return np.broadcast_to(self._others[what].numbers, self.shape)

    def is_scalar(self, what: str) -> bool:
        return not self._others[what].numbers.ndim

    def blocks(self, rows: int = _CHUNK) -> Iterator[tuple[Any, ...]]:
        """Indexes that cover the rows in order, at most so many at a time."""
        return _blocks(self.shape, rows)

    def check(self) -> None:
        if fault := self._find_fault():
            raise fault

    def first_fault(self) -> InvalidCardError:
        """For when a quicker check has shown that there is one."""
        unread = (column.fault for column in (self._hands, *self._others.values()))
        return self._find_fault() or next(filter(None, unread))

    def _find_fault(self) -> InvalidCardError | None:
        numbering, width = self._numbering, self.hands.shape[-1]
        columns = [self._hands] * width + list(self._others.values())
        cards = width + ("starters" in self._others)
        highs = [BARE + RANKS if column.has_bare else numbering.high for column in columns[:cards]]
        passed = 0
        for block in self.blocks():
            parts = [
                self.hands[block].reshape(-1, width),
                *(self[w][block].reshape(-1) for w in self._others),
            ]
            numbers = np.column_stack([part.astype(np.int64) for part in parts])
            outside = numbers == UNREAD
            outside[:, :cards] |= (numbers[:, :cards] < numbering.low) | (
                numbers[:, :cards] > highs
            )
            ordered = np.sort(numbers[:, :cards] + BARE * (numbering is BARE_RANKS))
            twice = (ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] <= BARE)
            is_faulty = outside.any(axis=1) | twice.any(axis=1)
            if ordered.max() > BARE:
                ranks = np.sort(ranks_in(ordered))
                is_faulty |= (ranks[:, COPIES:] == ranks[:, :-COPIES]).any(axis=1)
            for place in np.flatnonzero(is_faulty)[:1]:
                row = np.unravel_index(passed + place, self.shape)
                if not outside[place].any():
                    return bad_row("hands", row, self._repeat(ordered[place], twice[place]))
                at = outside[place].argmax()
                problem = numbering.out_of_range(numbers[place, at])
                return columns[at].fault or bad_row(columns[at].what, row, problem)
            passed += len(numbers)
        return None

    def _repeat(self, ordered: Ints, twice: Bools) -> str:
        if not twice.any():
            rank = np.bincount(ranks_in(ordered)).argmax()
            return f"there is a fifth {RANK_NAMES[rank]}, and a deck has only four"
        number = int(ordered[twice.argmax()])
        hint = f": {_NOT_RANKS}" if self._hands.were_integers and _could_be_ranks(ordered) else ""
        return f"'{IDS.name_of(number)}' (id {number}) appears twice{hint}"


def ranks_in(cards: Ints) -> Ints:
    """From 0 for an ace, for the numbers that `Rows.cards` gives."""
    return np.where(cards > BARE, cards - BARE - 1, cards // SUITS)


def numbering_for(suits: bool | None) -> Numbering:
    return IDS if suits is None or flag("suits", suits) else BARE_RANKS


def refuse_doubt(arguments: Iterable[tuple[Any, Column]]) -> None:
    """People write ranks in lists and frames. A numpy array is always ids."""
    integers = [(given, column.numbers) for given, column in arguments if column.were_integers]
    is_listed = any(isinstance(g, list | tuple | range) or library_of(g) for g, _ in integers)
    if is_listed and all(_could_be_ranks(numbers) for _, numbers in integers):
        raise InvalidCardError(_IN_DOUBT)


def _could_be_ranks(numbers: Array) -> bool:
    # The first rows nearly always settle it.
    return bool(numbers.size) and all(
        part.max() <= BARE_RANKS.high and part.min() >= BARE_RANKS.low
        for part in (numbers.flat[:100], numbers)
    )


def require_same_index(**arguments: Any) -> None:
    indexed = {
        what: given.index
        for what, given in arguments.items()
        if library_of(given) == "pandas" and hasattr(getattr(given, "index", None), "equals")
    }
    for (first, index), (second, other) in pairwise(indexed.items()):
        if not index.equals(other):
            raise InvalidCardError(
                f"{first} and {second} have different indexes: align them first, "
                "or pass .to_numpy() to pair them by position"
            )


def _blocks(shape: tuple[int, ...], rows: int) -> Iterator[tuple[Any, ...]]:
    if 0 in shape:
        return
    if not shape:
        yield (...,)
        return
    if step := rows // int(np.prod(shape[1:])):
        yield from ((slice(start, start + step),) for start in range(0, shape[0], step))
    else:
        yield from (
            (first, *rest) for first in range(shape[0]) for rest in _blocks(shape[1:], rows)
        )


def read_rows(hands: Any, what: str, size: int, suits: bool | None) -> list[list[Token]]:
    """Each row's `size` cards."""
    numbering = numbering_for(suits)
    is_listed = isinstance(hands, list | tuple)
    cells = list(map(plain, hands)) if is_listed else as_array(hands, what).tolist()
    if not isinstance(cells, list):
        raise InvalidCardError(f"{what} must have a row for each deal, not be {quote(hands)}")
    rows = []
    ids: list[int] = []
    for number, cell in enumerate(cells):
        try:
            if is_missing(cell):
                raise InvalidCardError("a value is missing")
            if isinstance(cell, list | tuple) and all(type(item) is int for item in cell):
                ids += cell
                name, low, high = numbering[:3]
                tokens = [numbering.name_of(whole_number(f"a {name}", n, low, high)) for n in cell]
            else:
                tokens = read_tokens(cell)
            require_count(tokens, size, "each row")
            assign_suits(tokens)
        except CribbageError as error:
            raise bad_row(what, (number,), error) from None
        rows.append(tokens)
    if suits is None:
        refuse_doubt([(hands, Column(what, np.array(ids), were_integers=True))])
    return rows


def stand_ins(cards: Ints) -> Ints:
    """Ids, with those that `assign_suits` gives for the bare cards."""
    is_bare, ranks = cards > BARE, ranks_in(cards)
    ids = np.where(is_bare, SUITS * ranks + sorted_places(ranks) % SUITS, cards)
    for row in np.flatnonzero(is_bare.any(axis=1) & ~is_bare.all(axis=1)):
        (hand,) = assign_suits(list(map(token_for, cards[row].tolist())))
        ids[row] = [card.id for card in hand]
    return ids


def sorted_places(hands: Ints) -> Ints:
    """Where each card stands once its hand is sorted."""
    return hands.argsort(kind="stable").argsort()
