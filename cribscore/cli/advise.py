"""`cribscore advise`."""

from argparse import Namespace

from cribscore.cards import score_text, splits_for, token_text, which_throw
from cribscore.cli import options as flags
from cribscore.cli.files import load_opponent
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen, print_json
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
    starter = [deal.starter] if deal.starter else []
    if deal.thrown and len(deal.held) == at.rules.cards_dealt:
        first, *others = splits_for(deal.held, deal.thrown)
        if others:
            raise which_throw([first, *others])
        deal = deal._replace(held=first.kept, thrown=first.thrown)
    cards = token_text(deal.held), deal.play, token_text(starter) or None, token_text(deal.thrown)
    choices = rank_typed_cards(at, *cards, load_opponent(options.opponent))
    named = distinct_cards(choices)
    if options.json:
        print_json({"choices": [choice.to_dict() for choice in named.values()]})
        return
    screen = Screen()
    screen.say(f"At {score_text(at.scores)}, lay the {next(iter(named))}", "bold")
    screen.say()
    screen.table(card_table(named, at.rules.match_scoring), "<", best=True)
    screen.note(flags.unused_words(deal, "theirs", "crib"))
    if not starter:
        screen.note("No cut was given, so this is the average over them all.")
    screen.note("Pegging is your expected points from here on, less theirs.")
    if any(token.suit is None and not token.matched for token in (*deal.held, *starter)):
        screen.note("The cards without a suit make no flush or nobs.")
