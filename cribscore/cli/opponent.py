"""`cribscore opponent`."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.files import load_record, read_record, record_kind, refuse_input, write_output
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, in_flags
from cribscore.cli.sheets.adding import opened_columns, say_which
from cribscore.cli.sheets.columns import PRONOUNS, BadCell, Columns, column_flag, key_of, row_fault
from cribscore.cli.sheets.deals import NOT_THROWN, DealtReader, as_arrays
from cribscore.discard import EXPERT, THROW_PLACES, Throws, fitted_to, require_fittable, seatings_of
from cribscore.errors import CribbageError, quote
from cribscore.game import STANDARD_RULES, Game
from cribscore.report import Throwing, names_of, opponent_words
from cribscore.scoring import SUITS
from cribscore.text import listed, name_key, printable

_COLUMNS = ("hand", "dealer", "throw", "player")
_SHEET_FLAGS = (
    "--dealer",
    "--pone",
    "--encoding",
    "--separator",
    "--sheet",
    *map(column_flag, _COLUMNS),
)
_FIRST_PERSON = ("my", "iam", "idealer")


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands, "opponent", "learn how someone throws", "bob.csv --output bob.json"
    )
    parser.add_argument(
        "files", nargs="+", type=Path, help="sheets of their hands and throws, or saved games"
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="save it, for --opponent")
    parser.add_argument(
        "--player", metavar="WHO", help="their name, or their seat number in saved games"
    )
    flags.add_force(parser)
    flags.add_seat(parser, "they dealt, in every row", "they did not deal, in any row")
    sheets.add_reading_flags(parser.add_argument, *_COLUMNS)
    return parser


def run(options: Namespace) -> None:
    is_game = {path: bool(record_kind(read_record(path))) for path in options.files}
    for flag in _SHEET_FLAGS if all(is_game.values()) else ():
        if getattr(options, flag[2:].replace("-", "_")):
            raise CribbageError(f"{flag} is for sheets, and these are saved games")
    refuse_input(options.output, options.files, "--output")
    deals: list[list[int]] = []
    for path, is_saved_game in is_game.items():
        deals += _in_games(path, options.player) if is_saved_game else _in_sheet(path, options)
    if not deals:
        raise CribbageError("there is no throw to learn from")
    ids, has_suit, made, own_crib = as_arrays(np.array(deals), STANDARD_RULES)
    throws, each = Throws(seatings_of(EXPERT), ids, own_crib, "total", has_suit), range(len(deals))
    best, totals = throws.best("total"), throws.values["total"]
    thrown, advised = (throws.cards_at(THROW_PLACES[at])[0] // SUITS for at in (made, best))
    is_best = (totals[best, each] - totals[made, each]).round(3) <= 0
    opponent = fitted_to(ids.T // SUITS, thrown, own_crib)
    if options.output:
        write_output(options.output, opponent.to_json(), "--output", "opponent", options.force)
    screen = Screen()
    for paragraph in opponent_words(opponent, Throwing(own_crib, is_best, thrown, advised)):
        screen.plain(paragraph)
        screen.say()
    screen.plain(
        f"Saved. To play against them, give --opponent {printable(str(options.output))}"
        if options.output
        else "To keep this for --opponent, give --output FILE."
    )


def _in_games(path: Path, player: str | None) -> Iterator[list[int]]:
    record = load_record(path)
    require_fittable(record.rules, f"{path}: ")
    for game in (record,) if isinstance(record, Game) else record.games:
        names = names_of(game)
        seats = [at for at, name in enumerate(names) if name_key(name) == name_key(player or "")]
        seats = seats or [at for at in range(len(names)) if str(at) == player]
        if len(seats) != 1:
            whom = listed([f"{quote(name)} ({seat})" for seat, name in enumerate(names)], "or")
            raise CribbageError(f"{path}: say whom to learn, with --player: {whom}")
        for deal in game.deals:
            dealt, thrown = deal.dealt[seats[0]], deal.discards[seats[0]]
            if thrown:
                suited = [True] * len(dealt)
                yield [
                    *(c.id for c in dealt),
                    *suited,
                    *(c.id for c in thrown),
                    deal.dealer in seats,
                ]


def _in_sheet(path: Path, options: Namespace) -> Iterator[list[int]]:
    with opened_columns(str(path), options, _COLUMNS) as (sheet, columns):
        say_which(columns)
        if not columns.says_what_was_thrown:
            raise CribbageError(f"{path} has no column for the throw: name it with --throw-column")
        if options.player is not None and not columns.places["player"]:
            raise CribbageError(f"--player needs a column of names in {path}: give --player-column")
        reader = DealtReader(columns, options, STANDARD_RULES)
        reader.require_seat()
        names: dict[str, str] = {}
        for line, cells in sheet.rows():
            name = " ".join(word for at in columns.places["player"] for word in cells[at].split())
            names.setdefault(name_key(name), name)
            if options.player is not None and name_key(name) != name_key(options.player):
                continue
            try:
                if reader.own_crib is None:
                    _require_clear_seat(columns, cells, options)
                deal = reader.read(cells, reader.seat(cells)[0])
                if NOT_THROWN in deal:
                    raise BadCell("the throw is missing")
            except BadCell as error:
                raise CribbageError(
                    f"{path}, line {line}, {in_flags(row_fault(cells, error))}"
                ) from None
            yield deal
    if len(names) > 1 if options.player is None else name_key(options.player) not in names:
        whom = listed([quote(name) for name in islice(names.values(), 10)], "or")
        raise CribbageError(f"{path}: say whom to learn, with --player: {whom}")


def _require_clear_seat(columns: Columns, cells: list[str], options: Namespace) -> None:
    """In notes on someone else, "me" and "my crib" may mean that player, or the writer."""
    (place,), hand = columns.places["dealer"], columns.header[columns.places["hand"][0]]
    heading, word = columns.header[place], cells[place].strip()
    if key_of(hand).startswith(_FIRST_PERSON):  # They took the notes themselves.
        return
    is_mine = key_of(heading).startswith(_FIRST_PERSON) and not options.dealer_column
    if is_mine or word.lower() in PRONOUNS:
        raise BadCell(
            f"column {quote(heading)}: it is not clear from whose side {quote(word)} is meant; "
            "head it 'seat', and write dealer or pone for the player whose hands these are"
        )
