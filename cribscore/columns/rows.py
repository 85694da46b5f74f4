"""Lines up the arguments of an array function row by row, and deals with the bad rows."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple, NoReturn

import numpy as np

from cribscore.arguments import flag, one_of
from cribscore.cards import RANK_NAMES
from cribscore.columns.cards import not_an_id, read_cards, read_hands
from cribscore.columns.cells import (
    IS_MISSING,
    Column,
    Reading,
    as_column,
    read_flags,
    read_whole_numbers,
)
from cribscore.columns.frames import index_of
from cribscore.columns.numbering import BARE, MISSING, TEXTS, UNREAD, has_repeat, ranks_in
from cribscore.columns.ranks_or_ids import integers_are_ranks, refuse_doubt
from cribscore.data import Array, Ints
from cribscore.errors import InvalidCardError, quote
from cribscore.scoring import CARDS, RANKS

# Rows handled at a time: few enough that every intermediate array stays in the cache.
_CHUNK = 1 << 16
_NOT_RANKS = "integers are card ids, from 0 to 51; for ranks, pass suits=False"
_CARDS, _FLAGS = ("hands", "starters", "discards"), ("crib", "own_crib")
_NEVER_MISSING = ("hands", "starters", *_FLAGS)
# By the kind of array: what a bad row has there.
_BLANKS = {"f": np.nan, "U": "", "i": -1}


class Block(NamedTuple):
    """Some rows that follow each other."""

    at: tuple[Any, ...]  # Their index in an array of all the rows.
    first: int  # The number of the first of them.

    def fill(self, results: Array, values: Array) -> None:
        results[self.at] = values.reshape(results[self.at].shape)


class Rows:
    """Hands of `width` cards, with the other arguments broadcast against them.

    Each argument is known by its name: `starters` and `discards` are cards, `crib` and `own_crib`
    are flags, and any other is whole numbers. `widths` has those with more than one in a row.

    Attributes:
        shape: Of the rows.
        has_bare: Whether any card of a hand, or any starter, lacks its suit.
        is_text: Whether the hands were text.
        is_coerced: Whether a bad row is noted, and given sound cards that stand in for its own.
    """

    def __init__(
        self,
        hands: Any,
        width: int,
        *,
        suits: bool | None,
        errors: str = "raise",
        widths: Mapping[str, int] = {},
        **others: Any,
    ) -> None:
        one_of("errors", errors, ("raise", "coerce"))
        self.is_coerced = errors == "coerce"
        reading = _reading(suits, self.is_coerced)
        self._index = _same_index(hands=hands, **others)
        given = {"hands": hands, **others}
        self._widths, self._columns = {"hands": width, **widths}, dict[str, Column]()
        for what in given:
            self._columns[what] = self._read(what, given[what], reading)
        self.shape = self._common_shape()
        if suits is None:
            self._settle_integers({w: given[w] for w in _CARDS if w in given}, reading)
        held = self._columns["hands"]
        self._held = [what for what in ("hands", "starters") if what in self._columns]
        self.has_bare = any(self._columns[what].has_bare for what in self._held)
        self.is_text = held.is_text or (held.has_bare and suits is not False)
        self._faults: dict[int, str] = {}
        self._is_checked = False
        if self.is_coerced or any(self._may_be_bad(what) for what in self._columns):
            self.check()

    def _read(self, what: str, given: Any, reading: Reading) -> Column:
        width = self._widths.get(what, 1)
        if isinstance(given, Column):
            return given
        if what == "hands":
            return read_hands(given, what, width, reading)
        if what == "discards":
            return read_hands(given, what, width, reading, self._columns["hands"].shape)
        if what in _CARDS:
            return as_column(read_cards(given, what, reading), given)
        if what in _FLAGS:
            return as_column(read_flags(given, what, reading), given)
        return as_column(read_whole_numbers(given, what, reading, width), given)

    def _settle_integers(self, cards: dict[str, Any], reading: Reading) -> None:
        with_integers = [what for what in cards if self._columns[what].has_integers]
        if with_integers and integers_are_ranks(*map(self._columns.__getitem__, cards)):
            for what in with_integers:
                self._columns[what] = self._read(what, cards[what], reading._replace(suits=False))
        refuse_doubt([(cards[what], self._columns[what]) for what in cards], self.is_coerced)

    def _common_shape(self) -> tuple[int, ...]:
        shapes = {what: column.shape for what, column in self._columns.items()}
        of_hands = shapes.pop("hands")
        try:
            if of_hands and shapes.get("discards", of_hands) != of_hands:
                raise ValueError
            return np.broadcast_shapes(of_hands, *shapes.values())
        except ValueError:
            listed = " and ".join(f"{what} of shape {at}" for what, at in shapes.items() if at)
            raise InvalidCardError(
                f"hands for shape {of_hands} do not match {listed or 'a single throw'}"
            ) from None

    def _may_be_bad(self, what: str) -> bool:
        """Ids that came in an array of integers are left for the caller's own quick check."""
        column = self._columns[what]
        return bool(
            column.causes or (not column.has_integers and column.numbers.min(initial=0) < 0)
        )

    def __contains__(self, what: str) -> bool:
        return what in self._columns

    def __getitem__(self, what: str) -> Ints:
        """`[..., place]`, for every row."""
        numbers = self._columns[what].numbers
        return np.broadcast_to(numbers, (*self.shape, numbers.shape[-1]))

    def shape_of(self, what: str) -> tuple[int, ...]:
        """Before it was broadcast."""
        return self._columns[what].shape

    def blocks(self, rows: int = _CHUNK) -> Iterator[Block]:
        """They cover the rows in order, at most so many at a time."""
        start = 0
        for index in _indexes(self.shape, rows):
            yield Block(index, start)
            start += self["hands"][index][..., 0].size

    def part(self, what: str, block: Block) -> Ints:
        """`[row, place]`."""
        numbers: Ints = self[what][block.at]
        return numbers.reshape(-1, numbers.shape[-1])

    def cards(self, block: Block) -> Ints:
        """`[row, card]`, with any starter last."""
        return np.hstack([self.part(what, block) for what in self._held], dtype=np.intp)

    def refuse(self, what: str, row: int, problem: object) -> None:
        """Raises an error for the row with this number, or else notes it."""
        if not self.is_coerced:
            raise bad_row(what, np.unravel_index(row, self.shape), problem, self._index)
        self._faults.setdefault(row, f"{what}: {problem}")

    def is_refused(self, row: int) -> bool:
        return row in self._faults

    def check(self) -> None:
        """Refuses each row that cannot be read, or that has a card twice."""
        if self._is_checked:
            return
        self._is_checked = True
        for block in self.blocks():
            for row, (what, problem) in sorted(self._faults_in(block).items()):
                self.refuse(what, block.first + row, problem)
        if self._faults:
            self._replace_bad_rows()

    def fail(self) -> NoReturn:
        """For when a quicker check has shown that some row is bad."""
        self.check()
        raise AssertionError("no row is bad")

    def marked(self, results: dict[str, Array]) -> dict[str, Array]:
        """The results of a coerced call have blanks in each bad row, and say why it is bad."""
        if not self.is_coerced:
            return results
        bad, causes = list(self._faults), np.empty(math.prod(self.shape), object)
        causes.fill("")
        causes[bad] = list(self._faults.values())
        for values in results.values() if bad else ():
            values.reshape(len(causes), -1)[np.array(bad)] = _BLANKS[values.dtype.kind]
        return results | {"error": causes.reshape(self.shape)}

    def _faults_in(self, block: Block) -> dict[int, tuple[str, str]]:
        """By a row's place in the block: the argument at fault, and its problem."""
        faults: dict[int, tuple[str, str]] = {}
        parts = {what: np.ascontiguousarray(self.part(what, block).T) for what in self._columns}
        is_read = np.ones(parts["hands"].shape[1], bool)
        for what, numbers in parts.items():
            is_bad = numbers < 0
            if self._columns[what].has_integers:
                is_bad |= numbers >= CARDS
            if what not in _NEVER_MISSING:
                is_missing = numbers == MISSING
                is_bad &= ~(is_missing.all(axis=0) if what in _CARDS else is_missing)
            for row in self._few(is_bad.any(axis=0) & is_read):
                place = int(is_bad[:, row].argmax())
                faults[row] = (
                    what,
                    self._problem(what, block.first + row, place, numbers[place, row]),
                )
            is_read &= ~is_bad.any(axis=0)
        dealt = {"hands": np.vstack([parts[what].astype(np.int8) for what in self._held])}
        if "discards" in parts:
            dealt["discards"] = parts["discards"].astype(np.int8)
        for what, cards in dealt.items():
            for row in self._few(has_repeat(cards) & is_read & (cards[0] >= 0)):
                faults.setdefault(row, (what, self._repeat(cards[:, row].tolist())))
        return faults

    def _few(self, is_bad: Array) -> list[int]:
        """The bad rows that need a message."""
        return list(np.flatnonzero(is_bad)[: None if self.is_coerced else 1].tolist())

    def _problem(self, what: str, row: int, place: int, number: int) -> str:
        column = self._columns[what]
        if number != UNREAD or not column.causes:
            problem = IS_MISSING if number == MISSING else not_an_id(number)
        elif column.shape == self.shape:
            problem = column.causes.get(row * column.numbers.shape[-1] + place, "")
        else:
            cell: Any = (*np.unravel_index(row, self.shape), place)[-column.numbers.ndim :]
            at = np.ravel_multi_index(cell, column.numbers.shape, mode="clip")
            problem = column.causes.get(int(at), "")
        if not column.shape and (what != "hands" or not self.is_coerced):
            raise bad_row(what, (), problem)  # It is no row's fault, but the call's.
        return problem

    def _repeat(self, cards: list[int]) -> str:
        for card in sorted(cards):
            if card <= BARE and cards.count(card) > 1:
                is_low = (
                    self._columns["hands"].has_integers and 0 < min(cards) <= max(cards) <= RANKS
                )
                return f"'{TEXTS[card]}' (id {card}) appears twice" + f": {_NOT_RANKS}" * is_low
        rank = np.bincount(ranks_in(np.array(cards))).argmax()
        return f"there is a fifth {RANK_NAMES[rank]}, and a deck has only four"

    def _replace_bad_rows(self) -> None:
        """With the lowest cards of the pack, no throw and no score, so that they need no care."""
        bad, width = np.array(list(self._faults)), self["hands"].shape[-1]
        stand_ins = {"hands": np.arange(width), "starters": width, **dict.fromkeys(_FLAGS, 0)}
        for what, column in self._columns.items():
            numbers: Array = self[what].astype(
                np.int8 if what in stand_ins else np.int16, order="C"
            )
            numbers.reshape(-1, numbers.shape[-1])[bad] = stand_ins.get(what, MISSING)
            if column.shape or what in self._held:
                self._columns[what] = column._replace(numbers=numbers)


def read_loose_cards(cards: Any, suits: bool | None) -> Ints:
    """The numbers of cards that need not be hands, so that a card may come twice in a row."""
    column = read_cards(cards, "cards", _reading(suits), None)
    numbers = column.numbers
    is_bad = (numbers < 0) | (numbers >= CARDS if column.has_integers else False)
    for at in np.flatnonzero(is_bad)[:1].tolist():
        number = numbers.flat[at]
        problem = column.causes.get(at, IS_MISSING if number == MISSING else not_an_id(number))
        raise bad_row("cards", np.unravel_index(at, numbers.shape)[:-1], problem, index_of(cards))
    if suits is None:  # The last axis of numpy's ids is one row's cards.
        refuse_doubt([(cards, column._replace(numbers=np.atleast_1d(numbers[..., 0])))])
    return numbers[..., 0] if numbers.shape[-1] == 1 else numbers


def _reading(suits: bool | None, is_coerced: bool = False) -> Reading:
    return Reading(None if suits is None else flag("suits", suits), not is_coerced)


def bad_row(
    what: str, row: tuple[Any, ...], problem: object, index: Any = None
) -> InvalidCardError:
    """`index` has the rows' labels in pandas. One is named unless it is the row's own number."""
    row = tuple(map(int, row))
    where = f", row {row[0] if len(row) == 1 else row}" if row else ""
    if row and index is not None and row[0] < len(index):
        (label,) = index[row[0] : row[0] + 1].tolist()
        where += "" if type(label) is int and label == row[0] else f" (index {quote(label)})"
    error = InvalidCardError(f"{what}{where}: {problem}")
    error.row = row[0] if row else None
    return error


def _same_index(**arguments: Any) -> Any:
    """The index of the pandas objects among them, or None."""
    indexes = {what: at for what, given in arguments.items() if (at := index_of(given)) is not None}
    for (first, index), (second, other) in pairwise(indexes.items()):
        if not index.equals(other):
            raise InvalidCardError(
                f"{first} and {second} have different indexes: align them first, "
                "or pass .to_numpy() to pair them by position"
            )
    return next(iter(indexes.values()), None)


def _indexes(shape: tuple[int, ...], rows: int) -> Iterator[tuple[Any, ...]]:
    if 0 in shape:
        return
    if not shape:
        yield (...,)
        return
    if step := rows // math.prod(shape[1:]):
        yield from ((slice(start, start + step),) for start in range(0, shape[0], step))
    else:
        yield from (
            (first, *rest) for first in range(shape[0]) for rest in _indexes(shape[1:], rows)
        )
