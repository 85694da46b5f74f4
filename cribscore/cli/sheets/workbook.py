"""Reads and writes Excel's .xlsx files. This is imported only when one is met."""

import io
import re
import warnings
import zipfile
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from cribscore.cli.sheets.reading import (
    CHUNK_ROWS,
    MOST_TITLES,
    Chunk,
    HeadingCounter,
    Sheet,
    is_blank,
    no_headings,
    padded,
)
from cribscore.cli.sheets.writing import Column, Numbers, Style
from cribscore.errors import CribbageError, quote
from cribscore.text import listed

LARGEST_UNPACKED = 500_000_000
_MOST_ROWS, _LONGEST_CELL = 1_048_576, 32_767  # Excel's own limits.
# Excel puts its user's name here on saving, so it marks a file that holds nobody's work.
_AUTHOR = "cribscore"
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d{1,6})?")


class WorkbookSheet(Sheet):
    """The tab that `--sheet` names, or else the only one with headings that are known."""

    def __init__(
        self, file: Any, name: str, options: Namespace, headings_in: HeadingCounter
    ) -> None:
        for flag in ("encoding", "separator"):
            if getattr(options, flag):
                raise CribbageError(f"--{flag} is for CSV, and {name} is a workbook")
        with _reading(name):
            file = file if file.seekable() else io.BytesIO(file.read(LARGEST_UNPACKED))
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > LARGEST_UNPACKED:
                raise CribbageError(f"{name} unpacks to over the limit of 500 MB: save it as CSV")
            tabs = load_workbook(file, read_only=True, data_only=True).worksheets
        wanted = [t for t in tabs if (options.sheet or t.title).casefold() == t.title.casefold()]
        if not wanted:
            titles = listed([quote(tab.title) for tab in tabs], "and")
            raise CribbageError(f"{name} has no tab {quote(options.sheet)}: it has {titles}")
        headers = {}
        for tab in wanted:
            tab.reset_dimensions()  # Some programs state them wrongly.
            top = next(_chunks(tab, name, MOST_TITLES), None)
            if top and any(counts := list(map(headings_in, top.cells))):
                headers[tab] = counts.index(max(counts))
        if not headers:
            raise no_headings(name, "choose another --sheet")
        if len(headers) > 1:
            titles = listed([quote(tab.title) for tab in headers], "or")
            raise CribbageError(f"{name}: say which tab, with --sheet: {titles}")
        ((tab, header),) = headers.items()
        super().__init__(name, _chunks(tab, name, CHUNK_ROWS), header)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and the like, which we drop.
            yield
    except CribbageError:
        raise
    except Exception as error:  # openpyxl raises many kinds, from several parsers.
        raise CribbageError(f"{name} is not a whole .xlsx workbook ({error})") from None


def _chunks(tab: Any, name: str, size: int) -> Iterator[Chunk]:
    rows, line = tab.iter_rows(), 1
    while True:
        with _reading(name):
            originals = [[(c.value, c.number_format) for c in row] for row in islice(rows, size)]
        if not originals:
            return
        if line > _MOST_ROWS:
            raise CribbageError(f"{name} has more rows than a workbook may")
        cells = [["" if value is None else str(value) for value, _ in row] for row in originals]
        yield Chunk(list(range(line, line + len(cells))), cells, originals)
        line += len(cells)


def is_own_workbook(path: Any) -> bool:
    try:
        with _reading(""), open(path, "rb") as file:
            return bool(load_workbook(file, read_only=True).properties.lastModifiedBy == _AUTHOR)
    except CribbageError:
        return False


class WorkbookWriter:
    def __init__(self, sheet: Sheet, output: BinaryIO, style: Style) -> None:
        self._sheet, self._output, self._style = sheet, output, style
        self._book = Workbook(write_only=True)
        self._book.properties.lastModifiedBy = _AUTHOR
        self._tab = self._book.create_sheet("cribscore")

    def write(self, chunk: Chunk, added: Sequence[Column], width: int) -> None:
        if chunk.lines and chunk.lines[-1] > _MOST_ROWS:
            raise CribbageError(f"a workbook holds {_MOST_ROWS:,} rows at most: write a CSV file")
        columns = [self._values(column) for column in added]
        for cells, original, *new in zip(chunk.cells, chunk.originals, *columns, strict=True):
            if isinstance(original, str):
                own = [self._from_text(at, text) for at, text in enumerate(padded(cells, width))]
            else:
                own = [self._cell(*cell) for cell in original] + [None] * (width - len(cells))
            self._tab.append([] if is_blank(cells) else [*own[:width], *new, *own[width:]])

    def finish(self) -> None:
        self._book.save(self._output)

    def close(self) -> None:
        if not self._tab.closed:
            self._tab.close()

    def _values(self, column: Column) -> list[Any]:
        if isinstance(column, Numbers):
            return [
                n if n == n else None
                for n in column.values.astype(float).round(column.decimals).tolist()
            ]
        return [self._cell(text or None) for text in column]

    def _from_text(self, place: int, text: str) -> Any:
        number = text.replace(",", ".") if self._style.decimal_comma else text
        is_doubtful = self._style.decimal_comma and "." in text
        if _PLAIN_NUMBER.fullmatch(number) and not (is_doubtful or place in self._style.cards):
            return float(number)
        return self._cell(text or None)

    def _cell(self, value: Any, number_format: str | None = None) -> Any:
        if isinstance(value, str):
            if len(value) > _LONGEST_CELL or ILLEGAL_CHARACTERS_RE.search(value):
                raise CribbageError(f"a workbook cannot hold {quote(value)}: write a CSV file")
            if re.search("[\ud800-\udfff]", value):
                raise CribbageError(f"{self._sheet.name} is not all text: give its --encoding")
        cell = WriteOnlyCell(self._tab, value)
        if isinstance(value, str):
            cell.data_type = "s"  # Never a formula.
        if number_format not in (None, "General"):
            cell.number_format = number_format
        return cell
