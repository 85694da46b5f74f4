"""`cribscore opponent`."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from cribscore.batch import best_discards
from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.files import load_record, read_record, record_kind, refuse_input, write_output
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, complain, in_flags
from cribscore.cli.sheets.adding import opened_columns, read_chunk, say_which
from cribscore.cli.sheets.columns import BadCell, Columns
from cribscore.cli.sheets.deals import DealtReader, deals_in
from cribscore.cli.sheets.headings import column_flag, key_of
from cribscore.cli.sheets.reading import Chunk, is_blank, padded
from cribscore.cli.sheets.summary import is_best
from cribscore.cli.sheets.yes_or_no import PRONOUNS, word_in
from cribscore.columns import MISSING, plain_numbers, ranks_in
from cribscore.data import Ints
from cribscore.discard import THROWN, Opponent, require_fittable
from cribscore.errors import CribbageError, quote
from cribscore.game import STANDARD_RULES, Game
from cribscore.report import Throwing, names_of, opponent_words
from cribscore.text import counted, listed, name_key, printable

_COLUMNS = ("hand", "dealer", "throw", "player")
_SHEET_FLAGS = (
    "--dealer",
    "--pone",
    "--encoding",
    "--separator",
    "--sheet",
    "--skip-bad",
    *map(column_flag, _COLUMNS),
)
# Headings that speak from one player's side.
_FIRST_PERSON, _THIRD_PERSON = ("my", "iam", "idealer"), ("their", "opp")
_MOST_NAMED = 10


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
    parser.add_argument("--skip-bad", action="store_true", help="leave out bad rows, and go on")
    flags.add_seat(parser, "they dealt, in every row", "they were the pone, in every row")
    sheets.add_reading_flags(parser.add_argument, *_COLUMNS)
    return parser


def run(options: Namespace) -> None:
    is_game = {path: bool(record_kind(read_record(path))) for path in options.files}
    for flag in _SHEET_FLAGS if all(is_game.values()) else ():
        if getattr(options, flag[2:].replace("-", "_")):
            raise CribbageError(f"{flag} is for sheets, and these are saved games")
    refuse_input(options.output, options.files, "--output")
    tables = [
        np.array(list(_in_games(path, options.player)), np.int8)
        if is_saved_game
        else _in_sheet(path, options)
        for path, is_saved_game in is_game.items()
    ]
    if not any(map(len, tables)):
        raise CribbageError("there is no throw to learn from")
    deals = deals_in(np.vstack([table for table in tables if len(table)]), STANDARD_RULES)
    opponent, graded = Opponent.fit(**deals), best_discards(**deals)
    advised = plain_numbers(graded["discard"].tolist(), THROWN)
    thrown = deals["discards"].numbers
    seen = Throwing(deals["own_crib"], is_best(graded), ranks_in(thrown), ranks_in(advised))
    if options.output:
        write_output(options.output, opponent.to_json(), "--output", "opponent", options.force)
    screen = Screen()
    for paragraph in opponent_words(opponent, seen):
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
                yield [*(card.id for card in dealt + thrown), deal.dealer in seats, False]


def _in_sheet(path: Path, options: Namespace) -> Ints:
    """The rows that `DealtReader` reads, of the one player."""
    with opened_columns(str(path), options, _COLUMNS) as (sheet, columns):
        say_which(columns)
        if not columns.says_what_was_thrown:
            raise CribbageError(f"{path} has no column for the throw: name it with --throw-column")
        if options.player is not None and not columns.places["player"]:
            raise CribbageError(f"--player needs a column of names in {path}: give --player-column")
        sheet.use(columns.used)
        reader = DealtReader(columns, options, STANDARD_RULES)
        reader.require_seat()
        names: dict[str, str] = {}
        tables, bad = [np.zeros((0, 0), np.int8)], 0
        for whole in sheet.chunks:
            if not (chunk := _rows_of(options.player, whole, columns, names)).cells:
                continue
            rows, table, is_read, faults = read_chunk(chunk, sheet, reader, options.skip_bad)
            if reader.own_crib is None:
                _require_clear_seats(columns, rows, options)
            faults |= _faults_of_throws(table, np.flatnonzero(is_read), columns)
            for row in sorted(faults):
                fault = f"{path}, line {chunk.lines[row]}, {in_flags(faults[row])}"
                if not options.skip_bad:
                    raise CribbageError(fault)
                bad, is_read[row] = bad + 1, False
                if bad <= _MOST_NAMED:
                    complain(fault)
            tables.append(table[is_read])
    if len(names) > 1 if options.player is None else name_key(options.player) not in names:
        whom = listed([quote(name) for name in islice(names.values(), _MOST_NAMED)], "or")
        raise CribbageError(f"{path}: say whom to learn, with --player: {whom}")
    if bad:
        complain(f"{path}: {counted(bad, 'bad row')} skipped")
    return np.vstack(tables[1:] or tables)


def _rows_of(player: str | None, chunk: Chunk, columns: Columns, names: dict[str, str]) -> Chunk:
    """Those of the player, or all. `names` gains each name that is met, by its key."""
    rows = []
    for row, cells in enumerate(chunk.cells):
        name = " ".join(padded(cells, at + 1)[at].strip() for at in columns.places["player"])
        if not is_blank(cells):
            names.setdefault(name_key(name), name)
        if player is None or name_key(name) == name_key(player):
            rows.append(row)
    return Chunk._make([part[row] for row in rows] for part in chunk)


def _faults_of_throws(table: Ints, rows: Ints, columns: Columns) -> dict[int, BadCell]:
    deals = deals_in(table[rows], STANDARD_RULES)
    errors = best_discards(**deals, errors="coerce")["error"]
    errors[deals["discards"].numbers[:, 0] == MISSING] = "discards: the throw is missing"
    found = zip(rows.tolist(), errors, strict=True)
    return {row: columns.fault_for(error) for row, error in found if error}


def _require_clear_seats(columns: Columns, rows: list[list[str]], options: Namespace) -> None:
    """In notes on someone else, "me" and "their crib" may be from either player's side."""
    (place,), hand = columns.places["dealer"], columns.header[columns.places["hand"][0]]
    heading = columns.header[place]
    if key_of(hand).startswith(_FIRST_PERSON):  # They took the notes themselves.
        return
    doubtful = [cells[place].strip() for cells in rows if word_in(cells[place]) in PRONOUNS]
    key = key_of(heading)
    if key.startswith(_THIRD_PERSON) or (
        key.startswith(_FIRST_PERSON) and not options.dealer_column
    ):
        doubtful = [heading]
    if doubtful:
        raise CribbageError(
            f"column {quote(heading)}: it is not clear from whose side {quote(doubtful[0])} is "
            "meant; head it 'seat', and write dealer or pone for the player whose hands these are"
        )
