"""`cribscore review`, and what it shares with `check --file`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from cribscore import strategy
from cribscore.arguments import whole_number
from cribscore.cli.files import claim_output, load_record, refuse_input, write_whole
from cribscore.cli.options import Commands, Parser, add_command, add_force, add_json, add_scoring
from cribscore.cli.output import Screen, print_json
from cribscore.errors import CribbageError
from cribscore.game import Game
from cribscore.report import TOP_MISTAKES, names_of, player_summaries, report_of_files, whole_page
from cribscore.strategy.grading import GameCheck, Review
from cribscore.text import printable


def add_top(parser: Parser) -> None:
    purpose = f"how many of a game's costliest mistakes to print (default: {TOP_MISTAKES})"
    parser.add_argument("--top", type=int, metavar="N", help=purpose)


def claim_page(options: Namespace, inputs: Sequence[Path]) -> None:
    """Comes before the games are graded, so that nobody waits for a refusal."""
    refuse_input(options.html, inputs, "--html")
    claim_output(options.html, "--html", "page", options.force)


def present(
    title: str,
    files: Sequence[tuple[str, Review | GameCheck]],
    data: Sequence[object],
    options: Namespace,
) -> None:
    """`data` is each game's JSON. `claim_page` has been called."""
    top = TOP_MISTAKES if options.top is None else whole_number("--top", options.top, 0)
    if options.html:
        names = ", ".join(dict.fromkeys(name for name, _ in files))
        page = whole_page(f"{title} of {names}", report_of_files(files, top))
        write_whole(options.html, page.encode())
    if not options.json:
        Screen().show(report_of_files(files, top))
    elif len(files) == 1:
        print_json(data[0])
    else:
        players = player_summaries([game for _, game in files])
        print_json({"games": data, "players": [player._asdict() for player in players]})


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
    add_scoring(parser, "judge the moves by this scheme (default: the game's own)", has_lines=False)
    add_force(parser)
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    claim_page(options, options.files)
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
