"""Opens a sheet of either kind, and copies it with columns added."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from itertools import chain, compress, islice
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from rich.console import Console

from cribscore.cli.files import claim_output, replacing
from cribscore.cli.output import complain, in_flags
from cribscore.cli.sheets.added import ERROR, Added, earlier_columns, unused_heading
from cribscore.cli.sheets.columns import BadCell, Columns, row_fault
from cribscore.cli.sheets.headings import account, headings_in
from cribscore.cli.sheets.opening import opened_sheet, writer_for
from cribscore.cli.sheets.reading import CHUNK_ROWS, Chunk, Sheet, TextSheet, is_blank, padded
from cribscore.cli.sheets.writing import Column, Numbers, Style, wants_decimal_comma
from cribscore.data import Array
from cribscore.errors import CribbageError, quote
from cribscore.text import counted, listed

# A call of the library has a fixed cost, which is as much as that of a thousand rows.
_CHUNKS_TOGETHER = 4


class Reader(Protocol):
    """Reads rows into a table of numbers."""

    def read_plain(self, rows: list[list[str]]) -> tuple[Array, Array]:
        """The table, and which of its rows are right. Those were plainly written."""

    def read(self, cells: list[str]) -> list[int]:
        """Any other row. It raises `BadCell`."""


class Job(NamedTuple):
    """What a command adds."""

    headings: Sequence[str]
    reader: Reader
    # From the table and the cells of its rows: the new columns, and the library's `"error"`.
    answer: Callable[[Array, Iterable[list[str]]], tuple[list[Column], Array]]
    notes: Callable[[], list[str]]  # For standard error, at the end.
    step: int = CHUNK_ROWS  # How many rows to answer before any progress is shown.
    skipping: Callable[[list[str]], None] = lambda _: None  # It is told of each bad row.


def add_columns(
    options: Namespace, things: Sequence[str], added: Added, plan: Callable[[Columns], Job]
) -> None:
    in_place = _is_the_input(options.output, options.csv)
    if options.output and not in_place:
        claim_output(options.output, "--output", "sheet", options.force)
    # The output is entered first and left last, since Windows cannot replace a file that is open.
    with ExitStack() as stack:
        output = (
            stack.enter_context(replacing(options.output)) if options.output else sys.stdout.buffer
        )
        sheet, columns = stack.enter_context(opened_columns(options.csv, options, things))
        if in_place and not isinstance(sheet, TextSheet):
            raise CribbageError(
                f"writing over {sheet.name} would lose its other tabs, formulas and charts: "
                "give --output another name"
            )
        header, earlier = columns.header, earlier_columns(columns.header, added)
        try:
            job = plan(columns)
        finally:
            say_which(columns, earlier.values())
        # An earlier run's column is emptied if this run has nothing for it.
        names = list(dict.fromkeys([*job.headings, *[ERROR] * options.skip_bad, *earlier]))
        headings = {
            n: header[earlier[n]] if n in earlier else unused_heading(n, header) for n in names
        }
        if emptied := [quote(headings[n]) for n in earlier if n not in (*job.headings, ERROR)]:
            complain(f"emptying {listed(emptied)}, since this run has no such figures")
        afresh = {names.index(name): place for name, place in earlier.items()}
        sheet.use(columns.used)
        comma = options.decimal_comma
        comma = wants_decimal_comma(sheet, columns.used) if comma is None else comma
        style = Style(comma, columns.used, in_place, afresh=afresh)
        writer = stack.enter_context(closing(writer_for(options.output, sheet, output, style)))
        for row, cells in enumerate(sheet.top.cells):
            is_header = row == len(sheet.top.cells) - 1
            new = [[heading] for heading in headings.values() if is_header]
            writer.write(sheet.top.part(row, row + 1), new, len(cells))
        bad = 0
        for chunk in stack.enter_context(closing(_with_progress(sheet, job, output.isatty()))):
            answers, faults = _answers(chunk, sheet, columns, job, options.skip_bad)
            found = dict(zip(job.headings, answers, strict=True)) | {ERROR: faults}
            writer.write(chunk, [found.get(n, [""] * len(faults)) for n in names], len(header))
            bad += len(faults) - faults.count("")
        writer.finish()
    for note in job.notes():
        complain(note)
    if bad:
        complain(f"{counted(bad, 'bad row')} skipped: see the column {headings[ERROR]!r}")


def _with_progress(sheet: Sheet, job: Job, is_seen: bool) -> Generator[Chunk, None, None]:
    """The rows, a step at a time. A terminal shows how many are done, unless they go there too."""
    terminal, done = Console(stderr=True), 0
    is_shown = terminal.is_terminal and not is_seen
    with terminal.status("Reading") if is_shown else nullcontext() as progress:
        while several := list(islice(sheet.chunks, _CHUNKS_TOGETHER)):
            chunk = Chunk._make(list(chain(*parts)) for parts in zip(*several, strict=True))
            for start in range(0, len(chunk.cells), job.step):
                yield (part := chunk.part(start, start + job.step))
                done += len(part.cells)
                if progress:
                    progress.update(f"{counted(done, 'row')} done")


@contextmanager
def opened_columns(
    path: str, options: Namespace, things: Sequence[str]
) -> Iterator[tuple[Sheet, Columns]]:
    with opened_sheet(path, options, lambda cells: headings_in(cells, options, things)) as sheet:
        yield sheet, Columns(sheet, options, things)


def say_which(columns: Columns, earlier: Collection[int] = ()) -> None:
    header = ["" if at in earlier else heading for at, heading in enumerate(columns.header)]
    for line in account(header, columns.places, columns.left_alone, columns.telling_columns()):
        complain(line)
    if earlier:
        first, last = (quote(columns.header[at]) for at in (min(earlier), max(earlier)))
        complain(f"writing afresh the columns of an earlier run, from {first} to {last}")


def read_chunk(
    chunk: Chunk, sheet: Sheet, reader: Reader, skip_bad: bool
) -> tuple[list[list[str]], Array, Array, dict[int, BadCell]]:
    """The rows' cells, their table, which are in it, and the faults: all, or just the first."""
    rows, width = chunk.cells, len(sheet.top.cells[-1])
    faults, is_ragged = {}, set(map(len, rows)) != {width}
    if is_ragged:
        rows = [padded(cells, width) for cells in rows]
    table, is_read = reader.read_plain(rows)
    if is_ragged:
        is_read &= [is_blank(cells[width:]) for cells in rows]
    if sheet.faults:
        is_read &= [line not in sheet.faults for line in chunk.lines]
    for row in np.flatnonzero(~is_read).tolist():
        cells = rows[row]
        try:
            if chunk.lines[row] in sheet.faults:
                raise BadCell(sheet.faults[chunk.lines[row]])
            if not is_blank(cells[width:]):
                remedy = f"a cell with {sheet.separator!r} in it must be in quotation marks"
                raise BadCell(f"column {width + 1}: it has no heading; {remedy}")
            if not is_blank(cells):
                table[row], is_read[row] = reader.read(cells), True
        except BadCell as error:
            faults[row] = row_fault(cells, error)
            if not skip_bad:
                break
    return rows, table, is_read, faults


def _answers(
    chunk: Chunk, sheet: Sheet, columns: Columns, job: Job, skip_bad: bool
) -> tuple[list[Column], list[str]]:
    """The new columns, and what is wrong with each row."""
    rows, table, is_read, faults = read_chunk(chunk, sheet, job.reader, skip_bad)
    answers, errors = job.answer(table[is_read], compress(rows, is_read))
    for row, error in zip(np.flatnonzero(is_read)[errors != ""], errors[errors != ""], strict=True):
        faults[row] = columns.fault_for(error)
    causes = [""] * len(rows)
    for row in sorted(faults):
        fault = in_flags(faults[row])
        if not skip_bad:
            raise CribbageError(f"{sheet.name}, line {chunk.lines[row]}, {fault}")
        job.skipping(rows[row])
        causes[row] = fault.encode(sheet.encoding, "replace").decode(sheet.encoding)
    return answers if is_read.all() else [_spread(part, is_read) for part in answers], causes


def _spread(column: Column, is_read: Array) -> Column:
    """With an empty cell for each row that was not read."""
    if isinstance(column, Numbers):
        values = np.full(len(is_read), np.nan)
        values[is_read] = column.values
        return column._replace(values=values)
    texts = iter(column)
    return [next(texts) if has_one else "" for has_one in is_read]


def _is_the_input(output: Path | None, name: str) -> bool:
    with suppress(OSError):
        if output and (name != "-" or sys.stdin):
            return os.path.samestat(
                output.stat(), os.stat(sys.stdin.fileno() if name == "-" else name)
            )
    return False
