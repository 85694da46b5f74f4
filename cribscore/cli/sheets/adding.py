"""Copies a sheet with columns added, a chunk of rows at a time."""

import codecs
import csv
import io
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import BinaryIO, Generic, NamedTuple, TypeVar

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from cribscore.cli.files import refuse_record, replacing
from cribscore.cli.output import complain
from cribscore.cli.sheets.columns import BadCell, Columns, headings_known
from cribscore.cli.sheets.reading import Row, Sheet, readable
from cribscore.errors import CribbageError

_CHUNK = 2000
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?%?|-")
T = TypeVar("T")


class Job(NamedTuple, Generic[T]):
    """What a command adds to each row."""

    headings: Sequence[str]
    read: Callable[[Row], T]  # Raises `BadCell`.
    answer: Callable[[list[T]], Sequence[Sequence[object]]]


def add_columns(
    options: Namespace, things: Sequence[str], plan: Callable[[Columns], Job[T]]
) -> None:
    with ExitStack() as stack:
        name = "the input" if options.csv == "-" else options.csv
        file = stack.enter_context(_opened(options.csv))
        sheet = Sheet(file, name, lambda cells: headings_known(cells, options, things))
        job = plan(Columns(sheet, options, things))
        write = stack.enter_context(_writer(options, sheet))
        show_progress = stack.enter_context(_progress(options))
        added = [*job.headings, *["error"] * options.skip_bad]
        taken = {readable(heading).strip().lower() for heading in sheet.header}
        for title in sheet.titles:
            write(title, ())
        write(sheet.header, [_unused(heading, taken) for heading in added])
        done = bad = 0
        while rows := list(islice(sheet.rows, _CHUNK)):
            bad += _add_to(rows, sheet, job, options.skip_bad, write)
            show_progress(done := done + len(rows))
    if bad:
        complain(f"{bad:,} bad row{'s' * (bad > 1)} skipped: see the column 'error'")


Write = Callable[[Sequence[str], Sequence[object]], None]


def _add_to(rows: list[Row], sheet: Sheet, job: Job[T], skip_bad: bool, write: Write) -> int:
    """Gives the number of bad rows."""
    width, sound, faults = len(sheet.header), {}, {}
    for row in rows:
        if not "".join(row.cells).strip():
            continue
        try:
            if "".join(row.cells[width:]).strip():
                raise BadCell(
                    f"column {width + 1}: it has no heading; a cell with {sheet.separator!r} in "
                    "it must be in quotation marks"
                )
            sound[row.line] = job.read(row)
        except BadCell as error:
            if not skip_bad:
                raise CribbageError(f"{sheet.name}, line {row.line}, {error}") from None
            faults[row.line] = str(error)
    answers = dict(zip(sound, job.answer(list(sound.values())) if sound else (), strict=True))
    for line, cells in rows:
        fitted = cells[:width] + [""] * (width - len(cells))
        if line in answers:
            write(fitted, [*answers[line], *[""] * skip_bad])
        elif line in faults:
            write(fitted, [*[""] * len(job.headings), faults[line], *map(_as_text, cells[width:])])
        else:
            write(cells, ())
    return len(faults)


def _unused(heading: str, taken: set[str]) -> str:
    while heading in taken:
        heading = f"cribscore_{heading}"
    return heading


def _as_text(cell: str) -> str:
    """A cell that a spreadsheet would run as a formula, with the apostrophe that makes it text."""
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(
        cell.strip()
    )
    return f"'{cell}" if is_formula else cell


@contextmanager
def _opened(name: str) -> Iterator[BinaryIO]:
    if name == "-":
        if sys.stdin is None:
            raise CribbageError("there is no standard input to read")
        yield getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())
        return
    try:
        file = open(name, "rb")  # noqa: SIM115  (The caller's own OSError must pass.)
    except OSError as error:
        raise CribbageError(f"cannot read {name}: {error.strerror}") from None
    with file:
        yield file


@contextmanager
def _writer(options: Namespace, sheet: Sheet) -> Iterator[Write]:
    """A file gets the sheet's own encoding and line ends, and the screen gets its own."""
    if options.output is None:
        to_screen = csv.writer(sys.stdout, delimiter=sheet.separator, lineterminator="\n")
        yield lambda own, added: to_screen.writerow([*map(_as_text, map(readable, own)), *added])
        return
    refuse_record(options.output, "--output")
    with replacing(options.output) as file:
        text = codecs.getwriter(sheet.encoding)(file, "surrogateescape")
        to_file = csv.writer(text, delimiter=sheet.separator, lineterminator=sheet.line_end)
        yield lambda own, added: to_file.writerow([*map(_as_text, own), *added])


@contextmanager
def _progress(options: Namespace) -> Iterator[Callable[[int], None]]:
    terminal = Console(stderr=True)
    is_hidden = not terminal.is_terminal or (options.output is None and sys.stdout.isatty())
    columns = SpinnerColumn(), TextColumn("{task.completed:,} rows"), TimeElapsedColumn()
    with Progress(
        *columns, console=terminal, transient=True, redirect_stdout=False, disable=is_hidden
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda rows: bar.update(task, completed=rows)
