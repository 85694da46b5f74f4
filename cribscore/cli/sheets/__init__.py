"""`--csv`: adds columns to a spreadsheet's rows. These are the flags that go with it."""

from argparse import BooleanOptionalAction, Namespace
from collections.abc import Callable
from pathlib import Path

from cribscore.cli.options import Parser, add_force
from cribscore.cli.sheets.headings import column_flag, purpose_of
from cribscore.errors import CribbageError

_FLAGS = (
    *("--output", "--skip-bad", "--decimal-comma", "--by"),
    *("--encoding", "--separator", "--sheet"),
)


def add_flags(parser: Parser, *columns: str) -> None:
    add_force(parser)
    add = parser.add_argument_group("for a file of hands").add_argument
    add(
        "--csv",
        metavar="FILE",
        help="add columns to this CSV or .xlsx file; give - to read standard input",
    )
    add("--output", type=Path, metavar="FILE", help="write here, as CSV or .xlsx")
    add("--skip-bad", action="store_true", help="mark bad rows, and go on")
    purpose = (
        "write 12,4 for 12.4 (default: as the file's numbers do, or else if it has semicolons)"
    )
    add("--decimal-comma", action=BooleanOptionalAction, help=purpose)
    if "throw" in columns:
        add("--by", metavar="HEADING", help="sum up the throws for each name in this column")
    add_reading_flags(add, *columns)


def add_reading_flags(
    add: Callable[..., object], *columns: str, tabs: str = "the tab to read, in a workbook"
) -> None:
    add("--sheet", action="append", metavar="NAME", help=tabs)
    add("--encoding", metavar="NAME", help="the file's encoding, such as utf-8 or cp1250")
    add("--separator", metavar="SIGN", help="the character between its cells, such as ';' or tab")
    for column in columns:
        several = "; repeat it for cards in several cells" if column in ("hand", "throw") else ""
        purpose = f"the column for {purpose_of(column)}{several}"
        add(column_flag(column), action="append", metavar="HEADING", help=purpose)


def is_asked_for(options: Namespace, *single_hand_flags: str) -> bool:
    """Whether there is a file to read. Flags that would be ignored are refused."""
    given = [f"--{name.replace('_', '-')}" for name, value in vars(options).items() if value]
    for flag in given + ["--decimal-comma"] * (options.decimal_comma is False):
        if options.csv is None and (flag in _FLAGS or flag.endswith("-column")):
            raise CribbageError(f"{flag} goes with --csv")
        if options.csv is not None and flag in (*single_hand_flags, "--cards"):
            raise CribbageError(f"{'cards' if flag == '--cards' else flag} cannot go with --csv")
    if options.csv is None and not options.cards:
        raise CribbageError("give the cards, or a file of them with --csv")
    return options.csv is not None
