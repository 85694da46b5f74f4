"""`cribscore opponent`."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.files import load_record, read_record, record_kind, write_output
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, in_flags
from cribscore.cli.sheets.adding import opened_sheet, say_which
from cribscore.cli.sheets.cells import BadCell
from cribscore.cli.sheets.dealt import NOT_THROWN, DealtReader
from cribscore.cli.sheets.headings import column_flag
from cribscore.discard import DEALT, FITTING, fitted_to
from cribscore.errors import CribbageError, quote
from cribscore.game import STANDARD_RULES, Game
from cribscore.report import names_of, opponent_words
from cribscore.scoring import SUITS
from cribscore.text import listed, printable

_COLUMNS = ("hand", "dealer", "throw")
_SHEET_FLAGS = ("--dealer", "--pone", "--encoding", "--separator", *map(column_flag, _COLUMNS))
# The ranks dealt and thrown, and whose crib it was.
_Deal = tuple[list[int], list[int], bool]


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands, "opponent", "learn how someone throws", "bob.csv --output bob.json"
    )
    parser.add_argument(
        "files", nargs="+", type=Path, help="sheets of their hands and throws, or saved games"
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="save it, for --opponent")
    parser.add_argument("--player", metavar="WHO", help="their name or seat number in saved games")
    flags.add_seat(parser)
    sheets.add_reading_flags(parser.add_argument, *_COLUMNS)
    return parser


def run(options: Namespace) -> None:
    is_game = {path: bool(record_kind(read_record(path))) for path in options.files}
    if options.player is not None and not any(is_game.values()):
        raise CribbageError("--player is for saved games: a sheet holds one player's hands")
    for flag in _SHEET_FLAGS if all(is_game.values()) else ():
        if getattr(options, flag[2:].replace("-", "_")):
            raise CribbageError(f"{flag} is for sheets, and these are saved games")
    if options.output and any(options.output.resolve() == path.resolve() for path in is_game):
        raise CribbageError(
            f"{options.output} is one of the files read: give --output another name"
        )
    deals: list[_Deal] = []
    for path, is_saved_game in is_game.items():
        deals += _in_games(path, options.player) if is_saved_game else _in_sheet(path, options)
    if not deals:
        raise CribbageError("there is no throw to learn from")
    hands, throws, own_crib = map(np.array, zip(*deals, strict=True))
    opponent = fitted_to(hands, throws, own_crib)
    if options.output:
        write_output(options.output, opponent.to_json().encode(), "--output")
    screen = Screen()
    for paragraph in opponent_words(opponent):
        screen.plain(paragraph)
        screen.say()
    screen.plain(
        f"Saved. To play against them, give --opponent {printable(str(options.output))}"
        if options.output
        else "To keep this for --opponent, give --output FILE."
    )


def _in_games(path: Path, player: str | None) -> Iterator[_Deal]:
    record = load_record(path)
    FITTING.require(record.rules, f"{path}: a fitted opponent")
    for game in (record,) if isinstance(record, Game) else record.games:
        names = names_of(game)
        seats = [at for at, name in enumerate(names) if name.lower() == (player or "").lower()]
        seats = seats or [at for at in range(len(names)) if str(at) == player]
        if len(seats) != 1:
            whom = listed([f"{quote(name)} ({seat})" for seat, name in enumerate(names)], "or")
            raise CribbageError(f"{path}: say whom to learn, with --player: {whom}")
        for deal in game.deals:
            dealt, thrown = deal.dealt[seats[0]], deal.discards[seats[0]]
            if thrown:
                yield (
                    [c.rank - 1 for c in dealt],
                    [c.rank - 1 for c in thrown],
                    deal.dealer in seats,
                )


def _in_sheet(path: Path, options: Namespace) -> Iterator[_Deal]:
    with opened_sheet(str(path), options, _COLUMNS) as (sheet, columns):
        say_which(columns)
        if not columns.places["throw"]:
            raise CribbageError(f"{path} has no column for the throw: name it with --throw-column")
        reader = DealtReader(columns, options, STANDARD_RULES)
        reader.require_seat()
        for line, cells in chain.from_iterable(sheet.chunks()):
            if "".join(cells).strip():
                cells += [""] * (len(columns.header) - len(cells))
                try:
                    *cards, first, second, own_crib = reader.read(cells, reader.seat(cells))
                    if first == NOT_THROWN:
                        raise BadCell("the throw is missing")
                except BadCell as error:
                    raise CribbageError(f"{path}, line {line}, {in_flags(error)}") from None
                ranks = [id // SUITS for id in (*cards[:DEALT], first, second)]
                yield ranks[:DEALT], ranks[DEALT:], bool(own_crib)
