"""`cribscore review`."""

from argparse import Namespace
from pathlib import Path

from cribscore import strategy
from cribscore.cli.files import load_record, refuse_input
from cribscore.cli.graded_games import add_top, present
from cribscore.cli.options import Commands, Parser, add_command, add_force, add_json, add_scoring
from cribscore.errors import CribbageError
from cribscore.game import Game
from cribscore.report import (
    names_of,
)
from cribscore.text import printable


def add(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "review",
        "tell bad play from bad luck in saved games",
        "game.json --html game.html",
    )
    parser.add_argument("files", nargs="+", type=Path, help="records of games or matches")
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write the review as a page")
    add_top(parser)
    add_scoring(parser, "judge the moves by this scheme (default: the game's own)")
    add_force(parser)
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    refuse_input(options.html, options.files, "--html")
    found = [(printable(path.name), game) for path in options.files for game in _games_in(path)]
    reviewed = [
        (name, strategy.review(game, match_scoring=options.scoring)) for name, game in found
    ]
    data = [
        {"names": names_of(game), "scores": game.scores, "winner": game.winner, **review.to_dict()}
        for (_, game), (_, review) in zip(found, reviewed, strict=True)
    ]
    present("Review", reviewed, data, options)


def _games_in(path: Path) -> tuple[Game, ...]:
    record = load_record(path)
    games = (record,) if isinstance(record, Game) else record.games
    if not games:
        raise CribbageError(f"{path} is a match with no game yet")
    return games
