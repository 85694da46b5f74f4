"""`cribscore pairings`."""

from argparse import Namespace

from cribscore.cli.options import Commands, Parser, add_command, add_json
from cribscore.cli.output import Screen, print_json
from cribscore.club import round_robin
from cribscore.text import printable


def add(commands: Commands) -> Parser:
    parser = add_command(commands, "pairings", "say who plays whom in each round", "Ann Bob Cy Di")
    parser.add_argument("names", nargs="+", help="the players; quote a name that has a space")
    purpose = "how many rounds (default: enough for all to meet)"
    parser.add_argument("--rounds", type=int, metavar="N", help=purpose)
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    names = options.names
    if any("," in name for name in names):
        names = [name for name in " ".join(names).split(",") if name.strip()]
    rounds = round_robin(names, options.rounds)
    if options.json:
        print_json({"rounds": rounds})
        return
    screen = Screen()
    for number, pairs in enumerate(rounds, 1):
        if number > 1:
            screen.say()
        screen.print(f"Round {number}", style="bold")
        for first, second in pairs:
            screen.print(printable(f"{first} v {second}" if second else f"{first} sits out"))
