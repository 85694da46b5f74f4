"""`cribscore chances`."""

from argparse import Namespace

from cribscore.cli import options as flags
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, print_json
from cribscore.strategy.outcomes import chances_before_deal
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
    flags.add_seat(parser)
    flags.add_target(parser)
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    standpoint = flags.standpoint(options)
    chances = chances_before_deal(**standpoint)
    if options.json:
        print_json(standpoint | chances._asdict())
        return
    screen = Screen()
    deal = "your" if standpoint["own_crib"] else "their"
    screen.say(f"At {options.score.mine}-{options.score.theirs}, with {deal} deal next", "bold")
    mine = ("You", percent(chances.win), percent(chances.skunk))
    theirs = ("They", percent(1 - chances.win), percent(chances.skunked))
    screen.table([("", "Win", "Win by a skunk"), mine, theirs], "<")
