"""`cribscore advise`."""

from argparse import Namespace

from cribscore.cards import BareCard, assign_suits, read_tokens, score_text, splits_for, which_throw
from cribscore.cli import options as flags
from cribscore.cli.files import load_opponent
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen
from cribscore.cli.typed import print_answer, unused_words, written_deal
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
        "keep", nargs="+", help="all the cards that you kept, even those laid; suits are optional"
    )
    flags.add_place(parser)
    flags.add_starter(parser)
    flags.add_cards(parser, "--played", "every card laid in this deal by any player, in order")
    flags.add_cards(parser, "--discards", "what you threw", "--throw")
    flags.add_score(parser, "the scores on the board now (default: 0-0)")
    flags.add_opponent(parser)
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    deal = written_deal(options, options.keep, "{keep}, their crib, at {score}, cut 4")
    at = flags.position(options)
    keep, thrown = read_tokens(deal.cards), read_tokens(deal.discards)
    if thrown and len(keep) == at.rules.cards_dealt:
        (keep, thrown), *others = splits = splits_for(keep, thrown)
        if others:
            raise which_throw(splits)
    kept, discards = assign_suits(keep, thrown)
    opponent = load_opponent(options.opponent)
    choices = rank_typed_cards(at, kept, deal.played, deal.starter, discards, opponent)
    unused = unused_words(deal, "cards", "discards", "starter", "played", "my_score", "own_crib")
    named = distinct_cards(choices)
    if options.json:
        print_answer({"choices": [choice.to_dict() for choice in named.values()]}, unused)
        return
    screen = Screen()
    screen.say(f"At {score_text(at.scores)}, lay the {next(iter(named))}", "bold")
    screen.say()
    screen.table(card_table(named, at.rules.match_scoring), "<", best=True)
    screen.note(unused)
    if deal.starter is None:
        screen.note("No cut was given, so this is the average over them all.")
    elif options.starter is None:
        screen.note(f"The cut is the {deal.starter}.")
    screen.note("Pegging is your expected points from here on, less theirs.")
    if any(type(card) is BareCard for card in (*kept, deal.starter)):
        screen.note("The cards without a suit make no flush or nobs.")
