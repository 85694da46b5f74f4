"""The parser, and the options that several commands share."""

import argparse
import re
from typing import Any, NoReturn, TypeAlias

from cribscore.errors import CribbageError, quote
from cribscore.game.rules import STANDARD_TARGET


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # Flags are promised for good, and a new one could make an abbreviation ambiguous.
        super().__init__(
            allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **settings
        )

    def error(self, message: str) -> NoReturn:
        raise CribbageError(f"{message} (see {self.prog} --help)")


Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


def add_command(commands: Commands, name: str, summary: str, example: str) -> Parser:
    return commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=f"example:\n  cribscore {name} {example}",
    )


def add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_seat(parser: Parser) -> None:
    seat = parser.add_mutually_exclusive_group(required=True)
    seat.add_argument("--dealer", action="store_true", help="the crib is yours")
    seat.add_argument("--pone", action="store_true", help="the crib is the opponent's")


def add_target(parser: Parser) -> None:
    parser.add_argument(
        "--target",
        type=int,
        default=STANDARD_TARGET,
        metavar="N",
        help=f"the score that wins (default: {STANDARD_TARGET})",
    )


def add_score(parser: Parser, purpose: str) -> None:
    parser.add_argument("--score", type=_read_score, metavar="MINE-THEIRS", help=purpose)
    add_target(parser)


def _read_score(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–—−:,/\s]|to)\s*(\d{1,4})\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(
            f"expected your score and then theirs, such as 94-86, not {quote(text)}"
        )
    return int(found[1]), int(found[2])
