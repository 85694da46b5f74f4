"""Writes Excel's .xlsx files. This is imported only when one is asked for."""

import io
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from cribscore.cli.sheets.reading import (
    MOST_COLUMNS,
    MOST_ROWS,
    UNDECODED,
    Chunk,
    Sheet,
    is_blank,
)
from cribscore.cli.sheets.writing import Column, Numbers, Style, with_added
from cribscore.errors import CribbageError, quote

_LONGEST_CELL = 32_767  # Excel's own limit.
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d{1,6})?")
# What XML cannot hold, and whatever looks as if it stood for such a sign.
_TO_ESCAPE = re.compile("[\0-\b\v\f\x0e-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


class WorkbookWriter:
    def __init__(self, sheet: Sheet, output: BinaryIO, style: Style) -> None:
        self._sheet, self._output, self._style = sheet, output, style
        self._book = Workbook(write_only=True)
        self._tab = self._book.create_sheet("cribscore")
        if style.widths:
            self._tab.freeze_panes = "A2"
        for column, width in enumerate(style.widths, 1):
            self._tab.column_dimensions[get_column_letter(column)].width = width

    def write(self, chunk: Chunk, added: Sequence[Column], width: int) -> None:
        if chunk.lines and chunk.lines[-1] > MOST_ROWS:
            raise CribbageError(f"a workbook holds {MOST_ROWS:,} rows at most: write a CSV file")
        if max(map(len, chunk.cells), default=0) + len(added) > MOST_COLUMNS:
            raise CribbageError(
                f"a workbook holds {MOST_COLUMNS:,} columns at most: write a CSV file"
            )
        columns = [self._values(column) for column in added]
        for cells, original, *new in zip(chunk.cells, chunk.originals, *columns, strict=True):
            if isinstance(original, str):
                own = [self._from_text(at, text) for at, text in enumerate(cells)]
            else:
                own = [self._cell(*cell) for cell in original]
            row = with_added(own + [None] * (width - len(own)), new, width, self._style)
            self._tab.append([] if is_blank(cells) and not any(new) else row)

    def finish(self) -> None:
        # A zip file that met a full disk would complain again when dropped. So it is made in
        # memory, and only once the tab's temporary file is whole.
        self._tab.close()
        packed = io.BytesIO()
        self._book.save(packed)
        self._output.write(packed.getbuffer())

    def close(self) -> None:
        """After a failure, which has been reported, the tab's temporary file is still open."""
        if not self._tab.closed:
            with suppress(Exception):
                self._tab.close()

    def _values(self, column: Column) -> list[Any]:
        if isinstance(column, Numbers):
            numbers = column.values.astype(float).round(column.decimals).tolist()
            return [number if number == number else None for number in numbers]
        return [self._cell(text or None) for text in column]

    def _from_text(self, place: int, text: str) -> Any:
        number = text.replace(",", ".") if self._style.decimal_comma else text
        is_doubtful = self._style.decimal_comma and "." in text
        if _PLAIN_NUMBER.fullmatch(number) and not (is_doubtful or place in self._style.cards):
            return float(number)
        return self._cell(text or None)

    def _cell(self, value: Any, number_format: str | None = None) -> Any:
        """The bare value wherever that will do, since openpyxl writes it sooner."""
        is_text = isinstance(value, str)
        if is_text:
            if UNDECODED.search(value):
                raise self._sheet.not_decoded()
            if len(value) > _LONGEST_CELL:
                raise CribbageError(f"a workbook cannot hold {quote(value)}: write a CSV file")
            value = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if number_format is None and not (is_text and value.startswith(("=", "#"))):
            return value
        cell = WriteOnlyCell(self._tab, value)
        if is_text:
            cell.data_type = "s"  # Never a formula.
        if number_format is not None:
            cell.number_format = number_format
        return cell
