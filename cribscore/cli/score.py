"""`cribscore score`."""

from argparse import Namespace

from cribscore.cards import MatchedCard, any_bare, card_text, card_texts, keep_text
from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.options import Commands, Parser, add_command, add_json, add_starter
from cribscore.cli.output import Screen
from cribscore.cli.sheets.scores import score_sheet
from cribscore.cli.typed import as_typed, print_answer, unused_words
from cribscore.game import parse_show
from cribscore.json_data import json_data
from cribscore.report import aloud, unknown_suits
from cribscore.scoring import count_hand
from cribscore.text import counted


def add(commands: Commands) -> Parser:
    parser = add_command(commands, "score", "count a hand or a crib", "5H 5D 5C JS --starter 5S")
    parser.add_argument(
        "cards", nargs="*", help="the hand and then the starter, with or without their suits"
    )
    add_starter(parser)
    parser.add_argument("--crib", action="store_true", help="count it as a crib")
    flags.add_variant(parser)
    add_json(parser)
    sheets.add_flags(parser, "hand", "starter", "crib")
    return parser


def run(options: Namespace) -> None:
    if sheets.is_asked_for(options, "--starter", "--json"):
        score_sheet(options)
        return
    variant = flags.variant(options)
    deal, hand, starter = parse_show(
        as_typed(options.cards), variant, options.crib, options.starter
    )
    options.crib = deal.is_crib
    unused = unused_words(deal, "cards", "starter", "is_crib")
    score, turned, suited = (
        count_hand(hand, starter, options.crib),
        str(starter),
        not any_bare(hand),
    )
    if options.json:
        shown = {"hand": card_texts(hand), "starter": turned, "crib": options.crib}
        print_answer({**shown, "suited": suited, **json_data(score)}, unused)
        return
    screen = Screen()
    in_suit = " of that suit" if isinstance(starter, MatchedCard) else ""
    what = f"{keep_text(hand)} with {turned}{in_suit}{', as a crib' if options.crib else ''}"
    screen.say(f"{what}: {counted(score.points, 'point')}", "bold")
    rows = [("Combination", "Cards", "Points", "Total")]
    total = 0
    for combo in score.combos:
        total += combo.points
        cards = card_text(combo.cards)
        rows.append((combo.kind.replace("_", " "), cards, str(combo.points), str(total)))
    if score:
        screen.table(rows, "<<")
    screen.say(aloud(score))
    screen.note(unknown_suits(hand, starter))
    screen.note(unused)
