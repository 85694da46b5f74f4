"""Opens a sheet to read, or one to write, as text or as a workbook."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cribscore.cli.sheets.reading import HeadingCounter, Sheet, TextSheet
from cribscore.cli.sheets.writing import Style, TextWriter
from cribscore.errors import CribbageError

_ZIP = b"PK\x03\x04"


@contextmanager
def opened_sheet(path: str, options: Namespace, headings: HeadingCounter) -> Iterator[Sheet]:
    with _opened(path) as file:
        name = "the input" if path == "-" else path
        if hasattr(file, "peek") and file.peek().startswith(_ZIP):
            from cribscore.cli.sheets.workbook import WorkbookSheet

            yield WorkbookSheet(file, name, options, headings)
        elif options.sheet:
            raise CribbageError(f"--sheet names a tab of a workbook, and {name} is not one")
        else:
            yield TextSheet(file, name, options, headings)


def writer_for(path: Path | None, sheet: Sheet, output: Any, style: Style) -> Any:
    if path is None or path.suffix.lower() != ".xlsx":
        return TextWriter(sheet, output, style)
    from cribscore.cli.sheets.workbook import WorkbookWriter

    return WorkbookWriter(sheet, output, style)


def _opened(name: str) -> Any:
    if name == "-" and sys.stdin is None:
        raise CribbageError("there is no standard input to read")
    try:
        return sys.stdin.buffer if name == "-" else open(name, "rb")
    except OSError as error:
        raise CribbageError(f"cannot read {name}: {error.strerror}") from None
