"""Finds the score on the board in a sheet: in one column, as `94*-86`, or in two."""

from argparse import Namespace
from itertools import chain

from cribscore.cards import WrittenScore, read_score
from cribscore.cli.sheets.cells import BadCell, Columns
from cribscore.errors import CribbageError
from cribscore.game import Rules
from cribscore.strategy.outcomes import read_scores

SCORE_COLUMNS = ("score", "my_score", "their_score")


class ScoreReader:
    """Columns that hold something else, such as each game's result, are left alone.

    Attributes:
        is_given: Whether any row may have a score.
        is_starred: Whether the scores say whose crib it is.
    """

    def __init__(self, columns: Columns, options: Namespace, rules: Rules) -> None:
        self._columns, self._rules = columns, rules
        self._for_all: WrittenScore | None = options.score
        whole, *halves = (columns.places[thing] for thing in SCORE_COLUMNS)
        self._places = whole or [*chain(*halves)]
        is_named = any(getattr(options, f"{thing}_column") for thing in SCORE_COLUMNS)
        fault = None
        if self._for_all and self._places:
            fault = "--score holds for every row"
        elif not whole and len(self._places) == 1:
            fault = "the other player's score has no column"
        if fault and is_named:
            raise CribbageError(f"the column of the score cannot be used: {fault}")
        scores = []
        for cells in () if fault else columns.first_rows:
            try:
                scores.append(self.read(cells))
            except BadCell as error:
                fault = None if is_named else str(error).partition(": ")[2]
        if not fault and not is_named and not any(scores):
            fault = "it is empty"
        for thing in SCORE_COLUMNS:
            if fault or (whole and thing != "score"):
                columns.leave_alone(thing, fault or "another column has the whole score")
        if fault:
            self._places, scores = [], []
        self.is_given = bool(self._for_all or self._places)
        self.is_starred = any(s and s.i_deal is not None for s in (self._for_all, *scores))

    def read(self, cells: list[str]) -> WrittenScore | None:
        text = " ".join([cells[at].strip().removesuffix(".0") for at in self._places]).strip()
        if not text:
            return self._for_all
        with self._columns.blamed(cells, self._places):
            score = read_score(text)
            read_scores(self._rules, score.mine, score.theirs)
        return score
