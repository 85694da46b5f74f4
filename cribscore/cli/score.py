"""`cribscore score`."""

from argparse import Namespace

from cribscore.cards.notation import Token, read_groups
from cribscore.cards.parse import (
    all_suited,
    assign_suits,
    card_text,
    card_texts,
    read_one,
    require_count,
)
from cribscore.cli.options import Commands, Parser, add_command, add_json, add_starter, as_typed
from cribscore.cli.output import Screen, print_json, score_data
from cribscore.errors import InvalidCardError
from cribscore.scoring.show import HAND_SIZE, count_known


def add(commands: Commands) -> Parser:
    parser = add_command(commands, "score", "count a hand or a crib", "5H 5D 5C JS --starter 5S")
    parser.add_argument(
        "cards", nargs="+", help="the hand and then the starter; bare ranks will do"
    )
    add_starter(parser)
    parser.add_argument("--crib", action="store_true", help="count it as a crib")
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    held, turned = _read_hand(as_typed(options.cards), options.starter, HAND_SIZE)
    suited = all_suited([*held, turned])
    hand, (starter,) = assign_suits(held, [turned])
    bare = () if suited else (*hand, starter)
    score = count_known(hand, starter, options.crib, bare)
    if options.json:
        shown = {"hand": card_texts(hand, bare), "starter": str(turned), "crib": options.crib}
        print_json({**shown, "suited": suited, **score_data(score, bare)})
        return
    screen = Screen()
    what = f"{card_text(hand, bare)} with {turned}{', as a crib' * options.crib}"
    screen.say(f"{what}: {score.points} point{'s' * (score.points != 1)}", "bold")
    rows = [("Combination", "Cards", "Points", "Total")]
    total = 0
    for combo in score.combos:
        total += combo.points
        cards = card_text(combo.cards, bare)
        rows.append((combo.kind.replace("_", " "), cards, str(combo.points), str(total)))
    if score:
        screen.table(rows, "<<")
    screen.say(f"{str(score).capitalize()}.")
    if not suited:
        screen.note("With bare ranks, no flush or nobs is counted.")


def _read_hand(text: str, starter: str | None, size: int) -> tuple[list[Token], Token]:
    """The starter is given apart, or set apart by a marker, or else is the last card."""
    groups = read_groups(text)
    held = [token for group in groups for token in group]
    if starter is not None:
        turned = read_one(starter, "the starter")
    elif len(held) <= size:
        raise InvalidCardError("give the starter, as the last card or with --starter")
    elif len(groups) == 2 and len(groups[0]) == 1:
        turned = held.pop(0)
    elif len(groups) == 1 or len(groups[-1]) == 1:
        turned = held.pop()
    else:
        raise InvalidCardError("it is not clear which card is the starter: give it with --starter")
    require_count(held, size, "a hand")
    return held, turned
