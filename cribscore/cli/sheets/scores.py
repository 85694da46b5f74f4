"""`cribscore score --csv`."""

from argparse import Namespace

import numpy as np

from cribscore.batch import score_parts
from cribscore.cards import Sizes, Token, any_bare, read_to_count
from cribscore.cli import options as flags
from cribscore.cli.sheets.adding import Job, add_columns
from cribscore.cli.sheets.columns import Columns, refuse_date, refuse_lost_suits
from cribscore.cli.sheets.headings import Added
from cribscore.cli.sheets.plain import plain_hands
from cribscore.cli.sheets.writing import Column, Numbers
from cribscore.data import Array, Ints
from cribscore.errors import InvalidCardError
from cribscore.scoring import (
    CRIB_SIZE,
    HAND_SIZE,
    Kind,
    count_hand,
    show_size,
    take_show,
)
from cribscore.text import counted

_PARTS = {
    "fifteens": (Kind.FIFTEEN,),
    "pairs": (Kind.PAIR,),
    "royal_pairs": (Kind.ROYAL_PAIR, Kind.DOUBLE_ROYAL_PAIR),
    "runs": (Kind.RUN,),
    "flushes": (Kind.FLUSH,),
    "nobs": (Kind.NOBS,),
}


def score_sheet(options: Namespace) -> None:
    things, added = ("hand", "starter", "crib"), Added(("points", *_PARTS))
    add_columns(options, things, added, lambda found: _Scorer(found, options).job)


class _Scorer:
    """A row is read as its parts, whether it has bare ranks, and whether a flag overrides it."""

    def __init__(self, columns: Columns, options: Namespace) -> None:
        self._columns, self._variant, self._bare_rows = columns, flags.variant(options), 0
        self._crib = True if options.crib else None
        self._sizes = {crib: show_size(self._variant, crib) for crib in (False, True)}
        self.job = Job(("points", *_PARTS), self._read_plain, self._read, self._answer, self._notes)

    def _read_plain(self, rows: list[list[str]]) -> tuple[Array, Array]:
        columns = self._columns
        crib, is_known, overridden = columns.flags(rows, "crib", self._crib)
        if columns.places["starter"]:
            parts = columns.codes(rows, "hand", HAND_SIZE), columns.codes(rows, "starter", 1)
            ids, suited, is_plain = plain_hands(np.hstack(parts))
        else:
            ids, suited, is_plain = plain_hands(columns.codes(rows, "hand", HAND_SIZE + 1))
        is_plain &= is_known & (crib | (self._sizes[False] == HAND_SIZE))
        ids[~is_plain] = range(HAND_SIZE + 1)
        points = score_parts(ids[:, :HAND_SIZE], ids[:, HAND_SIZE], crib=crib)
        points["flushes"] *= suited
        points["nobs"] *= suited
        return np.column_stack([*points.values(), ~suited, overridden]), is_plain

    def _read(self, cells: list[str]) -> list[int]:
        columns = self._columns
        crib, overridden = columns.flag(cells, "crib", self._crib)
        with columns.blamed(cells, columns.places["hand"]):
            held, turned, crib = self._typed(cells, crib)
            hand, starter = take_show(held, turned, self._variant, crib)
        combos = count_hand(hand, starter, crib).combos
        parts = (sum(c.points for c in combos if c.kind in kinds) for kinds in _PARTS.values())
        return [*parts, any_bare(hand), overridden]

    def _answer(self, table: Ints) -> list[Column]:
        *parts, is_bare, overridden = table.T
        self._bare_rows += int(is_bare.sum())
        self._columns.overridden += int(overridden.sum())
        return [Numbers(points) for points in (np.sum(parts, axis=0), *parts)]

    def _typed(self, cells: list[str], crib: bool) -> tuple[list[Token], Token, bool]:
        size = self._sizes[crib]
        columns, (first, *others) = self._columns, self._columns.places["hand"]
        if columns.places["starter"]:
            held, turned = columns.cards(cells, "hand"), columns.cards(cells, "starter")
            with columns.blamed(cells, columns.places["starter"]):
                if not turned:
                    raise InvalidCardError("it is empty")
            return held, turned[0], crib
        if others or columns.has_suit_columns:
            held = columns.cards(cells, "hand")
            starter = held.pop() if len(held) > size else None
        else:
            refuse_lost_suits(cells[first])
            deal = read_to_count(cells[first], Sizes(size), CRIB_SIZE)
            if deal.is_a_crib and not crib and columns.places["crib"]:
                raise InvalidCardError("it says that it is a crib, and its row says that it is not")
            crib |= deal.is_a_crib
            held, starter = deal.held, deal.starter
            refuse_date(cells[first].strip(), len(held) + 1)
        if starter is None:
            raise InvalidCardError(
                "there is no starter: give it as the last card, or name --starter-column"
            )
        return held, starter, crib

    def _notes(self) -> list[str]:
        notes = {
            "--crib overrides the file's own column, in": self._columns.overridden,
            "bare ranks count no flush or nobs, in": self._bare_rows,
        }
        return [f"{words} {counted(rows, 'row')}" for words, rows in notes.items() if rows]
