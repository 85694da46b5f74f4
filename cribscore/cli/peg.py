"""`cribscore peg`."""

from argparse import Namespace
from contextlib import suppress
from math import ceil

from cribscore.cards import WrittenPlay, card_text, read_play
from cribscore.cli import options as flags
from cribscore.cli.options import Commands, Parser, add_command, add_json
from cribscore.cli.output import Screen
from cribscore.cli.typed import as_typed, print_answer, unused_words
from cribscore.errors import CribbageError, InvalidCardError
from cribscore.game import Rules, parse_deal
from cribscore.json_data import json_data
from cribscore.scoring import score_order, variant_for


def add(commands: Commands) -> Parser:
    parser = add_command(commands, "peg", "score the play, card by card", "4 6 5")
    parser.add_argument(
        "cards",
        nargs="+",
        help="the cards in the order laid, with any marks such as (15-2); suits are optional",
    )
    parser.add_argument(
        "--players",
        type=int,
        metavar="N",
        help="how many play (default: the fewest who could have laid these cards)",
    )
    flags.add_variant(parser)
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    play, unused = _read(options)
    if not play.cards:
        raise InvalidCardError("there are no cards to score")
    variant = variant_for(flags.variant(options))
    fewest = ceil((len(play.cards) + play.goes_on) / variant.kept)
    players = min(max(fewest, min(variant.players)), max(variant.players))
    rules = Rules(
        players=players if options.players is None else options.players, variant=variant.name
    )
    scored = score_order(play, variant, rules.players)
    if options.json:
        plays = [
            {
                "card": card_text([card]),
                "count": count,
                **json_data(score),
                "go": go.points,
            }
            for card, count, score, go in scored
        ]
        print_answer({"plays": plays}, unused)
        return
    rows = [("Card", "Count", "Points", "Call")]
    for card, count, score, go in scored:
        total = score + go
        rows.append((card_text([card]), str(count), str(total.points), str(total) if total else ""))
    Screen().table(rows, "<>><")
    if play.cards[-1].gos and not scored[-1].ending:
        Screen().note("If nobody can go on, write '1 for the go' after the last card.")
    Screen().note(unused)


def _read(options: Namespace) -> tuple[WrittenPlay, str]:
    """A play alone or the play of a whole deal, and a note on what else the deal has."""
    text = as_typed(options.cards)
    try:
        return read_play(text), ""
    except InvalidCardError:
        with suppress(CribbageError):
            if (deal := parse_deal(text, flags.rules(options))).played:
                return read_play(deal.played), unused_words(deal, "played")
        raise
