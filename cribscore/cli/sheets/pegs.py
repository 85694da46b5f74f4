"""Finds the score on the board in a sheet: in one column, as `94*-86`, or in two."""

from argparse import Namespace
from itertools import chain

from cribscore.cards import WrittenScore, read_score
from cribscore.cli.sheets.cells import Columns
from cribscore.errors import CribbageError
from cribscore.game import Rules
from cribscore.strategy.outcomes import read_scores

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
