"""Copies a sheet with columns added."""

import codecs
import csv
import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from rich.console import Console

from cribscore.cli.files import replacing, require_replaceable
from cribscore.cli.output import complain, in_flags
from cribscore.cli.sheets.columns import BadCell, Columns, account, headings_in
from cribscore.cli.sheets.reading import BYTE_ORDER_MARK, Row, Sheet
from cribscore.errors import CribbageError
from cribscore.text import counted

# What starts a formula, unless it is an amount such as -$5.00 or -1 234,50 kr.
_FORMULA = re.compile(
    r"\s*(?:[=@]|[-+](?![\s$£€¥₹]*[\d\s.,'’]*(?:[eE][-+]?\d+)?[\s%$£€¥₹]*( [^\W\d]{1,3}\.?)?$))"
)
_MAY_BE_A_FORMULA = re.compile(r"\0\s*[-+=@]")
T = TypeVar("T")


class Job(NamedTuple, Generic[T]):
    """What a command adds to each row."""

    headings: Sequence[str]
    read: Callable[[list[str]], T]  # Raises `BadCell`.
    answer: Callable[[list[T]], Sequence[Sequence[str]]]
    notes: Callable[[Sheet], list[str]]  # For standard error, at the end.


def add_columns(
    options: Namespace, things: Sequence[str], plan: Callable[[Columns], Job[T]], own_headings: str
) -> None:
    """`own_headings` is a pattern by which the command's earlier output is known."""
    bad = done = 0
    in_place = _is_the_input(options.output, options.csv)
    if options.output and not in_place:
        require_replaceable(options.output, "--output", own_headings, options.force)
    # The only copy of the user's cells is left exactly as it was.
    as_text = list if in_place else _as_text
    # The output is entered first and left last, since Windows cannot replace a file that is open.
    with ExitStack() as stack:
        output = (
            stack.enter_context(replacing(options.output)) if options.output else sys.stdout.buffer
        )
        sheet, columns = stack.enter_context(opened_sheet(options.csv, options, things))
        try:
            job = plan(columns)
        finally:
            say_which(columns)
        write = _writer(sheet, output)
        taken = {heading.lower() for heading in columns.header}
        headings = [*job.headings, "error"] if options.skip_bad else job.headings
        added = [_unused(heading, taken) for heading in headings]
        write([*(as_text(cells) for _, cells in sheet.titles), as_text(sheet.header[1]) + added])
        terminal = Console(stderr=True, quiet=output.isatty())
        progress = stack.enter_context(terminal.status("")) if options.output else None
        for rows in sheet.chunks():
            bad += _add_to(rows, sheet, job, options.skip_bad, as_text)
            write([cells for _, cells in rows])
            done += len(rows)
            if progress:
                progress.update(counted(done, "row"))
    for note in job.notes(sheet):
        complain(note)
    if bad:
        complain(f"{counted(bad, 'bad row')} skipped: see the column {added[-1]!r}")


@contextmanager
def opened_sheet(
    path: str, options: Namespace, things: Sequence[str]
) -> Iterator[tuple[Sheet, Columns]]:
    with _opened(path) as file:
        name = "the input" if path == "-" else path
        sheet = Sheet(file, name, options, lambda cells: headings_in(cells, options, things))
        yield sheet, Columns(sheet, options, things)


def say_which(columns: Columns) -> None:
    for line in account(columns.header, columns.places, columns.left_alone):
        complain(line)


def _add_to(
    rows: list[Row],
    sheet: Sheet,
    job: Job[T],
    skip_bad: bool,
    as_text: Callable[[list[str]], list[str]],
) -> int:
    """Extends each row's cells in place, and gives the number of bad rows."""
    width, bad = len(sheet.header[1]), 0
    has_signs = _MAY_BE_A_FORMULA.search("\0" + "\0".join(["\0".join(row) for _, row in rows]))
    sound, read = [], []
    for line, cells in rows:
        if not "".join(cells).strip():
            continue
        beyond: list[str] = []
        if len(cells) != width:
            beyond = cells[width:]
            cells[:] = cells[:width] + [""] * (width - len(cells))
        try:
            if beyond and "".join(beyond).strip():
                remedy = f"a cell with {sheet.separator!r} in it must be in quotation marks"
                raise BadCell(f"column {width + 1}: it has no heading; {remedy}")
            read.append(job.read(cells))
            sound.append(cells)
        except BadCell as error:
            if not skip_bad:
                raise CribbageError(f"{sheet.name}, line {line}, {in_flags(error)}") from None
            fault = in_flags(error).encode(sheet.encoding, "replace").decode(sheet.encoding)
            cells += [*[""] * len(job.headings), fault, *as_text(beyond)]
            bad += 1
        if has_signs:
            cells[:width] = as_text(cells[:width])
    for cells, answer in zip(sound, job.answer(read) if read else (), strict=True):
        cells += answer
        if skip_bad:
            cells.append("")
    return bad


def _is_the_input(output: Path | None, name: str) -> bool:
    with suppress(OSError):
        if output and (name != "-" or sys.stdin):
            return os.path.samestat(
                output.stat(), os.stat(sys.stdin.fileno() if name == "-" else name)
            )
    return False


def _unused(heading: str, taken: set[str]) -> str:
    return _unused(f"cribscore_{heading}", taken) if heading in taken else heading


def _as_text(cells: list[str]) -> list[str]:
    """With an apostrophe before each cell that a spreadsheet would run as a formula."""
    return [f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells]


def _opened(name: str) -> Any:
    if name == "-" and sys.stdin is None:
        raise CribbageError("there is no standard input to read")
    try:
        return sys.stdin.buffer if name == "-" else open(name, "rb")
    except OSError as error:
        raise CribbageError(f"cannot read {name}: {error.strerror}") from None


def _writer(sheet: Sheet, output: Any) -> Callable[[list[list[str]]], None]:
    """Writes rows in the sheet's own encoding, unless they are for a person to read."""
    if output.isatty():
        encode = codecs.getincrementalencoder(sys.stdout.encoding)("replace").encode
    else:
        encode = codecs.getincrementalencoder(sheet.encoding)("surrogateescape").encode
        output.write(encode(BYTE_ORDER_MARK if sheet.has_mark else ""))

    def write(rows: list[list[str]]) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=sheet.separator, lineterminator=sheet.line_end).writerows(rows)
        try:
            output.write(encode(text.getvalue()))
        except UnicodeError:
            raise CribbageError(
                f"{sheet.name} is not {sheet.encoding}: give its --encoding"
            ) from None

    return write
