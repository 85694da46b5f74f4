"""`cribscore score --csv`."""

from argparse import Namespace

import numpy as np

from cribscore.batch import score_parts
from cribscore.cards import Sizes, Token, any_bare, plain_ids, read_to_count
from cribscore.cli import options as flags
from cribscore.cli.sheets.adding import Job, add_columns
from cribscore.cli.sheets.columns import Columns, refuse_date
from cribscore.cli.sheets.reading import Sheet
from cribscore.errors import InvalidCardError
from cribscore.scoring import (
    CRIB_SIZE,
    HAND_SIZE,
    HIGHEST_HAND,
    Kind,
    Score,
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
_NUMERALS = np.array([str(points) for points in range(HIGHEST_HAND + 1)], object)


def score_sheet(options: Namespace) -> None:
    things, own_headings = ("hand", "starter", "crib"), r"\W\w*".join(_PARTS)
    add_columns(options, things, lambda columns: _Scorer(columns, options).job, own_headings)


class _Scorer:
    """Plain rows are read as numbers, to be looked up together. Others are counted one by one."""

    def __init__(self, columns: Columns, options: Namespace) -> None:
        self._columns, self._variant, self._bare_rows = columns, flags.variant(options), 0
        self._crib = True if options.crib else None
        self._sizes = {crib: show_size(self._variant, crib) for crib in (False, True)}
        self.job = Job(("points", *_PARTS), self._read, _answers, self._notes)

    def _read(self, cells: list[str]) -> bytes | Score:
        """The bytes are five ids, whether they have suits, and whether they are a crib."""
        columns = self._columns
        crib = columns.flag(cells, "crib", self._crib)
        words = columns.words(cells, "hand")
        for place in columns.places["starter"]:
            words.append(cells[place])
        if self._sizes[crib] == HAND_SIZE and (plain := plain_ids(words, HAND_SIZE + 1)):
            ids, suited = plain
            self._bare_rows += not suited
            return bytes([*ids, suited, crib])
        with columns.blamed(cells, columns.places["hand"]):
            hand, starter = take_show(*self._typed(cells, self._sizes[crib]), self._variant, crib)
        self._bare_rows += any_bare(hand)
        return count_hand(hand, starter, crib)

    def _typed(self, cells: list[str], size: int) -> tuple[list[Token], Token]:
        columns, (first, *others) = self._columns, self._columns.places["hand"]
        if columns.places["starter"]:
            held, turned = columns.cards(cells, "hand"), columns.cards(cells, "starter")
            with columns.blamed(cells, columns.places["starter"]):
                if not turned:
                    raise InvalidCardError("it is empty")
            return held, turned[0]
        if others:
            held = columns.cards(cells, "hand")
            starter = held.pop() if len(held) > size else None
        else:
            deal = read_to_count(cells[first], Sizes(size), CRIB_SIZE)
            held, starter = deal.held, deal.starter
            refuse_date(cells[first].strip(), len(held) + 1)
        if starter is None:
            raise InvalidCardError(
                "there is no starter: give it as the last card, or name --starter-column"
            )
        return held, starter

    def _notes(self, sheet: Sheet) -> list[str]:
        notes = {
            "--crib overrides the file's own column, in": self._columns.overridden,
            "bare ranks count no flush or nobs, in": self._bare_rows,
        }
        return [f"{words} {counted(rows, 'row')}" for words, rows in notes.items() if rows]


def _answers(rows: list[bytes | Score]) -> list[list[str]]:
    plain = b"".join([row for row in rows if isinstance(row, bytes)])
    table = np.frombuffer(plain, np.int8).reshape(-1, HAND_SIZE + 3)
    starters, suited, crib = table[:, HAND_SIZE:].T
    parts = score_parts(table[:, :HAND_SIZE], starters, crib=crib)
    parts["flushes"] *= suited
    parts["nobs"] *= suited
    looked_up = iter(_NUMERALS[np.column_stack([sum(parts.values()), *parts.values()])].tolist())
    return [_parts_of(row) if isinstance(row, Score) else next(looked_up) for row in rows]


def _parts_of(score: Score) -> list[str]:
    parts = (sum(c.points for c in score.combos if c.kind in kinds) for kinds in _PARTS.values())
    return [str(points) for points in (score.points, *parts)]
