"""Reads a sheet of games' results: two names and two scores in a row, or a column for each name."""

import re
from argparse import Namespace
from typing import NamedTuple

from cribscore.cli.sheets.columns import BadCell, key_of, row_fault
from cribscore.cli.sheets.opening import opened_sheet
from cribscore.club import Table
from cribscore.errors import CribbageError, quote
from cribscore.game import Rules

_SCORE = re.compile(r"(?i)(?:['’]s)?[\s_-]*(?:final[\s_]*)?(?:scores?|points|pts)[\s_-]*")
_NAME = re.compile(
    r"(?:(?:player|name|team|opponent|opp|home|away|winner|loser|first|second|p)(?:name)?)+[12ab]?"
)
_BY_RESULT = ("winner", "loser")


class _Side(NamedTuple):
    name: int | str  # Its column, or the name itself.
    score: int


def add_results(table: Table, path: str, rules: Rules, options: Namespace) -> None:
    with opened_sheet(path, options, lambda cells: len(_score_columns(cells)) >= 2) as sheet:
        header = sheet.top.cells[-1]
        sides = _sides(header, sheet.name)
        for line, cells in sheet.rows():
            row: list[object] = []
            for name, score in sides:
                number = cells[score].strip().removesuffix(".0")
                is_a_number = number.isdecimal() and len(number) < 10
                row += (
                    name if isinstance(name, str) else cells[name],
                    int(number) if is_a_number else number,
                )
            try:
                table.add_row(rules, row)
            except CribbageError as error:
                fault = row_fault(cells, BadCell(str(error)))
                raise CribbageError(f"{sheet.name}, line {line}: {fault}") from None


def _score_columns(header: list[str]) -> list[int]:
    """Those with "score" in their heading, or else "points", which may also be game points."""
    found = [at for at, heading in enumerate(header) if _SCORE.search(heading[:200])]
    return [at for at in found if "score" in header[at].lower()] or found


def _sides(header: list[str], file: str) -> list[_Side]:
    scores = _score_columns(header)
    if len(scores) != 2:
        headings = ", ".join(quote(header[at]) for at in scores)
        raise CribbageError(f"{file} must have two columns of scores, and has {headings}")
    owners = [_SCORE.sub(" ", header[at]).strip(" ():") for at in scores]
    keys = {at: key_of(heading) for at, heading in enumerate(header) if at not in scores}
    names = [at for at, key in keys.items() if _NAME.fullmatch(key)]
    if len(names) > 2:
        names = [at for at in names if not keys[at].startswith(_BY_RESULT)]
    if len(names) == 2:

        def fit(order: list[int]) -> int:
            stems = (key_of(owner) for owner in owners)
            return sum(
                bool(stem) and (keys[at].startswith(stem) or keys[at].endswith(stem))
                for at, stem in zip(order, stems, strict=True)
            )

        return list(map(_Side, max(names, names[::-1], key=fit), scores))
    if all(
        len(key := key_of(owner)) and not key.isdecimal() and not _NAME.fullmatch(key)
        for owner in owners
    ):
        return list(map(_Side, owners, scores))
    raise CribbageError(
        f"{file} does not say who played: head two columns 'player 1' and 'player 2', "
        "or head the scores as in 'Ann score'"
    )
