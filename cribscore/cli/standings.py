"""`cribscore standings`."""

from argparse import Namespace
from pathlib import Path

from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.files import (
    claim_output,
    load_record,
    read_record,
    record_kind,
    refuse_input,
)
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, print_json
from cribscore.cli.sheets.opening import write_table
from cribscore.cli.sheets.results import add_results
from cribscore.club import Standing, Table
from cribscore.errors import CribbageError
from cribscore.game import Game, Rules
from cribscore.report import names_of, side_names
from cribscore.text import printable


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands, "standings", "rank the players of a club night or a league", "results.csv"
    )
    parser.add_argument("files", nargs="+", type=Path, help="sheets of results, or saved games")
    flags.add_scoring(parser, "what a win and a skunk are worth (default: acc)")
    parser.add_argument(
        "--target", type=int, metavar="N", help="the score that wins (default: 121)"
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="also write it as CSV or .xlsx")
    flags.add_force(parser)
    flags.add_json(parser)
    sheets.add_reading_flags(parser.add_argument)
    return parser


def run(options: Namespace) -> None:
    refuse_input(options.output, options.files, "--output")
    claim_output(options.output, "--output", "sheet", options.force)
    if len({path.resolve() for path in options.files}) < len(options.files):
        raise CribbageError("a file is given twice, so its games would count twice")
    table = Table()
    for path in options.files:
        if path.is_file() and record_kind(read_record(path)):
            _add_saved(table, path, options)
        else:
            add_results(table, str(path), flags.game_rules(options, match_scoring="acc"), options)
    if not (lines := table.standings()):
        raise CribbageError("there is no game to rank")
    if options.output:
        write_table(options.output, [Standing._fields, *lines])
    if options.json:
        print_json({"standings": [line._asdict() for line in lines]})
        return
    header = tuple(name.capitalize() for name in Standing._fields)
    rows = [
        tuple(
            map(str, (line.place, printable(line.name), *line[2:6], f"{line.spread:+}", *line[7:]))
        )
        for line in lines
    ]
    Screen().table([header, *rows], "><", cards=False)


def _add_saved(table: Table, path: Path, options: Namespace) -> None:
    record = load_record(path)
    own = record.rules
    try:
        if own.sides != 2:
            raise CribbageError(f"standings are for games of two sides, and it has {own.sides}")
        if options.target not in (None, own.target):
            raise CribbageError(f"it was played to {own.target}, so leave out --target")
        rules: Rules = flags.game_rules(
            options, match_scoring="acc", target=own.target, lowball=own.lowball
        )
        for game in (record,) if isinstance(record, Game) else record.games:
            if game.winner is None:
                raise CribbageError("nobody has won it yet")
            game.meta.setdefault("names", record.meta.get("names"))
            if not game.meta["names"]:
                raise CribbageError('it does not say who played: put that in its meta["names"]')
            table.add(rules, tuple(side_names(own, names_of(game))), game.scores, game.winner)
    except CribbageError as error:
        raise CribbageError(f"{path}: {error}") from None
