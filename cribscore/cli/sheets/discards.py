"""`cribscore discard --csv`."""

from argparse import Namespace

import numpy as np

from cribscore.batch import best_throws, sorted_values, throw_numbers
from cribscore.cards import (
    DECK,
    all_dealt,
    assign_suits,
    is_bare,
    plain_ids,
    require_count,
    splits_for,
    token_text,
)
from cribscore.cli.sheets.adding import Job, add_columns
from cribscore.cli.sheets.cells import Columns
from cribscore.cli.sheets.reading import Sheet
from cribscore.data import Array
from cribscore.discard import (
    DEALT,
    KEEP_PLACES,
    THROW_PLACES,
    THROWN,
    analyze_discards,
    option_thrown,
)
from cribscore.errors import CribbageError
from cribscore.scoring import HAND_SIZE
from cribscore.text import counted

_HEADINGS = ("best_keep", "best_throw", "hand_points", "crib_points", "net_points")
# `[has its suit, id]`
_TEXTS = np.array([[str(card)[0] for card in DECK], [str(card) for card in DECK]], object)
_NO_THROW = [-1] * THROWN


def discard_sheet(options: Namespace) -> None:
    add_columns(
        options, ("hand", "dealer", "throw"), lambda columns: _Adviser(columns, options).job
    )


class _Adviser:
    """A row is read as six ids, whether each has its suit, the ids thrown, and whose crib it is."""

    def __init__(self, columns: Columns, options: Namespace) -> None:
        self._columns, self._options, self._bare_rows = columns, options, 0
        self._own_crib = options.dealer if options.dealer or options.pone else None
        if self._own_crib is None and not columns.places["dealer"]:
            raise CribbageError(
                "no column says whose crib it is: name one with --dealer-column, "
                "or give --dealer or --pone for every row"
            )
        headings = (*_HEADINGS, "points_lost") if columns.places["throw"] else _HEADINGS
        self.job = Job(headings, self._read, self._answers, self._notes)

    def _read(self, cells: list[str]) -> list[int]:
        own_crib = self._columns.flag(cells, "dealer", self._own_crib)
        words, thrown = self._columns.words(cells, "hand"), self._columns.words(cells, "throw")
        if len(words) == HAND_SIZE:
            words += thrown
        if plain := plain_ids(words, DEALT):
            ids, suited = plain
            if not thrown:
                return [*ids, *[suited] * DEALT, *_NO_THROW, own_crib]
            if len(thrown) == THROWN and thrown[0] in words and thrown[1] in words:
                first, second = words.index(thrown[0]), DEALT - 1 - words[::-1].index(thrown[1])
                if first != second:
                    return [*ids, *[suited] * DEALT, ids[first], ids[second], own_crib]
        return self._read_typed(cells, own_crib)

    def _read_typed(self, cells: list[str], own_crib: bool) -> list[int]:
        columns = self._columns
        held, thrown = columns.cards(cells, "hand"), columns.cards(cells, "throw")
        dealt = all_dealt(held, thrown, HAND_SIZE)
        with columns.blamed(cells, columns.places["hand"]):
            require_count(dealt, DEALT, "a hand")
            (cards,) = assign_suits(dealt)
        throw = _NO_THROW
        if thrown:
            with columns.blamed(cells, columns.places["throw"]):
                require_count(thrown, THROWN, "a throw")
                splits = splits_for(dealt, thrown)
                (cards,) = assign_suits(splits[0].kept + splits[0].thrown)
                discard = cards[HAND_SIZE:]
                if len(splits) > 1:
                    analysis = analyze_discards(token_text(dealt), own_crib=own_crib)
                    cards, discard = analysis.cards, option_thrown(analysis, splits).discard
            throw = [card.id for card in discard]
        return [*(card.id for card in cards), *(not is_bare(c) for c in cards), *throw, own_crib]

    def _answers(self, rows: list[list[int]]) -> list[tuple[str, ...]]:
        ids, has_suit, thrown, (own_crib,) = np.split(np.array(rows).T, [DEALT, 2 * DEALT, -1])
        order = ids.argsort(axis=0)
        ids, has_suit = (np.take_along_axis(part, order, 0) for part in (ids, has_suit))
        self._bare_rows += int((has_suit == 0).any(axis=0).sum())
        values = sorted_values(ids, own_crib, self._options.opponent, has_suit > 0)
        best = best_throws(values, ids, own_crib, self._options.opponent, has_suit > 0)
        each, texts = np.arange(len(rows)), _TEXTS[has_suit, ids]
        # With spaces, since a spreadsheet would make a date of 5-6.
        added = [
            list(map(" ".join, texts[places[best], each[:, None]].tolist()))
            for places in (KEEP_PLACES, THROW_PLACES)
        ]
        added += [self._written(part[best, each]) for part in values.values()]
        if self._columns.places["throw"]:
            made = throw_numbers()[tuple((ids[:, None] == thrown).argmax(axis=0))]
            lost = np.maximum(values["net"][best, each] - values["net"][made, each], 0)
            added.append(self._written(np.where(thrown[0] < 0, np.nan, lost)))
        return list(zip(*added, strict=True))

    def _written(self, numbers: Array) -> list[str]:
        """With an empty cell for NaN."""
        text = " ".join([f"{number:z.3f}" for number in numbers.tolist()]).replace("nan", "")
        return (text.replace(".", ",") if self._options.decimal_comma else text).split(" ")

    def _notes(self, sheet: Sheet) -> list[str]:
        flag = "--dealer" if self._own_crib else "--pone"
        counts = {
            f"{flag} overrides the file's own column, in": self._columns.overridden,
            "cards without a suit are in no flush, in": self._bare_rows,
        }
        notes = [f"{words} {counted(rows, 'row')}" for words, rows in counts.items() if rows]
        if sheet.separator == ";" and not self._options.decimal_comma:
            notes.append(
                "a spreadsheet that saves semicolons may read 12.413 as 12413: "
                "if yours does, give --decimal-comma"
            )
        return notes
