"""Opens a sheet to read, or one to write, as text or as a workbook."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from cribscore.cli.files import replacing
from cribscore.cli.output import complain
from cribscore.cli.sheets.reading import SAMPLE, Chunk, HeadingCounter, Sheet, TextSheet
from cribscore.cli.sheets.writing import Style, TextWriter
from cribscore.errors import CribbageError

_ZIP = b"PK\x03\x04"


@contextmanager
def opened_sheets(path: str, options: Namespace, headings: HeadingCounter) -> Iterator[list[Sheet]]:
    """A CSV file, or the tabs of a workbook. The user is told whatever they should know of it."""
    name = "the input" if path == "-" else path
    with _opened(path) as unbuffered:
        file = io.BufferedReader(unbuffered, SAMPLE)
        if _start_of(file, name).startswith(_ZIP):
            from cribscore.cli.sheets.workbook import tabs_of

            for flag in ("encoding", "separator"):
                if getattr(options, flag):
                    raise CribbageError(f"--{flag} is for CSV, and {name} is a workbook")
            sheets = tabs_of(file, name, options.sheet or (), headings)
        elif options.sheet:
            raise CribbageError(f"--sheet names a tab of a workbook, and {name} is not one")
        else:
            sheets = [TextSheet(file, name, options, headings)]
        for remark in (remark for sheet in sheets for remark in sheet.remarks):
            complain(remark)
        yield sheets
    for note in (note for sheet in sheets for note in sheet.notes()):
        complain(note)


@contextmanager
def opened_sheet(path: str, options: Namespace, headings: HeadingCounter) -> Iterator[Sheet]:
    if len(options.sheet or ()) > 1:
        raise CribbageError("this command reads one tab at a time: give --sheet once")
    with opened_sheets(path, options, headings) as (sheet,):
        yield sheet


def writer_for(path: Path | None, sheet: Sheet, output: Any, style: Style) -> Any:
    if path is None or path.suffix.lower() != ".xlsx":
        return TextWriter(sheet, output, style)
    from cribscore.cli.sheets.workbook_writer import WorkbookWriter

    return WorkbookWriter(sheet, output, style)


def write_table(path: Path, rows: Sequence[Sequence[str | int | None]]) -> None:
    """A new sheet. The first row is the headings."""
    cells = [["" if value is None else str(value) for value in row] for row in rows]
    originals = [[(value, None) for value in row] for row in rows]
    chunk = Chunk(list(range(1, len(rows) + 1)), cells, originals)
    sheet = Sheet("the table", iter([chunk]), 0)
    sheet.has_mark = True  # Without it, Excel misreads any accent in a name.
    style = Style(widths=[max(map(cell_len, column)) + 3 for column in zip(*cells, strict=True)])
    with replacing(path) as output, closing(writer_for(path, sheet, output, style)) as writer:
        writer.write(chunk, [], len(rows[0]))
        writer.finish()


def _opened(name: str) -> Any:
    if name == "-" and sys.stdin is None:
        raise CribbageError("there is no standard input to read")
    try:
        return sys.stdin.buffer if name == "-" else open(name, "rb")
    except OSError as error:
        raise CribbageError(f"cannot read {name}: {error.strerror}") from None


def _start_of(file: io.BufferedReader, name: str) -> bytes:
    try:
        return file.peek()
    except OSError as error:
        raise CribbageError(f"cannot read {name}: {error.strerror}") from None
