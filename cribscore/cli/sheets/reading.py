"""Reads a spreadsheet's text file as records, a bounded chunk at a time."""

import csv
import io
import re
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from cribscore.cli.files import encoding_of
from cribscore.errors import CribbageError, quote

Row = tuple[int, list[str]]  # The line that it starts on, and its cells.
BYTE_ORDER_MARK = "\ufeff"
_SEPARATORS = ",;\t|"
_SAMPLE, _LONGEST_ROW, _CHUNK_ROWS, _MOST_TITLES = 1 << 16, 1_000_000, 2000, 50


class Sheet:
    """A file's `titles`, its `header` and, by `chunks`, the rows below them.

    The header is the first record, by any separator, in which `headings_in` finds the most.
    """

    def __init__(
        self, file: Any, name: str, options: Namespace, headings_in: Callable[[list[str]], int]
    ) -> None:
        self.name, self._read = name, 0
        buffered = io.BufferedReader(file, _SAMPLE)
        self.encoding: str = options.encoding or _encoding_of(buffered.peek(), name)
        try:
            # Bytes that the encoding lacks are carried through as they are.
            text = io.TextIOWrapper(buffered, self.encoding, "surrogateescape", newline="")
        except LookupError:
            raise CribbageError(f"--encoding: there is none named {quote(self.encoding)}") from None
        lines, first = self._lines(text), []
        while self._read < _SAMPLE and (line := next(lines, "")):
            first.append(line)
        if not "".join(first).strip(BYTE_ORDER_MARK):
            raise CribbageError(f"{name} is empty")
        self.has_mark = first[0].startswith(BYTE_ORDER_MARK)
        self.line_end = "\r\n" if first[0].endswith("\r\n") else "\n"
        first[0] = first[0].removeprefix(BYTE_ORDER_MARK)

        csv.field_size_limit(_LONGEST_ROW)
        candidates = []
        for separator in _separators(options.separator):
            with suppress(csv.Error):
                records = islice(csv.reader(first, delimiter=separator), _MOST_TITLES)
                for place, cells in enumerate(records):
                    candidates.append((headings_in(cells), -place, len(cells), separator))
        found, place, _, self.separator = max(candidates, key=lambda entry: entry[:3])
        if not found:
            raise CribbageError(
                f"{name} has no heading for the cards, such as 'hand' or 'card 1': add a row of "
                "headings, or give --hand-column, or the file's --separator or --encoding"
            )
        self._rows = self._records(chain(first, lines))
        *self.titles, self.header = islice(self._rows, 1 - place)

    def chunks(self) -> Iterator[list[Row]]:
        chunk, start = [], self._read
        for row in self._rows:
            chunk.append(row)
            if len(chunk) == _CHUNK_ROWS or self._read - start > _LONGEST_ROW:
                yield chunk
                chunk, start = [], self._read
        yield chunk

    def _lines(self, text: io.TextIOWrapper) -> Iterator[str]:
        """`_read` counts their characters, and `_row_start` is that count as a row began."""
        self._row_start, number = 0, 1
        try:
            while line := text.readline(_LONGEST_ROW + 1):
                self._read += len(line)
                if self._read - self._row_start > _LONGEST_ROW:
                    raise CribbageError(f"{self.name}, line {number}: it is over the limit of 1 MB")
                yield line
                number += 1
        except UnicodeError:
            raise CribbageError(
                f"{self.name} is not {self.encoding}: give its --encoding"
            ) from None
        except OSError as error:
            raise CribbageError(f"cannot read {self.name}: {error.strerror}") from None

    def _records(self, lines: Iterator[str]) -> Iterator[Row]:
        reader, line = csv.reader(lines, delimiter=self.separator, strict=True), 1
        try:
            for cells in reader:
                yield line, cells
                line, self._row_start = reader.line_num + 1, self._read
        except csv.Error as error:
            problem = f"a quotation mark is out of place ({error})"
            raise CribbageError(f"{self.name}, line {line}: {problem}") from None


def _separators(given: str | None) -> str:
    signs = {None: _SEPARATORS, "tab": "\t", "\\t": "\t"}.get(given, given or "")
    if given is not None and (len(signs) != 1 or signs in '"\r\n'):
        raise CribbageError(
            f"--separator must be one sign, such as ';', or tab, not {quote(given)}"
        )
    return signs


def _encoding_of(start: bytes, name: str) -> str:
    if len(start) == _SAMPLE:  # Cut it between two characters, whatever their width.
        start = re.sub(rb"(?s)\A((?:....)*)[\0-\x7f].*", rb"\1", start)
    encoding = encoding_of(start)
    if encoding is None:
        raise CribbageError(
            f"{name} is a workbook or other binary file: export it as CSV, or give its --encoding"
        )
    return encoding
