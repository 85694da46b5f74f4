"""`cribscore advise`."""

from argparse import Namespace

from cribscore.cards.notation import Token
from cribscore.cards.parse import card_text, read_tokens
from cribscore.cli.discard import chance_cells
from cribscore.cli.options import Commands, Parser, add_command, add_json, add_score, add_seat
from cribscore.cli.output import Screen, print_json
from cribscore.strategy import Choice, advise_play


def add(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "advise",
        "say which card to lay now",
        "6-7-9-J --pone --starter 6 --played 9-9 --discards 3-Q --score 94-86",
    )
    parser.add_argument("keep", nargs="+", help="your four cards, laid or not; bare ranks will do")
    add_seat(parser)
    parser.add_argument("--starter", required=True, metavar="CARD", help="the card turned")
    for flag, purpose in (
        ("--played", "every card laid in this deal by either player, in order"),
        ("--discards", "the two cards that you threw"),
    ):
        parser.add_argument(flag, nargs="*", action="extend", metavar="CARD", help=purpose)
    add_score(parser, "the scores on the board now (default: 0-0)")
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    mine, theirs = options.score or (0, 0)
    choices = advise_play(
        options.keep,
        options.played or (),
        own_crib=options.dealer,
        starter=options.starter,
        discards=options.discards or (),
        my_score=mine,
        their_score=theirs,
        target=options.target,
    )
    written = read_tokens(options.keep)
    named: dict[str, Choice] = {}
    for choice in choices:
        (card,) = choice.cards
        has_suit = Token(card.rank, card.id % 4) in written
        named.setdefault(card_text([card], suits=has_suit), choice)
    if options.json:
        data = [{"card": card, "points": c.points, "win": c.win} for card, c in named.items()]
        print_json({"choices": data})
        return
    screen = Screen()
    screen.say(f"At {mine}-{theirs}, lay the {next(iter(named))}", "bold")
    screen.say()
    rows = [(card, f"{c.points:+z.2f}", *chance_cells(c, choices[0])) for card, c in named.items()]
    screen.table([("Card", "Pegging", "Win", "Behind"), *rows], "<>>>", best=True)
    screen.say("Pegging is your expected points from here on, less theirs.", "dim")
