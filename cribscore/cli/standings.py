"""`cribscore standings`."""

import hashlib
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from cribscore.arguments import whole_number
from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.files import claim_output, load_record, read_record, record_kind, refuse_input
from cribscore.cli.near_names import near_pairs
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, complain, print_json
from cribscore.cli.sheets.layouts import FLAGGED, flag_for, flagged_in
from cribscore.cli.sheets.opening import write_table
from cribscore.cli.sheets.results import Results
from cribscore.club import BYE, Result, Standing, Table
from cribscore.errors import CribbageError, quote
from cribscore.game import Game, Rules, skunk_level
from cribscore.report import names_of, side_names
from cribscore.text import counted, printable

_MOST_NEAR_NAMES = 20


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands, "standings", "rank the players of a club night or a league", "night.xlsx --bye 2"
    )
    parser.add_argument("files", nargs="+", type=Path, help="sheets of results, or saved games")
    flags.add_scoring(parser, "what a win and a skunk are worth (default: acc)")
    parser.add_argument(
        "--target", type=int, metavar="N", help="the score that wins (default: 121)"
    )
    purpose = "the game points for each round that a player sits out (default: 0)"
    parser.add_argument("--bye", type=int, metavar="POINTS", help=purpose)
    purpose = "also write the table, as .csv or .xlsx"
    parser.add_argument("--output", type=Path, metavar="FILE", help=purpose)
    flags.add_force(parser)
    flags.add_json(parser)
    sheets.add_reading_flags(parser.add_argument, tabs="a workbook's tab; repeat it for several")
    columns = parser.add_argument_group(
        "for other headings", "Name your own columns with these, if a sheet's layout is refused."
    )
    for heading in FLAGGED:
        purpose = f"your column for '{heading}'"
        columns.add_argument(flag_for(heading), action="append", metavar="HEADING", help=purpose)
    return parser


def run(options: Namespace) -> None:
    refuse_input(options.output, options.files, "--output")
    _refuse_copies(options.files)
    bye_points = whole_number("--bye", options.bye or 0, 0, 999)
    claim_output(options.output, "--output", "sheet", options.force)
    saved = [path for path in options.files if path.is_file() and record_kind(read_record(path))]
    table = Table()
    results = Results(table, options)
    for path in options.files:
        if path in saved:
            results.counts["game"] += _add_saved(table, path, options)
        else:
            results.add_file(str(path))
    if len(saved) == len(options.files):
        _refuse_flags_for_sheets(options)
    results.finish()
    for player in results.byes_due():
        table.pay(player, bye_points)
    if not (lines := table.standings()):
        raise CribbageError("there is no game to rank")
    for note in (*results.summary(), *_on_byes(results, options), *_on_names(table)):
        complain(note)
    if options.output:
        write_table(options.output, [Standing._fields, *lines])
    if options.json:
        print_json({"standings": [line._asdict() for line in lines]})
    else:
        header = tuple(name.capitalize() for name in Standing._fields)
        Screen().table([header, *map(_in_words, lines)], "><", cards=False)


def _refuse_copies(paths: Sequence[Path]) -> None:
    seen: dict[object, Path] = {}
    for path in paths:
        content: object = path.resolve()
        with suppress(OSError):
            if len(paths) > 1 and path.is_file():
                with path.open("rb") as file:
                    content = hashlib.file_digest(file, "sha256").digest()
        if content in seen:
            raise CribbageError(
                f"{path} is the same as {seen[content]}, so its games would count twice"
            )
        seen[content] = path


def _in_words(line: Standing) -> list[str]:
    shown = line._asdict() | {"name": printable(line.name), "spread": f"{line.spread:+}"}
    return list(map(str, shown.values()))


def _refuse_flags_for_sheets(options: Namespace) -> None:
    names = ("bye", "sheet", "encoding", "separator")
    given = [f"--{name}" for name in names if getattr(options, name) is not None]
    for flag in (*given, *map(flag_for, flagged_in(options))):
        raise CribbageError(f"{flag} is for sheets, and these are saved games")


def _on_byes(results: Results, options: Namespace) -> Iterator[str]:
    byes, paid = results.counts["bye"], len(results.byes_due())
    if options.bye is None and byes:
        yield "a bye earns nothing: to pay for one, give --bye POINTS"
    elif options.bye is not None:
        rest = f"; {byes - paid:,} more will be paid as their rounds begin" if byes > paid else ""
        yield f"paid {counted(options.bye, 'point')} each for {counted(paid, 'bye')}{rest}"


def _on_names(table: Table) -> Iterator[str]:
    """Two who have played each other are certainly two."""
    near = (pair for pair in near_pairs(table.names) if not table.have_met(*pair))
    for pair in islice(near, _MOST_NEAR_NAMES):
        first, second = (quote(table.names[key]) for key in pair)
        yield f"{first} and {second} count as two players: if they are one, spell the name one way"
    for name in islice((name for name in table.names.values() if "?" in name), 1):
        yield f"if {quote(name)} lost a letter in saving, save the sheet as CSV UTF-8 or as .xlsx"


def _add_saved(table: Table, path: Path, options: Namespace) -> int:
    """How many games it has."""
    record = load_record(path)
    own, games = record.rules, (record,) if isinstance(record, Game) else record.games
    try:
        if own.sides != 2:
            raise CribbageError(f"standings are for games of two sides, and it has {own.sides}")
        if options.target not in (None, own.target):
            raise CribbageError(f"it was played to {own.target}, so leave out --target")
        rules = own.replace(match_scoring=options.scoring or "acc")
        if options.skunk_lines or not options.scoring:
            rules = rules.replace(skunk_lines=options.skunk_lines or own.skunk_lines)
        for game in games:
            result = _result_of(game, rules)
            game.meta.setdefault("names", record.meta.get("names"))
            if not game.meta["names"]:
                raise CribbageError('it does not say who played: put that in its meta["names"]')
            first, second = map(table.enter, side_names(own, names_of(game)))
            if BYE in (first, second):
                raise CribbageError("'Bye' stands for a round sat out: add an initial to the name")
            table.add(first, second, result)
    except CribbageError as error:
        raise CribbageError(f"{path}: {error}") from None
    return len(games)


def _result_of(game: Game, rules: Rules) -> Result:
    if game.winner is None or game.skunk_level is None:
        raise CribbageError("nobody has won it yet")
    level = game.skunk_level
    if rules.skunk_lines != game.rules.skunk_lines:
        level = skunk_level(rules, game.scores, game.winner)
    return Result.at_level(rules, game.scores, game.winner, level)
