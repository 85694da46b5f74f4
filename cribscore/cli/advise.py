"""`cribscore advise`."""

from argparse import Namespace

from cribscore.cards.parse import read_tokens
from cribscore.cli import options as flags
from cribscore.cli.options import Commands, Parser, as_typed
from cribscore.cli.output import Screen, print_json
from cribscore.report import tables
from cribscore.report.typed import keep_and_throw
from cribscore.strategy import advise_play


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands,
        "advise",
        "say which card to lay now",
        "6-7-9-J --pone --starter 6 --played 9-9 --discards 3-Q --score 94-86",
    )
    parser.add_argument("keep", nargs="+", help="your four cards, laid or not; bare ranks will do")
    flags.add_seat(parser)
    flags.add_starter(parser, required=True)
    flags.add_cards(parser, "--played", "every card laid in this deal by either player, in order")
    flags.add_cards(parser, "--discards", "the two cards that you threw")
    flags.add_score(parser, "the scores on the board now (default: 0-0)")
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    standpoint, scheme = flags.standpoint(options), flags.scheme(options)
    keep, discards = keep_and_throw(as_typed(options.keep), as_typed(options.discards))
    choices = advise_play(
        keep,
        as_typed(options.played),
        starter=options.starter,
        discards=discards,
        match_scoring=scheme,
        **standpoint,
    )
    written = read_tokens(keep)
    named = tables.distinct_cards(choices)
    if options.json:
        data = [{"card": card} | choice.to_dict() for card, choice in named.items()]
        print_json(
            {"choices": [{k: v for k, v in entry.items() if k != "cards"} for entry in data]}
        )
        return
    screen = Screen()
    score = f"{standpoint['my_score']}-{standpoint['their_score']}"
    screen.say(f"At {score}, lay the {next(iter(named))}", "bold")
    screen.say()
    screen.table(tables.card_table(named, scheme), "<", best=True)
    screen.note("Pegging is your expected points from here on, less theirs.")
    unsuited = [token for token in (*written, *read_tokens(options.starter)) if token.suit is None]
    if 0 < len(unsuited) <= len(written):
        screen.note("The cards without a suit make no flush or nobs.")
