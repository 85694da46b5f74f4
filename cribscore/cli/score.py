"""`cribscore score`."""

from argparse import Namespace

from cribscore.cards.notation import Token, read_text
from cribscore.cards.parse import (
    all_suited,
    assign_suits,
    card_text,
    card_texts,
    read_one,
)
from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.options import Commands, Parser, add_command, add_json, add_starter, as_typed
from cribscore.cli.output import Screen, print_json
from cribscore.cli.sheets.scores import score_sheet
from cribscore.errors import Argument, InvalidCardError
from cribscore.event import json_data
from cribscore.report.typed import hand_and_starter
from cribscore.report.wording import aloud
from cribscore.scoring.show import count_hand, require_show_size, show_size


def add(commands: Commands) -> Parser:
    parser = add_command(commands, "score", "count a hand or a crib", "5H 5D 5C JS --starter 5S")
    parser.add_argument(
        "cards", nargs="*", help="the hand and then the starter; bare ranks will do"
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
    held, turned = _read_hand(options)
    suited = all_suited([*held, turned])
    hand, (starter,) = assign_suits(held, [turned])
    score = count_hand(hand, starter, options.crib)
    if options.json:
        shown = {"hand": card_texts(hand), "starter": str(turned), "crib": options.crib}
        print_json({**shown, "suited": suited, **json_data(score)})
        return
    screen = Screen()
    what = f"{card_text(hand)} with {turned}{', as a crib' * options.crib}"
    screen.say(f"{what}: {score.points} point{'s' * (score.points != 1)}", "bold")
    rows = [("Combination", "Cards", "Points", "Total")]
    total = 0
    for combo in score.combos:
        total += combo.points
        cards = card_text(combo.cards)
        rows.append((combo.kind.replace("_", " "), cards, str(combo.points), str(total)))
    if score:
        screen.table(rows, "<<")
    screen.say(aloud(score))
    if not suited:
        screen.note("With bare ranks, no flush or nobs is counted.")


def _read_hand(options: Namespace) -> tuple[list[Token], Token]:
    text, variant = as_typed(options.cards), flags.variant(options)
    if options.starter is not None:
        held, turned = read_text(text), read_one(options.starter, Argument("starter"))
    elif len(read_text(text)) <= show_size(variant, options.crib):
        raise InvalidCardError("give a hand and its starter, as the last card or with --starter")
    else:
        held, turned = hand_and_starter(text)
    require_show_size(held, variant, options.crib)
    return held, turned
