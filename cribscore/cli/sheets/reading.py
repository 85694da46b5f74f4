"""Reads a spreadsheet's text file as rows, a bounded chunk at a time."""

import csv
import io
import re
from argparse import Namespace
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise, repeat
from typing import Any, NamedTuple

from cribscore.cli.files import encoding_of, encoding_remarks, require_encoding
from cribscore.errors import CribbageError, quote

BYTE_ORDER_MARK = "\ufeff"
CHUNK_ROWS, MOST_TITLES = 8000, 50
MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384  # Excel's own limits.
SAMPLE, _LONGEST_ROW = 1 << 16, 1_000_000
UNDECODED = re.compile("[\ud800-\udfff]")  # Stands for a byte that the encoding lacks.
_SEPARATORS = ",;\t|"
# How many of a row's cells are headings that the command knows.
HeadingCounter = Callable[[list[str]], int]


class Chunk(NamedTuple):
    """Some rows of a sheet."""

    lines: list[int]  # Where each starts.
    cells: list[list[str]]
    originals: list[Any]  # As the file has each: its text, or a workbook's cells.

    def part(self, start: int, stop: int | None = None) -> "Chunk":
        return Chunk(self.lines[start:stop], self.cells[start:stop], self.originals[start:stop])


class Sheet:
    """A file's rows.

    Attributes:
        top: Any titles, and then the header.
        sample: The first rows below the header, from which the file's habits are judged.
        faults: By line, why a row that has been read so far cannot be used. See `use`.
        flaws_elsewhere: How many cells have no value, in the columns that are not read.
        repeated: By line, the places of the cells that are merged with the row above.
        remarks: What the user should be told of how the file is read.
    """

    separator, encoding, has_mark, line_end = ",", "utf-8", False, "\n"

    def __init__(self, name: str, chunks: Iterator[Chunk], header: int) -> None:
        self.name, self.flaws_elsewhere = name, 0
        self.faults: dict[int, str] = {}
        self.repeated: dict[int, set[int]] = {}
        self.remarks: list[str] = []
        self._used: Collection[int] | None = None
        self._early_flaws: list[tuple[int, int, str]] = []
        first = next(chunks)
        self.top, below = first.part(0, header + 1), first.part(header + 1)
        self.sample, self.chunks = below.cells, chain([below], chunks)

    def use(self, places: Collection[int]) -> None:
        """Says which columns the command reads. A cell in them that has no value is a fault."""
        self._used = places
        for flaw in self._early_flaws:
            self.flaw(*flaw)
        self._early_flaws.clear()

    def flaw(self, line: int, place: int, problem: str) -> None:
        """Takes note of a cell whose value cannot be known."""
        if self._used is None:
            self._early_flaws.append((line, place, problem))
        elif place in self._used and line > self.top.lines[-1]:
            heading = self.top.cells[-1][place].strip()
            self.faults.setdefault(line, f"column {quote(heading)}: {problem}")
        else:
            self.flaws_elsewhere += 1

    def notes(self) -> list[str]:
        """What the user should be told once every row has been read."""
        return []

    def not_decoded(self) -> CribbageError:
        return CribbageError(f"{self.name} is not all {self.encoding}: give its --encoding")

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not blank or has a fault, with its line, and a cell for each heading."""
        width = len(self.top.cells[-1])
        for chunk in self.chunks:
            for line, cells in zip(chunk.lines, chunk.cells, strict=True):
                if not is_blank(cells) or line in self.faults:
                    yield line, padded(cells, width)


def is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip()


def padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


class NoHeadings(CribbageError):
    def __init__(self, name: str, remedy: str) -> None:
        super().__init__(
            f"{name} has no heading that this command knows, such as 'hand': "
            f"add a row of headings, name the columns as --help says, or {remedy}"
        )
        self.name, self.remedy = name, remedy


class TextSheet(Sheet):
    """The header is the first row, by any separator, in which `headings_in` finds the most."""

    def __init__(
        self, file: io.BufferedReader, name: str, options: Namespace, headings_in: HeadingCounter
    ) -> None:
        self.name = name
        self.encoding = require_encoding(options.encoding or encoding_of(_telling_part(file)), name)
        # Bytes that the encoding lacks are carried through as they are.
        text = io.TextIOWrapper(file, self.encoding, "surrogateescape", newline="")
        self._unread: list[str] = []  # The lines that are in no chunk yet.
        self._line = 1  # The number of the first of them.
        self._ends = [0]  # The last line before the chunk being read, and of each row in it.
        blocks = self._blocks(text)
        first = next(blocks, [""])
        if not "".join(first).strip(BYTE_ORDER_MARK):
            raise CribbageError(f"{name} is empty")
        self.line_end = "\r\n" if first[0].endswith("\r\n") else "\n"

        csv.field_size_limit(_LONGEST_ROW)
        candidates = [(0, 0, 0, ",")]
        for separator in _separators(options.separator):
            with suppress(csv.Error):
                records = islice(csv.reader(first, delimiter=separator), MOST_TITLES)
                for place, cells in enumerate(records):
                    if len(cells) > MOST_COLUMNS:
                        raise self._fault(place, f"it is over the limit of {MOST_COLUMNS:,} cells")
                    candidates.append((headings_in(cells), -place, len(cells), separator))
        found, place, _, self.separator = max(candidates, key=lambda entry: entry[:3])
        if not found:
            raise NoHeadings(name, "give the file's --separator or --encoding")
        super().__init__(name, self._chunks(chain(first, chain.from_iterable(blocks))), -place)
        self.remarks += [] if options.encoding else encoding_remarks(self.encoding, name)

    def _blocks(self, text: io.TextIOWrapper) -> Iterator[list[str]]:
        """Whole lines, many at a time."""
        try:
            while block := text.read(SAMPLE) + text.readline(_LONGEST_ROW + 1):
                if self._line == 1 and not self._unread:
                    self.has_mark = block.startswith(BYTE_ORDER_MARK)
                    block = block.removeprefix(BYTE_ORDER_MARK)
                row_start = self._ends[-1] + 1 - self._line
                if sum(map(len, self._unread[row_start:])) > _LONGEST_ROW:
                    raise self._fault(row_start, "it is over the limit of 1 MB")
                lines = io.StringIO(block, newline="").readlines() or [""]
                self._unread += lines
                if len(lines[-1]) > _LONGEST_ROW:
                    raise self._fault(len(self._unread) - 1, "it is over the limit of 1 MB")
                yield lines
        except UnicodeError:
            raise self.not_decoded() from None
        except OSError as error:
            raise CribbageError(f"cannot read {self.name}: {error.strerror}") from None

    def _chunks(self, lines: Iterator[str]) -> Iterator[Chunk]:
        reader = csv.reader(lines, delimiter=self.separator, strict=True)
        while True:
            rows, self._ends = [], [self._line - 1]
            try:
                for cells in islice(reader, min(CHUNK_ROWS, len(self._unread) or 1)):
                    rows.append(cells)
                    self._ends.append(reader.line_num)
            except csv.Error as error:
                problem = f"a quotation mark is out of place ({error})"
                raise self._fault(self._ends[-1] - self._ends[0], problem) from None
            if not rows:
                return
            before, ends = self._ends[0], self._ends
            texts, self._line = self._unread[: ends[-1] - before], ends[-1] + 1
            del self._unread[: len(texts)]
            if len(texts) > len(rows):  # Some cells have several lines.
                texts = ["".join(texts[a - before : b - before]) for a, b in pairwise(ends)]
            texts = list(map(str.rstrip, texts, repeat("\r\n")))
            chunk = Chunk([end + 1 for end in ends[:-1]], rows, texts)
            if not all(map(str.isascii, texts)) and UNDECODED.search("".join(texts)):
                self._note_undecoded(chunk)
            yield chunk

    def _note_undecoded(self, chunk: Chunk) -> None:
        for line, cells in zip(chunk.lines, chunk.cells, strict=True):
            for place, cell in enumerate(cells):
                if UNDECODED.search(cell):
                    self.flaw(line, place, f"it is not {self.encoding}: give the file's --encoding")

    def _fault(self, lines_on: int, problem: str) -> CribbageError:
        return CribbageError(f"{self.name}, line {self._line + lines_on}: {problem}")


def _telling_part(file: io.BufferedReader) -> bytes:
    """The first that is not ASCII, which all the encodings share. A pipe shows only its start."""
    if not file.seekable():
        return file.peek()
    start, parts = file.tell(), iter(lambda: file.read(SAMPLE), b"")
    part = next((part + file.read(SAMPLE) for part in parts if not part.isascii()), b"")
    file.seek(start)
    return part or file.peek()


def _separators(given: str | None) -> str:
    signs = {None: _SEPARATORS, "tab": "\t", "\\t": "\t"}.get(given, given or "")
    if given is not None and (len(signs) != 1 or signs in '"\r\n'):
        raise CribbageError(
            f"--separator must be one sign, such as ';', or tab, not {quote(given)}"
        )
    return signs
