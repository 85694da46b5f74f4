"""`cribscore chances`."""

from argparse import Namespace

from cribscore.cli import options as flags
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, print_json
from cribscore.report import Table
from cribscore.strategy.advice import SEAT_NAMES
from cribscore.strategy.outcomes import chances, chances_at, position_in_game, read_position
from cribscore.text import percent


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands, "chances", "say who is ahead, from the score alone", '"94*-86"'
    )
    parser.add_argument(
        "score",
        type=flags.score_argument,
        help="yours and then theirs, with a star on whoever deals next",
    )
    flags.add_place(parser)
    flags.add_game(parser)
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    standpoint = flags.standpoint(options)
    mine = chances(**standpoint)
    if options.json:
        print_json(standpoint | mine._asdict())
        return
    screen, at = Screen(), read_position(**standpoint)
    deal = "your" if standpoint["own_crib"] else "their"
    screen.say(f"At {flags.score_words(options)}, with {deal} deal next", "bold")
    rows: Table = [("", "Win", "Win by a skunk")]
    for side, name in enumerate(SEAT_NAMES[at.rules.sides]):
        found = chances_at(position_in_game(at.rules, side, at.dealer, at.scores))
        rows.append((name.capitalize(), percent(found.win), percent(found.skunk)))
    screen.table(rows, "<")
