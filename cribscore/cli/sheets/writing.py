"""Writes a sheet as text, with columns added."""

import codecs
import re
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from cribscore.cli.sheets.reading import BYTE_ORDER_MARK, UNDECODED, Chunk, Sheet, is_blank
from cribscore.data import Array

_Cell = TypeVar("_Cell")
# What starts a formula, unless it is an amount such as -$5.00 or -1 234,50 kr.
_FORMULA = re.compile(
    r"\s*(?:[=@]|[-+](?![\s$£€¥₹]*[\d\s.,'’]*(?:[eE][-+]?\d+)?[\s%$£€¥₹]*( [^\W\d]{1,3}\.?)?$))"
)
_MAY_BE_A_FORMULA = re.compile(r"\0\s*[-+=@]")
# A number with decimals. In 1,234 and 1.234 the mark could as well be one for thousands.
_DECIMAL = re.compile(r"\s*[-+]?(?![1-9]\d{0,2}[.,]\d{3}\b)\d+([.,])\d+\s*%?\s*")


class Numbers(NamedTuple):
    """A column, in which NaN is an empty cell."""

    values: Array
    decimals: int = 0


Column: TypeAlias = list[str] | Numbers


class Style(NamedTuple):
    decimal_comma: bool = False
    cards: Collection[int] = ()  # The columns whose digits are no numbers.
    is_in_place: bool = False  # The only copy of the user's cells is left exactly as it was.
    # By its place among the new columns, the sheet's own column that one is written over.
    afresh: Mapping[int, int] = {}
    widths: Sequence[int] = ()  # Of a new table's columns, in letters.


def with_added(own: list[_Cell], new: Sequence[_Cell], width: int, style: Style) -> list[_Cell]:
    """A row with its new cells, which go after its first `width` unless they replace old ones."""
    row = own[:width]
    for at, cell in enumerate(new):
        if at in style.afresh:
            row[style.afresh[at]] = cell
        else:
            row.append(cell)
    return row + own[width:]


def wants_decimal_comma(sheet: Sheet, cards: Collection[int]) -> bool:
    """As the sheet's own numbers have it, or else if semicolons part its cells."""
    cells = {cell for row in sheet.sample for at, cell in enumerate(row) if at not in cards}
    marks = {found[1] for found in map(_DECIMAL.fullmatch, cells) if found}
    return "," in marks if len(marks) == 1 else sheet.separator == ";"


class TextWriter:
    """It keeps the sheet's encoding, unless the rows are for a person to read."""

    def __init__(self, sheet: Sheet, output: Any, style: Style) -> None:
        self._sheet, self._output, self._style = sheet, output, style
        self._needs_quotes = re.compile(f'[{re.escape(sheet.separator)}"\r\n]').search
        self._numerals: dict[tuple[int, int], Array] = {}
        self._is_shown = output.isatty()
        if self._is_shown:
            self._encode = codecs.getincrementalencoder(sys.stdout.encoding)("replace").encode
        else:
            self._encode = codecs.getincrementalencoder(sheet.encoding)("surrogateescape").encode
            output.write(self._encode(BYTE_ORDER_MARK if sheet.has_mark else ""))

    def write(self, chunk: Chunk, added: Sequence[Column], width: int) -> None:
        sheet, columns = self._sheet, list(map(self._texts, added))
        if chunk.cells and isinstance(chunk.originals[0], str) and not self._style.afresh:
            lines = list(map(sheet.separator.join, zip(chunk.originals, *columns, strict=True)))
            odd = set(self._odd_rows(chunk, width))
        else:
            lines, odd = [""] * len(chunk.cells), set(range(len(chunk.cells)))
        for row in odd:
            cells = chunk.cells[row]
            own = list(self._own_cells(cells, chunk.originals[row]))
            new = [column[row] for column in columns]
            if not is_blank(cells) or any(new):
                own = (own[:width] if is_blank(cells[width:]) else own) + [""] * (width - len(own))
                own = with_added(own, new, width, self._style)
            lines[row] = sheet.separator.join(own)
        text = sheet.line_end.join([*lines, ""])
        if self._is_shown and UNDECODED.search(text):
            raise sheet.not_decoded()
        try:
            self._output.write(self._encode(text))
        except UnicodeError:
            raise sheet.not_decoded() from None

    def finish(self) -> None:
        self._output.flush()

    def close(self) -> None:
        """There is nothing to release."""

    def _odd_rows(self, chunk: Chunk, width: int) -> Iterator[int]:
        """Those that cannot be copied as they stand."""
        if set(map(len, chunk.cells)) != {width} or min(map(len, chunk.originals)) < 3 * width:
            rows = enumerate(chunk.cells)
            yield from (row for row, cells in rows if len(cells) != width or is_blank(cells))
        has_signs = any(map("".join(chunk.originals).__contains__, "-+=@"))
        if has_signs and _MAY_BE_A_FORMULA.search("\0".join(chain([""], *chunk.cells))):
            yield from (row for row, own in enumerate(chunk.cells) if any(map(_FORMULA.match, own)))

    def _own_cells(self, cells: list[str], original: Any) -> Iterator[str]:
        """Quoted if they were, and with an apostrophe where one would be run as a formula."""
        at = 0
        for place, cell in enumerate(cells):
            if isinstance(original, str):
                is_quoted = original.startswith('"', at)
                at += len(_quoted(cell) if is_quoted else cell) + 1
            else:
                if self._style.decimal_comma and isinstance(original[place][0], float):
                    cell = cell.replace(".", ",")
                is_quoted = bool(self._needs_quotes(cell))
            if _FORMULA.match(cell) and not self._style.is_in_place:
                cell = f"'{cell}"
            yield _quoted(cell) if is_quoted else cell

    def _texts(self, column: Column) -> list[str]:
        if isinstance(column, Numbers):
            return self._written(column)
        if self._needs_quotes("".join(column)):
            return [_quoted(text) if self._needs_quotes(text) else text for text in column]
        return column

    def _written(self, column: Numbers) -> list[str]:
        """Each number's text is looked up, which is several times as quick as formatting it."""
        units = np.rint(column.values.astype(float) * 10**column.decimals)
        reach = 1 << int(np.abs(np.nan_to_num(units)).max()).bit_length()
        if (key := (column.decimals, reach)) not in self._numerals:
            form, numbers = f"%.{column.decimals}f ", np.arange(-reach, reach) / 10**column.decimals
            text = form * len(numbers) % tuple(numbers.tolist())
            texts = (text.replace(".", ",") if self._style.decimal_comma else text).split(" ")
            self._numerals[key] = np.array(self._texts(texts), object)  # The last is empty.
        return list(self._numerals[key][np.nan_to_num(units + reach, nan=-1).astype(int)].tolist())


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
