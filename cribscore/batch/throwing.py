"""Chooses and grades the throws of one block of rows, for the functions in `discards`."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import permutations

import numpy as np

from cribscore.columns import BARE, MISSING, Block, Rows, sorted_places, stand_ins, token_for
from cribscore.data import Array, Bools, Ints
from cribscore.discard import (
    LEAST_POINTS,
    Measure,
    Seating,
    Throws,
    model_of,
    read_dealt_hand,
    refuse_unless_clear,
    seating_for,
    seatings_of,
    split_places,
    splits,
    throws_meant,
)
from cribscore.errors import CribbageError
from cribscore.game import Rules
from cribscore.strategy.advice import Choice, rank_throws
from cribscore.strategy.outcomes import Position, position_at

_ROWS, _REMEMBERED = 4096, 256
# For a sorted hand at a score: each choice by its throw's number, the best first.
Search = Callable[[tuple[int, ...], Position], dict[int, Choice]]


def valued_blocks(
    rows: Rows, rules: Rules, opponent: object, measure: Measure
) -> Iterator["Valued"]:
    rows.check()
    seatings = seatings_of(model_of(opponent, rules))
    search = lru_cache(maxsize=_REMEMBERED)(partial(_search, opponent))
    for block in rows.blocks(_ROWS):
        yield Valued(rows, block, rules, seatings, measure, search)


class Valued:
    """A block of rows, with the value of every throw from their hands.

    Attributes:
        places: `[row, card]`: where each card as it was given stands in its sorted hand.
        dealt: `[row, card]`: the sorted hands.
        values: By `[throw, row]`, as `Throws` has them.
    """

    def __init__(
        self,
        rows: Rows,
        block: Block,
        rules: Rules,
        seatings: list[Seating],
        measure: Measure,
        search: Search,
    ) -> None:
        self.block, self._rows, self._rules = block, rows, rules
        self._measure, self._search = measure, search
        given = rows.cards(block)
        ids = stand_ins(given) if rows.has_bare else given
        self.places, self._each = sorted_places(ids), np.arange(len(ids))
        self.dealt, ascending = np.empty_like(given), np.empty_like(ids)
        self.dealt[self._each[:, None], self.places] = given
        ascending[self._each[:, None], self.places] = ids
        has_suit = self.dealt.T <= BARE if rows.has_bare else None
        self._throws = Throws(seatings, ascending.T, self._seats(seatings), measure, has_suit)
        self.values = self._throws.values

    def advice(self) -> dict[str, Array]:
        """What `best_discards` gives, with the cards as numbers."""
        best, searched = self._throws.best(self._measure), dict(self._searches())
        found = {"win": np.full(len(best), np.nan)} if "my_score" in self._rows else {}
        for row, choices in searched.items():
            best[row] = next(iter(choices))
            found["win"][row] = choices[best[row]].win
        for name, places in zip(("keep", "discard"), split_places(self._rules), strict=True):
            found[name] = np.take_along_axis(self.dealt, places[best], axis=1)
        found |= {name: part[best, self._each] for name, part in self.values.items()}
        if "discards" in self._rows:
            found |= self._losses(found, searched)
        return found

    def _losses(
        self, best: dict[str, Array], searched: dict[int, dict[int, Choice]]
    ) -> dict[str, Array]:
        """Where a throw could be either of two cards, it is taken to be the better."""
        is_meant = throws_meant(self._rows, self.block, self.dealt, self._rules)
        made = self._best_of(is_meant)
        losses = {"win_loss": np.full(len(made), np.nan)} if "win" in best else {}
        for row, choices in searched.items():
            if is_meant[:, row].any():
                made[row] = next(throw for throw in choices if is_meant[throw, row])
                losses["win_loss"][row] = choices[made[row]].loss

        def lost(part: str) -> Array:
            behind = best[part] - self.values[part][made, self._each]
            return np.where(is_meant[made, self._each], behind, np.nan)

        # Only a throw that is chosen to win may have fewer points than another.
        loss, is_by_points = lost(self._measure), np.isin(self._each, [*searched], invert=True)
        np.maximum(loss, 0, out=loss, where=is_by_points)
        parts = {f"{part}_loss": lost(part) for part in ("hand", "pegging") if part in best}
        return losses | parts | {"loss": loss, "crib_loss": loss - sum(parts.values())}

    def _best_of(self, is_meant: Bools) -> Ints:
        """A row is refused if it matters which of several throws is meant."""
        made, several = is_meant.argmax(axis=0), np.flatnonzero(is_meant.sum(axis=0) > 1)
        worth = np.where(is_meant[:, several], self.values[self._measure][:, several], np.nan)
        made[several], worst = np.nanargmax(worth, axis=0), np.nanargmin(worth, axis=0)
        gaps = self.values["net"][made[several], several] - self.values["net"][worst, several]
        thrown = self._rows.part("discards", self.block)
        for row in several[np.abs(gaps) >= LEAST_POINTS].tolist():
            refuse_unless_clear(self._rows, self.block.first + row, self.dealt[row], thrown[row])
        return np.asarray(made)

    def _column(self, what: str) -> Ints:
        return self._rows.part(what, self.block)[:, 0]

    def _seats(self, seatings: list[Seating]) -> Ints:
        """Which of the seatings each row has."""
        seats = self._column("own_crib")
        if "from_dealer" not in self._rows:
            return seats
        own_crib, places, seats = seats, self._column("from_dealer"), seats.copy()
        for is_own, place in set(zip(own_crib.tolist(), places.tolist(), strict=True)):
            is_here = (own_crib == is_own) & (places == place)
            try:
                seating = seating_for(seatings[0].model, bool(is_own), _given(place))
                seats[is_here] = seatings.index(seating)
            except CribbageError as error:
                for row in np.flatnonzero(is_here).tolist():
                    self._rows.refuse("from_dealer", self.block.first + row, error)
        return seats

    def _searches(self) -> Iterator[tuple[int, dict[int, Choice]]]:
        """For each row that has a score."""
        if "my_score" not in self._rows:
            return
        mine, theirs = self._column("my_score"), self._rows.part("their_score", self.block)
        own_crib = self._column("own_crib")
        places = self._column("from_dealer") if "from_dealer" in self._rows else None
        is_given = {"my_score": mine != MISSING, "their_score": (theirs != MISSING).all(axis=1)}
        has_both = is_given["my_score"] & is_given["their_score"]
        for what, other in permutations(is_given):
            if self._rows.shape_of(other):  # One score for every row is no half of a row's own.
                for row in np.flatnonzero(is_given[other] & ~is_given[what]).tolist():
                    problem = f"it is missing, but {other} is not: give both, or neither"
                    self._rows.refuse(what, self.block.first + row, problem)
        for row in np.flatnonzero(has_both).tolist():
            number, place = self.block.first + row, None if places is None else _given(places[row])
            if self._rows.is_refused(number):
                continue
            try:
                at = position_at(
                    self._rules, bool(own_crib[row]), place, int(mine[row]), theirs[row].tolist()
                )
                wins = self._search(tuple(self.dealt[row].tolist()), at)
            except CribbageError as error:
                what = error.argument or "hands"
                self._rows.refuse(what, number, re.sub(rf"\A{what} ", "it ", str(error)))
            else:
                yield row, wins


def _given(number: int) -> int | None:
    return None if number == MISSING else int(number)


def _search(opponent: object, dealt: tuple[int, ...], at: Position) -> dict[int, Choice]:
    hand = read_dealt_hand(list(map(token_for, dealt)), at.rules)
    throws = splits(hand, at.rules.cards_discarded)[1]
    return {throws.index(choice.cards): choice for choice in rank_throws(hand, at, opponent)}
