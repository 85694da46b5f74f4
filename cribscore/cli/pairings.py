"""`cribscore pairings`."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from cribscore.cli.files import claim_output
from cribscore.cli.options import Commands, Parser, add_command, add_force, add_json
from cribscore.cli.output import Screen, complain, print_json
from cribscore.cli.sheets.opening import write_table
from cribscore.club import BYE, Table, round_robin
from cribscore.errors import CribbageError, quote
from cribscore.text import printable

_HEADINGS = ("round", "table", "player 1", "score 1", "player 2", "score 2")
_ONE_EACH = 'put spaces alone between the names, and quote one that has a space, as in Ann "Ed Lee"'


def add(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "pairings",
        "say who plays whom in each round",
        'Ann Bob Cy Di "Ed Lee" --output night.xlsx',
    )
    parser.add_argument("names", nargs="+", help="the players; quote a name that has a space")
    purpose = "how many rounds (default: enough for all to meet)"
    parser.add_argument("--rounds", type=int, metavar="N", help=purpose)
    purpose = "also write the draw as .csv or .xlsx, to fill in for cribscore standings"
    parser.add_argument("--output", type=Path, metavar="FILE", help=purpose)
    add_force(parser)
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    _require_one_each(options.names)
    rounds = round_robin(options.names, options.rounds)
    if options.output:
        claim_output(options.output, "--output", "sheet", options.force)
        write_table(options.output, [_HEADINGS, *_rows(rounds)])
        complain(f"wrote {options.output}: fill in its scores, and give it to cribscore standings")
    if options.json:
        print_json({"rounds": rounds})
        return
    screen = Screen()
    for number, pairs in enumerate(rounds, 1):
        if number > 1:
            screen.say()
        screen.print(f"Round {number}", style="bold")
        for first, second in pairs:
            screen.print(printable(f"{first} v {second}" if second else f"{first} sits out"))


def _require_one_each(names: Sequence[str]) -> None:
    """Refuses a list that was typed as a sentence, which the shell has cut at every space."""
    if len(names) == 1:
        raise CribbageError(f"{quote(names[0])} is one name, and a draw needs two: {_ONE_EACH}")
    numbers = [name for name in names if name.isdecimal()]
    if len(numbers) == 1:
        raise CribbageError(f"{numbers[0]} is no name: for that many rounds, give --rounds")
    for name in names:
        word = name.strip().casefold()
        if word in ("and", "&", "+", "/") or word != word.strip(",;") or word.count(",") > 2:
            raise CribbageError(f"{quote(name)} is not one name: {_ONE_EACH}")
        if any("\ud800" <= sign <= "\udfff" for sign in name):
            raise CribbageError(f"{quote(name)} is not in this terminal's encoding")
        if Table().enter(name) == BYE:
            raise CribbageError(
                f"{quote(name)} stands for a round sat out: leave it out, or add an initial to it"
            )


def _rows(
    rounds: Sequence[Sequence[tuple[str, str | None]]],
) -> Iterator[tuple[str | int | None, ...]]:
    for number, pairs in enumerate(rounds, 1):
        for table, (first, second) in enumerate(pairs, 1):
            yield number, table if second else None, first, None, second or BYE, None
