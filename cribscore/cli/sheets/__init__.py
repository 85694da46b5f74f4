"""`--csv`: adds columns to a spreadsheet's rows. These are the flags that go with it."""

from argparse import Namespace
from pathlib import Path

from cribscore.cli.options import Parser
from cribscore.errors import CribbageError


def add_flags(parser: Parser, *columns: str) -> None:
    group = parser.add_argument_group("for a file of hands")
    group.add_argument(
        "--csv", metavar="FILE", help="add columns to this file; - is standard input"
    )
    group.add_argument(
        "--output", type=Path, metavar="FILE", help="write here, and not to the screen"
    )
    group.add_argument("--skip-bad", action="store_true", help="mark bad rows, and go on")
    for column in columns:
        group.add_argument(
            f"--{column}-column",
            action="append",
            metavar="HEADING",
            help=f"where the {column} is"
            + "; repeat it for several cells" * (column in ("hand", "throw")),
        )


def is_asked_for(options: Namespace, *single_hand_flags: str) -> bool:
    """Whether there is a file to read. Flags that would be ignored are refused."""
    given = [f"--{name.replace('_', '-')}" for name, value in vars(options).items() if value]
    if options.csv is None:
        for flag in given:
            if flag in ("--output", "--skip-bad") or flag.endswith("-column"):
                raise CribbageError(f"{flag} goes with --csv")
        if not options.cards:
            raise CribbageError("give the cards, or a file of them with --csv")
        return False
    for flag in given:
        if flag in (*single_hand_flags, "--cards"):
            raise CribbageError(f"{'cards' if flag == '--cards' else flag} cannot go with --csv")
    return True
