"""`cribscore discard`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cribscore import svg
from cribscore.cards import (
    JACK,
    Split,
    all_dealt,
    any_bare,
    as_token,
    card_texts,
    of_one_suit,
    read_dealt,
    require_count,
    splits_for,
    token_text,
)
from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.files import write_output
from cribscore.cli.options import Commands, Parser, as_typed
from cribscore.cli.output import Screen, print_json
from cribscore.cli.sheets.discards import discard_sheet
from cribscore.discard import (
    DEALT,
    THROWN,
    DiscardAnalysis,
    DiscardOption,
    analyze_discards,
    heading,
    option_thrown,
    table_row,
)
from cribscore.errors import CribbageError, InvalidCardError
from cribscore.report import (
    SUPPOSING,
    bare_note,
    cut_table,
    cuts_of,
    discard_rows,
    discard_table,
    for_throws,
    runner_up,
    side_by_side,
)
from cribscore.strategy.advice import Choice, advise_discard, explain_choice, is_toss_up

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
    dealt, thrown = read_dealt(as_typed(options.cards), as_typed(options.throw))
    standpoint, scheme, variant = (
        flags.standpoint(options),
        flags.scheme(options),
        flags.variant(options),
    )
    has_advice = (options.players or 2, options.opponent, variant) == (2, "expert", "six-card")
    if thrown and has_advice:
        require_count(thrown, THROWN, "--throw")
        dealt = all_dealt(dealt, thrown, DEALT - THROWN)
    splits = splits_for(dealt, thrown)
    cards = token_text(splits[0].kept + splits[0].thrown) if len(splits) == 1 else token_text(dealt)
    is_to_score = bool(options.score or options.scoring or thrown)
    if is_to_score and not has_advice:
        flag = "--score" if options.score else "--scoring" if options.scoring else "--throw"
        raise CribbageError(f"{flag} is for six-card cribbage, two players and an expert opponent")
    terms = {
        "players": 2 if options.players is None else options.players,
        "opponent": options.opponent,
    }
    analysis = analyze_discards(cards, own_crib=standpoint["own_crib"], variant=variant, **terms)
    choices = advise_discard(cards, match_scoring=scheme, **standpoint) if is_to_score else ()
    compared = _compared(choices, _own_throw(analysis, choices, splits)) if thrown else ()
    rows = discard_rows(analysis, choices)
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
                **({"cuts": cuts_of(best)} if options.cuts else {}),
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
        screen.table(side_by_side(analysis.cards, compared), "<")
        screen.say()
        screen.paragraph(for_throws(analysis.cards, *compared))
        if not is_toss_up(choices[0], _own_throw(analysis, choices, splits)):
            screen.paragraph(_if_a_flush(splits[0], match_scoring=scheme, **standpoint))
    else:
        screen.table(discard_table(analysis, rows, scheme), "<<", best=True)
    if options.cuts:
        screen.say(f"\nThe hand {keep}, with each cut:")
        screen.table(cut_table(cuts_of(best)), "<")
        if any_bare(best.keep) and any(card.rank == JACK for card in best.keep):
            screen.note("His nobs may add one.")
    screen.note(bare_note(analysis.cards))
    if len(analysis.cards) < DEALT:
        screen.note("The rest of the crib counts as random.")


def _own_throw(
    analysis: DiscardAnalysis, choices: Sequence[Choice], splits: Sequence[Split]
) -> Choice:
    thrown = option_thrown(analysis, splits).discard
    return next(choice for choice in choices if choice.cards == thrown)


def _if_a_flush(split: Split, **standpoint: Any) -> str:
    """For a throw that seems a mistake."""
    flush = of_one_suit(split.kept)
    if flush is None or flush == split.kept:
        return ""
    try:
        choices = advise_discard(token_text(flush + split.thrown), **standpoint)
    except InvalidCardError:  # The cards thrown rule it out.
        return ""
    own = next(
        choice for choice in choices if not any(as_token(card) in flush for card in choice.cards)
    )
    if not is_toss_up(choices[0], own):
        return ""
    return f"But your throw is right if {SUPPOSING['flush']}."


def _compared(choices: Sequence[Choice], own: Choice) -> tuple[Choice, Choice]:
    """The best throw and the player's own or, if that is the best, the next."""
    if list(map(as_token, own.cards)) != list(map(as_token, choices[0].cards)):
        return choices[0], own
    return own, runner_up(choices) or choices[1]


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
