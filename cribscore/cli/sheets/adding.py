"""Opens a sheet of either kind, and copies it with columns added."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.console import Console

from cribscore.cli.files import claim_output, replacing
from cribscore.cli.output import complain, in_flags
from cribscore.cli.sheets.columns import BadCell, Columns, account, headings_in, row_fault
from cribscore.cli.sheets.opening import opened_sheet, writer_for
from cribscore.cli.sheets.reading import Chunk, Sheet, TextSheet, is_blank, padded
from cribscore.cli.sheets.writing import Column, Numbers, Style, wants_decimal_comma
from cribscore.data import Array
from cribscore.errors import CribbageError
from cribscore.text import counted


class Job(NamedTuple):
    """What a command adds. Rows are read into a table of numbers, which is answered at once."""

    headings: Sequence[str]
    # The table, and which of its rows are right. Those were plainly written.
    read_plain: Callable[[list[list[str]]], tuple[Array, Array]]
    read: Callable[[list[str]], list[int]]  # Any other row. It raises `BadCell`.
    answer: Callable[[Array], list[Column]]
    notes: Callable[[], list[str]]  # For standard error, at the end.


def add_columns(options: Namespace, things: Sequence[str], plan: Callable[[Columns], Job]) -> None:
    bad = done = 0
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
        try:
            job = plan(columns)
        finally:
            say_which(columns)
        used, comma = (
            {at for places in columns.places.values() for at in places},
            options.decimal_comma,
        )
        sheet.use(used)
        style = Style(wants_decimal_comma(sheet, used) if comma is None else comma, used, in_place)
        writer = stack.enter_context(closing(writer_for(options.output, sheet, output, style)))
        taken, width = {heading.lower() for heading in columns.header}, len(columns.header)
        added = [_unused(name, taken) for name in [*job.headings, *["error"] * options.skip_bad]]
        for row, cells in enumerate(sheet.top.cells):
            is_header = row == len(sheet.top.cells) - 1
            top = sheet.top.part(row, row + 1)
            writer.write(top, [[name] for name in added if is_header], len(cells))
        terminal = Console(stderr=True, quiet=output.isatty())
        progress = stack.enter_context(terminal.status("")) if terminal.is_terminal else None
        for chunk in filter(lambda chunk: chunk.cells, sheet.chunks):
            answers, faults = _answers(chunk, sheet, job, options.skip_bad)
            writer.write(chunk, [*answers, faults] if options.skip_bad else answers, width)
            bad, done = bad + len(faults) - faults.count(""), done + len(faults)
            if progress:
                progress.update(counted(done, "row"))
        writer.finish()
    for note in job.notes():
        complain(note)
    if bad:
        complain(f"{counted(bad, 'bad row')} skipped: see the column {added[-1]!r}")


@contextmanager
def opened_columns(
    path: str, options: Namespace, things: Sequence[str]
) -> Iterator[tuple[Sheet, Columns]]:
    with opened_sheet(path, options, lambda cells: headings_in(cells, options, things)) as sheet:
        yield sheet, Columns(sheet, options, things)


def say_which(columns: Columns) -> None:
    for line in account(columns.header, columns.places, columns.left_alone):
        complain(line)


def _answers(
    chunk: Chunk, sheet: Sheet, job: Job, skip_bad: bool
) -> tuple[list[Column], list[str]]:
    """The new columns, and what is wrong with each row."""
    rows, width = chunk.cells, len(sheet.top.cells[-1])
    faults, is_ragged = [""] * len(rows), set(map(len, rows)) != {width}
    if is_ragged:
        rows = [padded(cells, width) for cells in rows]
    table, is_read = job.read_plain(rows)
    if is_ragged:
        is_read &= [is_blank(cells[width:]) for cells in rows]
    if sheet.faults:
        is_read &= [line not in sheet.faults for line in chunk.lines]
    for row in np.flatnonzero(~is_read).tolist():
        cells = rows[row]
        try:
            if chunk.lines[row] in sheet.faults:
                raise BadCell(sheet.faults[chunk.lines[row]])
            if is_blank(cells):
                continue
            if not is_blank(cells[width:]):
                remedy = f"a cell with {sheet.separator!r} in it must be in quotation marks"
                raise BadCell(f"column {width + 1}: it has no heading; {remedy}")
            table[row], is_read[row] = job.read(cells), True
        except BadCell as error:
            fault = in_flags(row_fault(cells, error))
            if not skip_bad:
                raise CribbageError(f"{sheet.name}, line {chunk.lines[row]}, {fault}") from None
            faults[row] = fault.encode(sheet.encoding, "replace").decode(sheet.encoding)
    if not is_read.any():
        return [[""] * len(rows)] * len(job.headings), faults
    answers = job.answer(table[is_read])
    return answers if is_read.all() else [_spread(part, is_read) for part in answers], faults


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


def _unused(heading: str, taken: set[str]) -> str:
    return _unused(f"cribscore_{heading}", taken) if heading in taken else heading
