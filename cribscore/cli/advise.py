"""`cribscore advise`."""

from argparse import Namespace

from cribscore.cards import score_text, token_text
from cribscore.cli import options as flags
from cribscore.cli.files import load_opponent
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, print_json
from cribscore.errors import CribbageError
from cribscore.report import card_table, distinct_cards
from cribscore.strategy.advice import rank_typed_cards


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands,
        "advise",
        "say which card to lay now",
        "6-7-9-J --pone --starter 6 --played 9-9 --discards 3-Q --score 94-86",
    )
    parser.add_argument(
        "keep", nargs="+", help="the cards that you kept, laid or not; bare ranks will do"
    )
    flags.add_place(parser)
    flags.add_starter(parser)
    flags.add_cards(parser, "--played", "every card laid in this deal by any player, in order")
    flags.add_cards(parser, "--discards", "what you threw")
    flags.add_score(parser, "the scores on the board now (default: 0-0)")
    flags.add_opponent(parser)
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    deal = flags.written_deal(options, options.keep)
    at = flags.position(options)
    if deal.starter is None:
        raise CribbageError("say which card was turned, with --starter")
    cards = token_text(deal.held), deal.play, str(deal.starter), token_text(deal.thrown)
    choices = rank_typed_cards(at, *cards, load_opponent(options.opponent))
    named = distinct_cards(choices)
    if options.json:
        print_json({"choices": [choice.to_dict() for choice in named.values()]})
        return
    screen = Screen()
    screen.say(f"At {score_text(at.scores)}, lay the {next(iter(named))}", "bold")
    screen.say()
    screen.table(card_table(named, at.rules.match_scoring), "<", best=True)
    screen.note("Pegging is your expected points from here on, less theirs.")
    if any(token.suit is None and not token.matched for token in (*deal.held, deal.starter)):
        screen.note("The cards without a suit make no flush or nobs.")
