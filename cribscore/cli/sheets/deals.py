"""Reads a row's hand as it was dealt, whose crib it was, what was thrown, and the score."""

import re
from argparse import Namespace
from collections import Counter
from itertools import chain
from typing import Any

import numpy as np

from cribscore.cards import (
    Token,
    WrittenScore,
    all_dealt,
    assign_suits,
    keep_and_throw,
    read_score,
    read_tokens,
    require_count,
    splits_for,
)
from cribscore.cli.sheets.columns import Columns, card_text_in, refuse_date
from cribscore.cli.sheets.headings import KEYS, key_of, purpose_of
from cribscore.cli.sheets.reading import is_blank
from cribscore.columns import BARE, MISSING, Column, has_repeat, number_for, whole_number_in
from cribscore.data import Array, Ints
from cribscore.errors import CribbageError, InvalidCardError, quote, worded
from cribscore.game import Rules, parse_deal, parts_besides, with_parts
from cribscore.strategy.outcomes import read_scores
from cribscore.text import listed


def deals_in(table: Ints, rules: Rules) -> dict[str, Any]:
    """The arguments of `best_discards`, from the rows that `DealtReader` reads."""
    ends = [rules.cards_dealt, rules.cards_dealt + rules.cards_discarded]
    hands, discards, rest = np.split(table, ends, axis=1)
    return {
        "hands": Column(hands, is_text=True),
        "discards": Column(discards),
        "own_crib": rest[:, 0] > 0,
    }


class DealtReader:
    """A row is read as the cards dealt and thrown, whose crib it is, and if a flag overrode that.

    Attributes:
        own_crib: What a flag says for every row.
        unused: In how many rows the hand's cell has had each part of a deal that is of no use.
    """

    def __init__(self, columns: Columns, options: Namespace, rules: Rules) -> None:
        self._columns, self._rules = columns, rules
        self._dealt, self._thrown = rules.cards_dealt, rules.cards_discarded
        self._kept = self._dealt - self._thrown
        heading = key_of(columns.header[columns.places["hand"][0]]).rstrip("123456")
        self._may_be_the_keep = heading not in KEYS["dealt"]
        self.unused: Counter[str] = Counter()
        self.own_crib: bool | None = options.dealer if options.dealer or options.pone else None
        if self.own_crib is None and getattr(options, "from_dealer", None) is not None:
            self.own_crib = options.from_dealer % rules.sides == 0

    @property
    def knows_the_seat(self) -> bool:
        return self.own_crib is not None or bool(self._columns.places["dealer"])

    def require_seat(self) -> None:
        if not self.knows_the_seat:
            raise CribbageError(
                "no column says whose crib it is: name one with --dealer-column, "
                "or give --dealer or --pone for every row"
            )

    def read_plain(self, rows: list[list[str]]) -> tuple[Array, Array]:
        columns, places = self._columns, self._columns.places["throw"]
        own_crib, is_known, overridden = columns.flags(rows, "dealer", self.own_crib)
        dealt = columns.numbers(rows, "hand", self._dealt)
        thrown: Ints = np.full((len(rows), self._thrown), MISSING, np.int8)
        is_plain = is_known & (not columns.places.get("kept"))
        if places:
            thrown = columns.numbers(rows, "throw", self._thrown)
            if self._may_be_the_keep and (is_short := dealt.min(axis=1) < 0).any():
                kept = columns.numbers(rows, "hand", self._kept)
                dealt[is_short] = np.hstack([kept, thrown])[is_short]
            for row in np.flatnonzero(thrown.min(axis=1) < 0).tolist():
                is_plain[row] &= is_blank([rows[row][at] for at in places])
                thrown[row] = MISSING
        cards, made = np.ascontiguousarray(dealt.T), np.ascontiguousarray(thrown.T)
        is_plain &= (cards >= 0).all(axis=0) & ~has_repeat(cards)
        # A suit that only the throw gives is one more that is known of the hand.
        is_plain &= (cards <= BARE).all(axis=0) | ((made < 0) | (made > BARE)).all(axis=0)
        return np.column_stack([dealt, thrown, own_crib, overridden]), is_plain

    def read(self, cells: list[str]) -> list[int]:
        columns = self._columns
        own_crib, overridden = columns.flag(cells, "dealer", self.own_crib)
        thrown = columns.cards(cells, "throw")
        with columns.blamed(cells, columns.places["hand"]):
            dealt, thrown = self._hand_and_throw(cells, thrown)
            require_count(dealt, self._dealt, "a hand")
            assign_suits(dealt)
        if columns.places.get("kept") and (keep := columns.cards(cells, "kept")):
            with columns.blamed(cells, columns.places["kept"]):
                require_count(keep, self._kept, "a keep")
                for card in Counter(keep + thrown) - Counter(dealt):
                    if card in keep and card in thrown and card in dealt:
                        raise InvalidCardError(f"{card} is both kept and thrown")
                keep, thrown = keep_and_throw(dealt, keep, thrown)
                dealt = keep + thrown
        if thrown:
            with columns.blamed(cells, columns.places["throw"] or columns.places["hand"]):
                require_count(thrown, self._thrown, "a throw")
                split, *others = splits_for(dealt, thrown)
                if not others:
                    dealt, thrown = split.kept + split.thrown, split.thrown
        throw = list(map(number_for, thrown)) or [MISSING] * self._thrown
        return [*map(number_for, dealt), *throw, own_crib, overridden]

    def _hand_and_throw(
        self, cells: list[str], thrown: list[Token]
    ) -> tuple[list[Token], list[Token]]:
        columns = self._columns
        if not columns.is_one_cell("hand"):
            held = columns.cards(cells, "hand")
        else:
            deal = parse_deal(text := card_text_in(cells[columns.places["hand"][0]]), self._rules)
            refuse_date(text, len(deal.cards))
            is_used = ("cards", *["discards"] * columns.says_what_was_thrown)
            idle = ("discards", "starter", "played", "their_hand", "crib")
            if misplaced := parts_besides(deal, "cards", *idle):
                raise InvalidCardError(
                    f"{listed(misplaced)} must have a column apart from the hand"
                )
            self.unused.update(parts_besides(deal, *is_used))
            held = read_tokens(deal.cards)
            if deal.discards:
                with_parts(deal, discards=list(map(str, thrown)))  # They must agree.
                return held + read_tokens(deal.discards), read_tokens(deal.discards)
        return all_dealt(held, thrown, self._kept) if self._may_be_the_keep else held, thrown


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

    def is_blank(self, cells: list[str]) -> bool:
        return not self._for_all and is_blank([cells[at] for at in self._places])

    def read(self, cells: list[str]) -> WrittenScore | None:
        """None for a row whose cells are blank."""
        texts = [cells[at].strip() for at in self._places]
        if not any(texts):
            return self._for_all
        for at, place in enumerate(self._places if len(texts) > 1 else ()):
            with self._columns.blamed(cells, [place], "score"):
                texts[at] = _one_score(texts[at])
        with self._columns.blamed(cells, self._places, "score"):
            if not all(texts):
                raise CribbageError("give both scores, or neither")
            if len(texts) == 1 and whole_number_in(texts[0]) is not None:
                raise CribbageError(
                    f"{quote(texts[0])} is one number, and a score has both sides', as in 94-86; "
                    "if this column holds something else, give it another heading"
                )
            score = read_score(" ".join(texts))
            try:
                read_scores(self._rules, score.mine, score.theirs)
            except CribbageError as error:  # It came by no flag, so none is named.
                raise CribbageError(worded(error, lambda named: purpose_of(named.name))) from None
        return score


def _one_score(text: str) -> str:
    """Of one side, from a column of its own. It may have a star."""
    number = whole_number_in(text)
    if number is not None and number >= 0:
        return str(number)
    if number is not None or re.search(r"\d[.,]\d|^\D+$", text):
        raise CribbageError(f"{quote(text)} is not a score, which is a whole number from 0 up")
    return text
