"""Writes the tables of layouts and headings in club.md: `python -m docs.tools.layouts`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from cribscore.cli.sheets.layouts import HEADINGS, LAYOUTS, OCCASIONS, WITHIN_A_ROUND

PAGE = Path(__file__).parents[1] / "club.md"


def _code(headings: Iterable[str]) -> str:
    return ", ".join(f"`{heading}`" for heading in headings)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in (header, *rows)]
    return "".join([lines[0], "|---" * len(header) + "|\n", *lines[1:]])


def tables() -> list[str]:
    layouts = (
        (
            layout.row.capitalize(),
            _code(layout.names) or "None",
            "<br>or ".join(map(_code, layout.ways_shown)),
            _code(layout.checked),
        )
        for layout in LAYOUTS
    )
    headings = [(f"`{own}`", _code(others)) for own, others in HEADINGS.items()]
    headings.append(("What tells rounds apart", _code((*OCCASIONS, *WITHIN_A_ROUND))))
    return [
        _table(("A row is", "The names", "The result", "Checked, if they are there"), layouts),
        _table(("Heading", "Also read"), headings),
    ]


def with_tables(page: str) -> str:
    """Each takes the place of the table that has its header."""
    for table in tables():
        old = re.search(re.escape(table.partition("\n")[0]) + r"\n(\|.*\n)*", page)
        if old is None:
            raise ValueError(f"the page has no place for {table[:40]!r}")
        page = page.replace(old[0], table)
    return page


if __name__ == "__main__":
    PAGE.write_text(with_tables(PAGE.read_text("utf-8")), "utf-8")
