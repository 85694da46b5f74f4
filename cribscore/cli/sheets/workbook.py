"""Reads Excel's .xlsx files. This is imported only when one is met."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import islice, repeat
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from cribscore.cli.sheets.reading import (
    CHUNK_ROWS,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_TITLES,
    Chunk,
    HeadingCounter,
    NoHeadings,
    Sheet,
)
from cribscore.errors import CribbageError, quote
from cribscore.text import counted, listed

LARGEST_UNPACKED = 500_000_000
_CHUNK_CELLS, _BLOCK = 200_000, 1 << 20
_NO_VALUE = object()  # Of a formula that no program has worked out.
_EMPTY = (None, None)
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d+):[A-Z]{1,3}(\d+)""")
_NEVER_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")
# How a workbook stores a sign that XML cannot hold, such as _x000D_.
_ESCAPED = re.compile(r"_x(?![dD][89a-fA-F])([0-9a-fA-F]{4})_")
_SAVE_IT = "open the file in a spreadsheet program, and save it"

# A row's cells that are not empty, by their places. Each is a value and its number format.
_Row = dict[int, tuple[Any, str | None]]


def tabs_of(
    file: Any, name: str, titles: Sequence[str], headings_in: HeadingCounter
) -> list[Sheet]:
    """The tabs with these titles, or else the one visible tab whose headings are known."""
    book = _Book(file, name)
    if titles:
        tabs = list(map(book.tab, titles))
        if len(set(tabs)) < len(tabs):
            raise CribbageError("--sheet names a tab twice, so its rows would count twice")
        return [_Tab(book, tab, headings_in, is_one_of_several=len(tabs) > 1) for tab in tabs]
    visible = [tab for tab in book.tabs if tab.sheet_state == "visible"]
    known = [tab for tab in visible if book.header_of(tab, headings_in) is not None]
    if not known:
        hidden = [tab for tab in book.tabs if tab not in visible]
        remedy = f"name a hidden tab with --sheet: {_titles(hidden, 'or')}" if hidden else ""
        raise NoHeadings(name, remedy or "choose another --sheet")
    if len(known) > 1:
        raise CribbageError(
            f"{name}: say which tab, with --sheet: {_titles(known, 'or')}. "
            "For standings, --sheet may be repeated"
        )
    sheet = _Tab(book, known[0], headings_in, is_one_of_several=False)
    if others := [tab for tab in visible if tab not in known]:
        sheet.remarks.append(
            f"{name}: reading the tab {_titles(known)}, and not {_titles(others, 'or')}"
        )
    return [sheet]


def _titles(tabs: Sequence[Any], last: str = "and") -> str:
    return listed([quote(tab.title) for tab in tabs], last)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and the like, which we drop.
            yield
    except CribbageError:
        raise
    except Exception as error:  # openpyxl raises many kinds, from several parsers.
        raise CribbageError(
            f"{name} is not a whole .xlsx workbook ({error}): open it, and save it as .xlsx or CSV"
        ) from None


class _Parser(WorkSheetParser):
    """What openpyxl's rows are made from. Those pad every gap, and hide unsaved formulas."""

    is_zero_unknown = False

    def parse_row(self, row: Any) -> Any:
        line, cells = super().parse_row(row)
        if next(row.iter(FORMULA_TAG), None) is not None:
            for element, cell in zip(row, cells, strict=True):
                value = cell["value"]
                is_unknown = cell["data_type"] != "str" if value is None else self.is_zero_unknown
                if not value and is_unknown and element.find(FORMULA_TAG) is not None:
                    cell["value"] = _NO_VALUE
        return line, cells


class _Book:
    def __init__(self, file: Any, name: str) -> None:
        self.name, self._is_zero_unknown = name, False
        with _reading(name):
            file = file if file.seekable() else io.BytesIO(file.read(LARGEST_UNPACKED))
            archive = zipfile.ZipFile(file)
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                raise CribbageError(f"{name} unpacks to over the limit of 500 MB: save it as CSV")
            if "mimetype" in archive.namelist():
                raise CribbageError(
                    f"{name} is an OpenDocument file, which is not read: save it as .xlsx or CSV"
                )
            with suppress(KeyError):  # XlsxWriter stores 0 for every formula, and says so here.
                settings = archive.read("xl/workbook.xml")
                self._is_zero_unknown = bool(_NEVER_CALCULATED.search(settings))
            self._book: Any = load_workbook(file, read_only=True, data_only=True)
        self.tabs: list[Any] = self._book.worksheets

    def tab(self, title: str) -> Any:
        for tab in self.tabs:
            if tab.title.casefold() == title.casefold():
                return tab
        raise CribbageError(f"{self.name} has no tab {quote(title)}: it has {_titles(self.tabs)}")

    def header_of(self, tab: Any, headings_in: HeadingCounter) -> int | None:
        """The line of the first row that has the most headings."""
        with _reading(self.name):
            top = list(islice(self.rows(tab), MOST_TITLES))
        counts = [headings_in(_texts(_spread(row))) for _, row in top]
        return top[counts.index(max(counts))][0] if any(counts) else None

    def rows(self, tab: Any) -> Iterator[tuple[int, _Row]]:
        """Those that hold something, with their lines. A style alone is nothing."""

        @cache
        def number_format(style: int) -> str | None:
            found = ReadOnlyCell(tab, 1, 1, None, style_id=style).number_format
            return None if found == "General" else found

        book = self._book
        with tab._get_source() as source:
            formats = book._date_formats, book._timedelta_formats
            parser = _Parser(source, tab._shared_strings, True, book.epoch, *formats)
            parser.is_zero_unknown = self._is_zero_unknown
            for line, cells in parser.parse():
                row = {
                    cell["column"] - 1: (_unescaped(value), number_format(cell["style_id"] or 0))
                    for cell in cells
                    if (value := cell["value"]) is not None and value != ""
                }
                if row and (line > MOST_ROWS or max(row) >= MOST_COLUMNS):
                    raise CribbageError(f"{self.name} is larger than a workbook may be")
                if row:
                    yield line, row


def _merged_cells(tab: Any) -> list[tuple[int, int, int]]:
    """The first line, the place and the last line of each, from the bottom of the tab up.

    A tab lists them after its rows, so a parser would have to read all those twice.
    """
    merged, rest = [], b""
    with tab._get_source() as source:
        while block := source.read(_BLOCK):
            whole, _, rest = (rest + block).rpartition(b"<")
            rest = rest[:100]
            for corner, last in _MERGED.findall(whole):
                line, column = coordinate_to_tuple(corner.decode())
                merged.append((line, column - 1, int(last)))
    return sorted(merged, reverse=True)


def _unescaped(value: Any) -> Any:
    if isinstance(value, str) and "_x" in value:
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
    return value


def _spread(row: _Row) -> list[tuple[Any, str | None]]:
    return list(map(row.get, range(max(row, default=-1) + 1), repeat(_EMPTY)))


def _texts(cells: list[tuple[Any, str | None]]) -> list[str]:
    return ["" if value is None or value is _NO_VALUE else str(value) for value, _ in cells]


class _Tab(Sheet):
    def __init__(
        self, book: _Book, tab: Any, headings_in: HeadingCounter, is_one_of_several: bool
    ) -> None:
        name = f"{book.name}, tab {quote(tab.title)}" if is_one_of_several else book.name
        header = book.header_of(tab, headings_in)
        if header is None:
            raise NoHeadings(name, "choose another --sheet")
        rows = self._with_merged_cells(book.rows(tab), tab)
        super().__init__(name, self._chunks(rows, header), header - 1)

    def notes(self) -> list[str]:
        count = self.flaws_elsewhere
        lacking = (
            f"{self.name}: taking {counted(count, 'formula')} with no stored value as blank, in "
            f"columns that are not read. To keep the values, {_SAVE_IT}"
        )
        return [lacking] if count else []

    def _with_merged_cells(
        self, rows: Iterator[tuple[int, _Row]], tab: Any
    ) -> Iterator[tuple[int, _Row]]:
        """A cell that is merged down several rows gives its value to each."""
        below, spanning = _merged_cells(tab), {}
        for line, row in rows:
            while below and below[-1][0] <= line:
                first, place, last = below.pop()
                spanning[place] = first, last, row.get(place, _EMPTY) if first == line else _EMPTY
            for place, (first, last, cell) in list(spanning.items()):
                if line > last:
                    del spanning[place]
                elif line > first:
                    row[place] = cell
                    self.repeated.setdefault(line, set()).add(place)
            yield line, row

    def _chunks(self, rows: Iterator[tuple[int, _Row]], header: int) -> Iterator[Chunk]:
        every_row, start = _with_gaps(rows), 1
        while True:
            originals, size = [], 0
            with _reading(self.name):
                for line, row in enumerate(every_row, start):
                    for place in [place for place, cell in row.items() if cell[0] is _NO_VALUE]:
                        self.flaw(line, place, f"its formula has no stored value: {_SAVE_IT}")
                        row[place] = _EMPTY
                    originals.append(_spread(row))
                    size += len(originals[-1])
                    if line >= header and (size > _CHUNK_CELLS or len(originals) >= CHUNK_ROWS):
                        break
            if not originals:
                return
            lines = list(range(start, start + len(originals)))
            yield Chunk(lines, list(map(_texts, originals)), originals)
            start += len(lines)


def _with_gaps(rows: Iterator[tuple[int, _Row]]) -> Iterator[_Row]:
    """One for every line, down to the last that holds something."""
    done = 0
    for line, row in rows:
        yield from repeat({}, line - done - 1)
        yield row
        done = line
