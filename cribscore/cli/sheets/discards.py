"""`cribscore discard --csv`."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from rich.cells import cell_len

from cribscore.batch import best_discards
from cribscore.cli import options as flags
from cribscore.cli.files import load_opponent
from cribscore.cli.sheets.added import Added
from cribscore.cli.sheets.adding import Job, add_columns
from cribscore.cli.sheets.columns import BadCell, Columns
from cribscore.cli.sheets.deals import SCORE_COLUMNS, DealtReader, ScoreReader, deals_in
from cribscore.cli.sheets.summary import Summary, in_rows
from cribscore.cli.sheets.writing import Column, Numbers
from cribscore.columns import BARE, MISSING
from cribscore.columns import Column as ReadColumn
from cribscore.data import Array, Ints
from cribscore.discard import PARTS_BY_MEASURE, measure_for, model_of
from cribscore.errors import CribbageError, Message
from cribscore.strategy.outcomes import read_scores
from cribscore.text import aligned

DISCARD_COLUMNS = ("hand", "dealer", "throw", *SCORE_COLUMNS)
_ADDED = Added(
    ("advised_keep", "advised_throw", "hand_points", "crib_points", "net_points"),
    ("pegging_points", "total_points", "net_lost", "total_lost", "win_lost"),
)
# A row with a score is searched, and so takes some milliseconds.
_SEARCHED_AT_A_TIME = 50


def discard_sheet(options: Namespace) -> None:
    adviser = _Adviser(options)
    add_columns(options, (*DISCARD_COLUMNS, *["by"] * bool(options.by)), _ADDED, adviser.plan)
    if options.by and sys.stderr:
        header, *_ = table = adviser.summary.table()
        lines = aligned(table, "<".ljust(len(header), ">"), cell_len)
        print("", *lines, sep="\n", file=sys.stderr)


class _Adviser:
    """A row is read as by `DealtReader`, and then as its `from_dealer` and each side's score."""

    def __init__(self, options: Namespace) -> None:
        self._options, self._rules = options, flags.rules(options)
        self._opponent = load_opponent(options.opponent)
        self._measure = measure_for(not options.no_pegging)
        self._notes: Counter[str] = Counter()
        self.summary = Summary()
        model_of(self._opponent, self._rules)
        if options.score:
            read_scores(self._rules, options.score.mine, options.score.theirs)
        place = MISSING if options.from_dealer is None else options.from_dealer
        self._no_score = [place, *[MISSING] * self._rules.sides]

    def plan(self, columns: Columns) -> Job:
        options, self._columns = self._options, columns
        self._dealt = DealtReader(columns, options, self._rules)
        self._scores = ScoreReader(columns, options, self._rules)
        if not self._scores.may_be_starred:
            self._dealt.require_seat()
        if self._dealt.own_crib is not None:
            flags.position_with(None, self._dealt.own_crib, options)
        for flag in ("scoring", "target", "skunk_lines"):
            if getattr(options, flag) and not self._scores.is_given:
                raise CribbageError(
                    f"--{flag.replace('_', '-')} needs a score: a column of them, or --score"
                )
        if options.no_pegging and self._scores.is_given:
            raise CribbageError("a score counts the pegging, so leave out --no-pegging")
        if options.by and not columns.says_what_was_thrown:
            raise CribbageError("--by sums up throws: name their column with --throw-column")
        # By its heading, each column of figures: its key in the library, and its decimals.
        self._figures = {f"{part}_points": (part, 3) for part in PARTS_BY_MEASURE[self._measure]}
        if columns.says_what_was_thrown:
            self._figures[f"{self._measure}_lost"] = "loss", 3
        if columns.says_what_was_thrown and self._scores.is_given:
            self._figures["win_lost"] = "win_loss", 4
        job = Job([*_ADDED.always[:2], *self._figures], self, self._answer, self._last_words)
        if options.by:
            job = job._replace(skipping=lambda cells: self.summary.skip(self._name_in(cells)))
        return job._replace(step=_SEARCHED_AT_A_TIME) if self._scores.is_given else job

    def read_plain(self, rows: list[list[str]]) -> tuple[Array, Array]:
        table, is_plain = self._dealt.read_plain(rows)
        if self._scores.is_given:
            is_plain &= [self._dealt.knows_the_seat and self._scores.is_blank(row) for row in rows]
        return np.hstack([table, np.tile(self._no_score, (len(rows), 1))]), is_plain

    def read(self, cells: list[str]) -> list[int]:
        score = self._scores.read(cells)
        *cards, own_crib, overridden = self._dealt.read(cells)
        starred = score.i_deal if score else None
        if not self._dealt.knows_the_seat:
            if starred is None:
                raise BadCell("the score: it needs a star, or give --dealer or --pone")
            own_crib = starred
        elif starred not in (None, own_crib):
            raise BadCell("the score: its star is on the side whose crib it is not")
        if score is None:
            return [*cards, own_crib, overridden, *self._no_score]
        try:
            at = flags.position_with(score, bool(own_crib), self._options)
            from_dealer = (at.place + 1) % self._rules.players
        except CribbageError as error:
            raise BadCell(Message("the seat: ", error)) from None
        return [*cards, own_crib, overridden, from_dealer, *at.scores]

    def _answer(self, table: Ints, rows: Iterable[list[str]]) -> tuple[list[Column], Array]:
        rules, options = self._rules, self._options
        overridden, from_dealer, mine, theirs = np.hsplit(table[:, -rules.sides - 2 :], [1, 2, 3])
        terms: dict[str, Any] = deals_in(table, rules)
        if self._scores.is_given or options.from_dealer is not None:
            terms["from_dealer"] = ReadColumn(from_dealer)
        if self._scores.is_given:
            terms |= {"my_score": ReadColumn(mine), "their_score": ReadColumn(theirs)}
            terms |= {n: getattr(rules, n) for n in ("target", "skunk_lines", "match_scoring")}
        graded = best_discards(
            **terms,
            opponent=self._opponent,
            pegging=not options.no_pegging,
            players=rules.players,
            variant=rules.variant,
            partners=rules.partners,
            errors="coerce",
        )
        flag = "--dealer" if self._dealt.own_crib else "--pone"
        is_bare = (table[:, : rules.cards_dealt] > BARE).any(axis=1)
        self._notes[f"{flag} overrides the file's own column"] += int(overridden.sum())
        self._notes["cards without a suit are in no flush"] += int(is_bare.sum())
        names = map(self._name_in, rows) if options.by else None
        self.summary.add(graded, terms["own_crib"], names)
        cards: list[Column] = [graded[name].tolist() for name in ("keep", "discard")]
        figures = (Numbers(graded[name], decimals) for name, decimals in self._figures.values())
        return [*cards, *figures], graded["error"]

    def _name_in(self, cells: list[str]) -> str:
        return cells[self._columns.places["by"][0]]

    def _last_words(self) -> list[str]:
        unused = Counter(
            {
                f"the advice takes no account of {part}": rows
                for part, rows in self._dealt.unused.items()
            }
        )
        return in_rows(self._notes + unused) + self.summary.lines()
