"""What `review` and `check --file` share: one game is told in full, and several are summed up."""

from argparse import Namespace
from collections.abc import Sequence

from cribscore.arguments import whole_number
from cribscore.cli.files import write_output
from cribscore.cli.options import Parser
from cribscore.cli.output import Screen, print_json
from cribscore.report import TOP_MISTAKES, page_of_files, passages_of_files, player_summaries
from cribscore.strategy import GameCheck, Review


def add_top(parser: Parser) -> None:
    purpose = f"mistakes to print for a single game (default: {TOP_MISTAKES})"
    parser.add_argument("--top", type=int, metavar="N", help=purpose)


def present(
    title: str,
    files: Sequence[tuple[str, Review | GameCheck]],
    data: Sequence[object],
    options: Namespace,
) -> None:
    """`data` is each game's JSON."""
    top = TOP_MISTAKES if options.top is None else whole_number("--top", options.top, 0)
    if options.html:
        write_output(options.html, page_of_files(title, files), "--html", "page", options.force)
    if not options.json:
        Screen().show(passages_of_files(files, top))
    elif len(files) == 1:
        print_json(data[0])
    else:
        players = player_summaries([game for _, game in files])
        print_json({"games": data, "players": [player._asdict() for player in players]})
