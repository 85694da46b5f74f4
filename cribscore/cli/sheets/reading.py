"""Reads a spreadsheet's text file as rows, a line at a time."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from cribscore.errors import CribbageError

LONGEST_LINE = 1_000_000
_SEPARATORS = ",;\t|"
# The header must be among these first lines.
_MOST_TITLE_LINES = 50
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1")


class Row(NamedTuple):
    line: int  # Where it starts, from 1.
    cells: list[str]


class Sheet:
    """A file's header and rows.

    Bytes that are not UTF-8 are carried through as they are, so text in any Windows encoding comes
    out as it went in.

    Attributes:
        encoding: What to write a copy in.
        titles: The rows above the header.
    """

    def __init__(
        self, file: BinaryIO, name: str, headings_known: Callable[[list[str]], int]
    ) -> None:
        self.name = name
        buffered = io.BufferedReader(file) if not hasattr(file, "peek") else file  # type: ignore[type-var]
        self.encoding = _encoding_of(buffered.peek(4), name)
        errors = "surrogateescape" if self.encoding.startswith("utf-8") else "strict"
        self._text = io.TextIOWrapper(buffered, self.encoding, errors, newline="")
        lines = self._lines()
        first = list(islice(lines, _MOST_TITLE_LINES))
        self.line_end = "\r\n" if first and first[0].endswith("\r\n") else "\n"

        # The header is the first line with the most headings that are known, by any separator.
        def known(candidate: tuple[int, str]) -> int:
            cells = next(csv.reader([first[candidate[0]].rstrip()], delimiter=candidate[1]), [])
            return headings_known(cells)

        csv.field_size_limit(LONGEST_LINE)
        candidates = [
            (at, sign)
            for at in range(len(first))
            for sign in sorted(_SEPARATORS, key=lambda sign: -first[at].count(sign))
        ]
        if not candidates:
            raise CribbageError(f"{name} is empty")
        header_at, self.separator = best = max(candidates, key=known)
        if not known(best):
            raise CribbageError(
                f"{name} has no heading for the cards, such as 'hand' or 'card 1': "
                "add a row of headings, or name the column with --hand-column"
            )
        self.titles = list(csv.reader(first[:header_at], delimiter=self.separator))
        self.rows = self._rows(chain(first[header_at:], lines), header_at)
        self.header = next(self.rows).cells

    def _lines(self) -> Iterator[str]:
        number = 1
        try:
            while line := self._text.readline(LONGEST_LINE + 1):
                if len(line) > LONGEST_LINE:
                    raise CribbageError(f"{self.name}, line {number}: it is over the limit of 1 MB")
                yield line
                number += 1
        except UnicodeError:
            raise CribbageError(f"{self.name} is not valid {self.encoding.upper()} text") from None
        except OSError as error:
            raise CribbageError(f"cannot read {self.name}: {error.strerror}") from None

    def _rows(self, lines: Iterator[str], skipped: int) -> Iterator[Row]:
        reader, line = csv.reader(lines, delimiter=self.separator, strict=True), skipped + 1
        try:
            for cells in reader:
                yield Row(line, cells)
                line = skipped + reader.line_num + 1
        except csv.Error as error:
            raise CribbageError(
                f"{self.name}, line {line}: a quotation mark is out of place ({error})"
            ) from None


def readable(cell: str) -> str:
    """A cell with any bytes that were not UTF-8 read as Western Windows text."""
    if cell.isascii() or not re.search("[\udc80-\udcff]", cell):
        return cell
    return cell.encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def _encoding_of(start: bytes, name: str) -> str:
    if start.startswith(_NOT_TEXT):
        raise CribbageError(f"{name} is a workbook or other binary file: export it as CSV")
    # It goes by a byte order mark or by zero bytes, neither of which is special to JSON.
    return json.detect_encoding(start[:4])
