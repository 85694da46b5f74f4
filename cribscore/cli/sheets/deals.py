"""Reads a row's hand as it was dealt, whose crib it was, what was thrown, and the score."""

from argparse import Namespace
from itertools import chain
from typing import NamedTuple

import numpy as np

from cribscore.cards import (
    WrittenScore,
    all_dealt,
    assign_suits,
    is_bare,
    keep_and_throw,
    read_score,
    require_count,
    splits_for,
)
from cribscore.cli.sheets.columns import Columns
from cribscore.cli.sheets.plain import plain_hands
from cribscore.data import Array, Bools, Ints
from cribscore.discard import (
    analysis_of,
    model_of,
    option_thrown,
    places_thrown,
    read_dealt_hand,
    seating_for,
    throw_numbers,
)
from cribscore.errors import CribbageError
from cribscore.game import Rules
from cribscore.strategy.outcomes import read_scores

NOT_THROWN = -1


class DealtRows(NamedTuple):
    """By `[card, row]`, with each hand's ids ascending."""

    ids: Ints
    has_suit: Bools
    made: Ints  # Which of the throws, or `NOT_THROWN`.
    own_crib: Ints


def as_arrays(cells: Ints, rules: Rules) -> DealtRows:
    """From the rows that `DealtReader` reads."""
    ends = [rules.cards_dealt, 2 * rules.cards_dealt, -1]
    ids, has_suit, thrown, (own_crib,) = np.split(cells.T, ends)
    order = ids.argsort(axis=0)
    ids, has_suit = (np.take_along_axis(part, order, 0) for part in (ids, has_suit))
    made = throw_numbers(rules, (ids[:, None] == thrown).argmax(axis=0))
    return DealtRows(
        ids, has_suit > 0, np.where(thrown[0] == NOT_THROWN, NOT_THROWN, made), own_crib
    )


class DealtReader:
    """A row is read as the ids, whether each has its suit, the ids thrown, and whose crib it is."""

    def __init__(self, columns: Columns, options: Namespace, rules: Rules) -> None:
        self._columns, self._rules = columns, rules
        self._dealt, self._thrown = rules.cards_dealt, rules.cards_discarded
        self.own_crib: bool | None = options.dealer if options.dealer or options.pone else None
        if self.own_crib is None and getattr(options, "from_dealer", None) is not None:
            self.own_crib = options.from_dealer % rules.sides == 0

    def require_seat(self) -> None:
        if self.own_crib is None and not self._columns.places["dealer"]:
            raise CribbageError(
                "no column says whose crib it is: name one with --dealer-column, "
                "or give --dealer or --pone for every row"
            )

    def seat(self, cells: list[str]) -> tuple[bool, bool]:
        return self._columns.flag(cells, "dealer", self.own_crib)

    def read_plain(self, rows: list[list[str]], own_crib: Bools) -> tuple[Array, Array]:
        """The table, and which of its rows are right."""
        columns, kept = self._columns, self._dealt - self._thrown
        codes = columns.codes(rows, "hand", self._dealt)
        if columns.places["throw"]:
            thrown = columns.codes(rows, "throw", self._thrown)
            if (is_short := codes[:, 0] < 0).any():
                codes[is_short] = np.hstack([columns.codes(rows, "hand", kept), thrown])[is_short]
        ids, suited, is_plain = plain_hands(codes)
        throw = np.full((len(rows), self._thrown), NOT_THROWN)
        if columns.places["throw"]:
            places, is_held = places_thrown(codes, thrown)
            throw, is_plain = np.take_along_axis(ids, places, 1), is_plain & is_held
        is_plain &= not columns.places.get("kept")
        return np.column_stack([ids, *[suited] * self._dealt, throw, own_crib]), is_plain

    def read(self, cells: list[str], own_crib: bool) -> list[int]:
        columns, kept = self._columns, self._dealt - self._thrown
        held, thrown = columns.cards(cells, "hand"), columns.cards(cells, "throw")
        dealt = all_dealt(held, thrown, kept)
        with columns.blamed(cells, columns.places["hand"]):
            require_count(dealt, self._dealt, "a hand")
            (cards,) = assign_suits(dealt)
        if columns.places.get("kept") and (keep := columns.cards(cells, "kept")):
            with columns.blamed(cells, columns.places["kept"]):
                require_count(keep, kept, "a keep")
                keep, thrown = keep_and_throw(dealt, keep, thrown)
                dealt = keep + thrown
        throw = [NOT_THROWN] * self._thrown
        if thrown:
            with columns.blamed(cells, columns.places["throw"]):
                require_count(thrown, self._thrown, "a throw")
                splits = splits_for(dealt, thrown)
                (cards,) = assign_suits(splits[0].kept + splits[0].thrown)
                discard = cards[kept:]
                if len(splits) > 1:
                    seating = seating_for(model_of("expert", self._rules), own_crib)
                    analysis = analysis_of(read_dealt_hand(dealt, self._rules), seating, "total")
                    cards, discard = analysis.cards, option_thrown(analysis, splits).discard
            throw = [card.id for card in discard]
        return [*(card.id for card in cards), *(not is_bare(c) for c in cards), *throw, own_crib]


SCORE_COLUMNS = ("score", "my_score", "their_score")


class ScoreReader:
    """The headings alone settle which columns are used, and never what the rows hold.

    Attributes:
        is_given: Whether any row may have a score.
        may_be_starred: Whether a score may say whose crib it is.
    """

    def __init__(self, columns: Columns, options: Namespace, rules: Rules) -> None:
        self._columns, self._rules = columns, rules
        self._for_all: WrittenScore | None = options.score
        whole, *halves = (columns.places[thing] for thing in SCORE_COLUMNS)
        self._places = whole or [*chain(*halves)]
        fault = None
        if self._for_all and self._places:
            fault = "--score holds for every row"
        elif not whole and len(self._places) == 1:
            fault = "the other player's score has no column"
        if fault and any(getattr(options, f"{thing}_column") for thing in SCORE_COLUMNS):
            raise CribbageError(f"the column of the score cannot be used: {fault}")
        for thing in SCORE_COLUMNS:
            if fault or (whole and thing != "score"):
                columns.leave_alone(thing, fault or "another column has the whole score")
        if fault:
            self._places = []
        self.is_given = bool(self._for_all or self._places)
        self.may_be_starred = bool(
            self._places or (self._for_all and self._for_all.starred is not None)
        )

    def read(self, cells: list[str]) -> WrittenScore | None:
        """None for a row whose cells are blank."""
        texts = [cells[at].strip().removesuffix(".0") for at in self._places]
        if not any(texts):
            return self._for_all
        with self._columns.blamed(cells, self._places, "score"):
            if not all(texts):
                raise CribbageError("give both scores, or neither")
            score = read_score(" ".join(texts))
            read_scores(self._rules, score.mine, score.theirs)
        return score
