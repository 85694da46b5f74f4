"""`cribscore discard`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from cribscore import svg
from cribscore.cards.card import JACK, any_bare, is_bare
from cribscore.cards.notation import Token
from cribscore.cards.parse import card_texts, read_tokens, require_count
from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.files import write_output
from cribscore.cli.options import Commands, Parser, as_typed
from cribscore.cli.output import Screen, print_json
from cribscore.cli.sheets.discards import discard_sheet
from cribscore.discard.analysis import DiscardAnalysis, DiscardOption, analyze_discards
from cribscore.discard.listing import heading, table_row
from cribscore.discard.opponent import DEALT, THROWN
from cribscore.errors import CribbageError
from cribscore.report import reasons, tables
from cribscore.report.typed import dealt_and_thrown
from cribscore.scoring.ranks import SUITS
from cribscore.strategy import Choice, advise_discard, explain_choice
from cribscore.strategy.choice import name_of
from cribscore.strategy.readings import take_out

_NOT_WITH_CSV = (
    "--score",
    "--scoring",
    "--players",
    "--variant",
    "--throw",
    "--cuts",
    "--chart",
    "--json",
)


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands, "discard", "say what to throw to the crib", "5H 5D 6C 7S JH KD --dealer"
    )
    parser.add_argument("cards", nargs="*", help="the cards dealt, with or without their suits")
    flags.add_seat(parser)
    flags.add_score(parser, "play to this score: add pegging and the chance of winning")
    parser.add_argument("--players", type=int, metavar="N", help="2 (default), 3 or 4")
    parser.add_argument(
        "--opponent",
        choices=("expert", "random"),
        default="expert",
        help="how the opponent discards (default: expert)",
    )
    flags.add_variant(parser)
    flags.add_cards(parser, "--throw", "compare this throw with the best", "--discards")
    parser.add_argument("--cuts", action="store_true", help="show the best keep with each cut")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="write a chart, as SVG")
    flags.add_json(parser)
    sheets.add_flags(parser, "hand", "dealer", "throw")
    return parser


def run(options: Namespace) -> None:
    if sheets.is_asked_for(options, *_NOT_WITH_CSV):
        discard_sheet(options)
        return
    cards, thrown = as_typed(options.cards), as_typed(options.throw)
    standpoint, scheme, variant = (
        flags.standpoint(options),
        flags.scheme(options),
        flags.variant(options),
    )
    has_advice = (options.players or 2, options.opponent, variant) == (2, "expert", "six-card")
    if thrown and has_advice:
        cards, thrown = dealt_and_thrown(cards, thrown)
    is_to_score = bool(options.score or options.scoring or options.throw)
    if is_to_score and not has_advice:
        flag = "--score" if options.score else "--scoring" if options.scoring else "--throw"
        raise CribbageError(f"{flag} is for six-card cribbage, two players and an expert opponent")
    terms = {
        "players": 2 if options.players is None else options.players,
        "opponent": options.opponent,
    }
    analysis = analyze_discards(cards, own_crib=standpoint["own_crib"], variant=variant, **terms)
    choices = advise_discard(cards, match_scoring=scheme, **standpoint) if is_to_score else ()
    compared = _compared(analysis, choices, thrown) if options.throw else ()
    rows = tables.discard_rows(analysis, choices)
    best = rows[0][0]
    if options.chart:
        write_output(options.chart, svg.discards(analysis).encode(), "--chart")
    if options.json:
        print_json(
            {
                "cards": card_texts(analysis.cards),
                "own_crib": analysis.own_crib,
                "suited": analysis.suited,
                "options": [_row_data(analysis, *row) for row in rows],
                **({"cuts": tables.cuts_of(best)} if options.cuts else {}),
                **({"throw": _throw_data(*compared)} if compared else {}),
            }
        )
        return

    screen = Screen()
    keep, throw, *_ = table_row(analysis, best)
    score = ", at {my_score}-{their_score}".format(**standpoint) if is_to_score else ""
    screen.say(f"{heading(analysis)}{score}: throw {throw}", "bold")
    screen.say()
    if compared:
        screen.table(reasons.side_by_side(analysis.cards, compared), "<")
        screen.say()
        screen.paragraph(reasons.for_throws(analysis.cards, *compared))
    else:
        screen.table(tables.discard_table(analysis, rows, scheme), "<<", best=True)
    if options.cuts:
        screen.say(f"\nThe hand {keep}, with each cut:")
        screen.table(tables.cut_table(tables.cuts_of(best)), "<")
        if any_bare(best.keep) and any(card.rank == JACK for card in best.keep):
            screen.note("His nobs may add one.")
    screen.note(tables.bare_note(analysis.cards))
    if len(analysis.cards) < DEALT:
        screen.note("The rest of the crib counts as random.")


def _compared(
    analysis: DiscardAnalysis, choices: Sequence[Choice], thrown: str
) -> tuple[Choice, Choice]:
    """The best throw and the player's own or, if that is the best, the next."""
    wanted = read_tokens(thrown)
    require_count(wanted, THROWN, "--throw")
    held = [Token(card.rank, None if is_bare(card) else card.id % SUITS) for card in analysis.cards]
    places = take_out(wanted, held)
    if None in places:
        raise CribbageError(f"--throw: the hand has no {wanted[places.index(None)]} to throw")
    own = next(
        c for c in choices if c.cards == tuple(sorted(analysis.cards[at or 0] for at in places))
    )
    if name_of(own) != name_of(choices[0]):
        return choices[0], own
    return own, reasons.runner_up(choices) or choices[1]


def _throw_data(best: Choice, other: Choice) -> dict[str, object]:
    return {
        "best": best.to_dict(),
        "other": other.to_dict(),
        "reasons": explain_choice(best, other),
    }


def _row_data(
    analysis: DiscardAnalysis, option: DiscardOption, choice: Choice | None
) -> dict[str, object]:
    data: dict[str, object] = {
        "keep": card_texts(option.keep),
        "discard": card_texts(option.discard),
        "hand": option.hand,
        "crib": option.crib,
        "net": option.net,
        "range": [min(option.hand_odds), max(option.hand_odds)],
    }
    if choice is not None:
        figures = ("points", "win", "skunk", "skunked", "match_points")
        data |= {"pegging": choice.parts["pegging"]} | {n: getattr(choice, n) for n in figures}
    return data
