"""`cribscore discard`."""

from argparse import Namespace
from pathlib import Path

from cribscore import svg
from cribscore.cards.card import JACK
from cribscore.cards.parse import card_texts
from cribscore.cli import options as flags
from cribscore.cli.files import write_output
from cribscore.cli.options import Commands, Parser, as_typed
from cribscore.cli.output import Screen, print_json
from cribscore.discard.analysis import DiscardAnalysis, DiscardOption, analyze_discards
from cribscore.discard.listing import bare_in, heading, table_row
from cribscore.errors import CribbageError
from cribscore.report import tables
from cribscore.strategy import Choice, advise_discard


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands, "discard", "say what to throw to the crib", "5H 5D 6C 7S JH KD --dealer"
    )
    parser.add_argument("cards", nargs="+", help="the cards dealt, with or without their suits")
    flags.add_seat(parser)
    flags.add_score(parser, "play to this score: add pegging and the chance of winning")
    parser.add_argument("--players", type=int, default=2, metavar="N", help="2 (default), 3 or 4")
    parser.add_argument(
        "--opponent",
        choices=("expert", "random"),
        default="expert",
        help="how the opponent discards (default: expert)",
    )
    parser.add_argument("--cuts", action="store_true", help="show the best keep with each cut")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="write a chart, as SVG")
    flags.add_json(parser)
    return parser


def run(options: Namespace) -> None:
    cards, standpoint = as_typed(options.cards), flags.standpoint(options)
    is_to_score, scheme = bool(options.score or options.scoring), flags.scheme(options)
    if is_to_score and (options.players != 2 or options.opponent != "expert"):
        raise CribbageError("--score is for two players and an expert opponent")
    analysis = analyze_discards(
        cards, own_crib=standpoint["own_crib"], players=options.players, opponent=options.opponent
    )
    choices = advise_discard(cards, match_scoring=scheme, **standpoint) if is_to_score else ()
    rows, bare = tables.discard_rows(analysis, choices), bare_in(analysis)
    best = rows[0][0]
    if options.chart:
        write_output(options.chart, svg.discards(analysis).encode(), "--chart")
    if options.json:
        print_json(
            {
                "cards": card_texts(analysis.cards, bare),
                "own_crib": analysis.own_crib,
                "suited": analysis.suited,
                "options": [_row_data(analysis, *row) for row in rows],
                **({"cuts": tables.cuts_of(analysis, best)} if options.cuts else {}),
            }
        )
        return

    screen = Screen()
    keep, throw, *_ = table_row(analysis, best)
    score = ", at {my_score}-{their_score}".format(**standpoint) if is_to_score else ""
    screen.say(f"{heading(analysis)}{score}: throw {throw}", "bold")
    screen.say()
    screen.table(tables.discard_table(analysis, rows, scheme), "<<", best=True)
    if options.cuts:
        screen.say(f"\nThe hand {keep}, with each cut:")
        screen.table(tables.cut_table(tables.cuts_of(analysis, best)), "<")
        if not bare.isdisjoint(best.keep) and any(card.rank == JACK for card in best.keep):
            screen.note("His nobs may add one.")
    screen.note(tables.bare_note(card_texts(sorted(bare), bare), len(analysis.cards)))
    if options.players != 2:
        screen.note("The other players' discards count as random.")


def _row_data(
    analysis: DiscardAnalysis, option: DiscardOption, choice: Choice | None
) -> dict[str, object]:
    data: dict[str, object] = {
        "keep": card_texts(option.keep, bare_in(analysis)),
        "discard": card_texts(option.discard, bare_in(analysis)),
        "hand": option.hand,
        "crib": option.crib,
        "net": option.net,
        "range": [min(option.hand_odds), max(option.hand_odds)],
    }
    if choice is not None:
        figures = ("points", "win", "skunk", "skunked", "match_points")
        data |= {"pegging": choice.parts["pegging"]} | {n: getattr(choice, n) for n in figures}
    return data
