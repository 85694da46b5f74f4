"""`cribscore review`."""

from argparse import Namespace
from pathlib import Path

from cribscore import strategy
from cribscore.arguments import whole_number
from cribscore.cli.files import load_record, refuse_record, write_output
from cribscore.cli.options import Commands, Parser, add_command, add_json
from cribscore.cli.output import Screen, print_json
from cribscore.errors import CribbageError
from cribscore.game import Game
from cribscore.report import (
    TOP_MISTAKES,
    names_of,
    player_summaries,
    result_words,
    review_html,
    review_passages,
    summary_html,
    summary_passages,
    whole_page,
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
    parser.add_argument(
        "--top",
        type=int,
        default=TOP_MISTAKES,
        metavar="N",
        help=f"mistakes to print for a single game (default: {TOP_MISTAKES})",
    )
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    top = whole_number("--top", options.top, 0)
    found = [(printable(path.name), game) for path in options.files for game in _games_in(path)]
    if options.html:
        refuse_record(options.html, "--html")
    reviewed = [(game, strategy.review(game)) for _, game in found]
    is_one = len(reviewed) == 1
    if options.html:
        bodies = [] if is_one else [summary_html(reviewed)]
        bodies += [review_html(game, review) for game, review in reviewed]
        title = f"Review of {', '.join(dict.fromkeys(name for name, _ in found))}"
        write_output(options.html, whole_page(title, "\n".join(bodies)).encode(), "--html")
    if options.json:
        games = [
            {
                "names": names_of(game),
                "scores": game.scores,
                "winner": game.winner,
                **review.to_dict(),
            }
            for game, review in reviewed
        ]
        players = [player._asdict() for player in player_summaries(reviewed)]
        print_json(games[0] if is_one else {"games": games, "players": players})
        return
    screen = Screen()
    if is_one:
        screen.show(review_passages(*reviewed[0], names_of(reviewed[0][0]), top))
        return
    for (name, _), (game, review) in zip(found, reviewed, strict=True):
        screen.plain(f"{name}: {result_words(game, review, names_of(game))}")
    screen.show(summary_passages(player_summaries(reviewed)))


def _games_in(path: Path) -> tuple[Game, ...]:
    record = load_record(path)
    games = (record,) if isinstance(record, Game) else record.games
    if not games:
        raise CribbageError(f"{path} is a match with no game yet")
    return games
