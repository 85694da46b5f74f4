"""`cribscore discard`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cribscore import svg
from cribscore.cards import (
    JACK,
    Split,
    all_dealt,
    any_bare,
    as_token,
    card_text,
    card_texts,
    keep_text,
    of_one_suit,
    read_tokens,
    require_count,
    score_text,
    splits_for,
)
from cribscore.cli import options as flags
from cribscore.cli import sheets
from cribscore.cli.files import load_opponent, write_output
from cribscore.cli.options import Commands, Parser
from cribscore.cli.output import Screen
from cribscore.cli.sheets.discards import DISCARD_COLUMNS, discard_sheet
from cribscore.cli.typed import print_answer, unused_words, written_deal
from cribscore.discard import (
    PARTS_BY_MEASURE,
    DiscardAnalysis,
    DiscardOption,
    analysis_of,
    heading,
    measure_for,
    option_thrown,
    read_dealt_hand,
)
from cribscore.errors import CribbageError, InvalidCardError
from cribscore.game import WrittenDeal, variant_of
from cribscore.report import (
    SUPPOSING,
    bare_note,
    classic_note,
    cut_table,
    cuts_of,
    discard_rows,
    discard_table,
    for_throws,
    runner_up,
    side_by_side,
)
from cribscore.strategy.advice import (
    Choice,
    by_total,
    explain_choice,
    rank_throws,
)
from cribscore.strategy.outcomes import Position

_NOT_WITH_CSV = ("--discards", "--cuts", "--chart", "--json")


def add(commands: Commands) -> Parser:
    parser = flags.add_command(
        commands, "discard", "say what to throw to the crib", "5H 5D 6C 7S JH KD --dealer"
    )
    parser.add_argument(
        "cards",
        nargs="*",
        help="the cards dealt, with or without their suits; "
        "you may add the score, and a throw in brackets",
    )
    flags.add_place(parser)
    flags.add_score(parser, "the scores now, to rank throws by the chance to win")
    parser.add_argument(
        "--no-pegging", action="store_true", help="rank by the hand and the crib alone"
    )
    flags.add_opponent(parser)
    flags.add_cards(parser, "--discards", "compare this throw with the best", "--throw")
    parser.add_argument(
        "--cuts", action="store_true", help="show what the best keep scores with each cut"
    )
    parser.add_argument("--chart", type=Path, metavar="FILE", help="write a chart, as SVG")
    flags.add_json(parser)
    sheets.add_flags(parser, *DISCARD_COLUMNS)
    return parser


def run(options: Namespace) -> None:
    if sheets.is_asked_for(options, *_NOT_WITH_CSV):
        discard_sheet(options)
        return
    deal = written_deal(options, options.cards, "{keep}-{throw}, their crib, at {score}")
    unused = unused_words(deal, "cards", "discards", "my_score", "own_crib")
    question = _read(deal, options)
    analysis, advice = question.analysis, question.advice()
    choices = by_total(advice) if advice and not question.has_score else advice
    own = _own_throw(analysis, choices, question.splits) if question.is_comparison else None
    compared = _compared(choices, own) if own else ()
    rows = discard_rows(analysis, choices)
    best = rows[0][0]
    if options.chart:
        write_output(options.chart, svg.discards(analysis), "--chart", "chart", options.force)
    if options.json:
        print_answer(
            {
                "cards": card_texts(analysis.cards),
                "own_crib": analysis.own_crib,
                "suited": analysis.suited,
                "advised": card_texts(best.discard),
                "options": [_row_data(*row) for row in rows],
                **({"cuts": cuts_of(best)} if options.cuts else {}),
                **({"throw": _throw_data(*compared)} if compared else {}),
            },
            unused,
        )
        return

    screen = Screen()
    score = f", at {score_text(question.at.scores)}" if question.has_score else ""
    screen.say(f"{heading(analysis)}{score}: throw {card_text(best.discard)}", "bold")
    screen.say()
    if own:
        screen.table(side_by_side(analysis.cards, compared), "<")
        screen.say()
        screen.paragraph(for_throws(analysis.cards, *compared))
        if not choices[0].is_toss_up(own):
            screen.paragraph(_if_a_flush(question))
    else:
        screen.table(
            discard_table(analysis, rows, question.at.rules.match_scoring), "<<", best=True
        )
    if not question.has_score:
        screen.note(classic_note(analysis, best))
    if options.cuts:
        screen.say(f"\nThe hand {keep_text(best.keep)}, with each cut:")
        screen.table(cut_table(cuts_of(best)), "<")
        if any_bare(best.keep) and any(card.rank == JACK for card in best.keep):
            screen.note("His nobs may add one.")
    screen.note(bare_note(analysis.cards))
    screen.note(unused)


class _Question(NamedTuple):
    splits: Sequence[Split]
    is_comparison: bool
    has_score: bool
    at: Position
    opponent: object
    analysis: DiscardAnalysis

    def advice(self) -> tuple[Choice, ...]:
        is_needed = self.has_score or self.is_comparison
        return rank_throws(self.analysis.cards, self.at, self.opponent) if is_needed else ()


def _read(deal: WrittenDeal, options: Namespace) -> _Question:
    dealt, thrown = read_tokens(deal.cards), read_tokens(deal.discards)
    rules, opponent = flags.rules(options), load_opponent(options.opponent)
    at = flags.position(options)
    for flag, given in (
        ("--score", options.score),
        ("--scoring", options.scoring),
        ("--throw", thrown),
    ):
        if given and options.no_pegging:
            raise CribbageError(f"{flag} counts the pegging, so leave out --no-pegging")
    if thrown:
        require_count(thrown, rules.cards_discarded, "--throw")
        dealt = all_dealt(dealt, thrown, variant_of(rules).kept)
    splits = splits_for(dealt, thrown)
    hand = read_dealt_hand(splits[0].kept + splits[0].thrown if len(splits) == 1 else dealt, rules)
    analysis = analysis_of(hand, at.seating(opponent), measure_for(not options.no_pegging))
    has_score = bool(options.score or options.scoring or options.target or options.skunk_lines)
    return _Question(splits, bool(thrown), has_score, at, opponent, analysis)


def _own_throw(
    analysis: DiscardAnalysis, choices: Sequence[Choice], splits: Sequence[Split]
) -> Choice:
    thrown = option_thrown(analysis, splits).discard
    return next(choice for choice in choices if choice.cards == thrown)


def _if_a_flush(question: _Question) -> str:
    """For a throw that seems a mistake."""
    split = question.splits[0]
    flush = of_one_suit(split.kept)
    if flush is None or flush == split.kept:
        return ""
    try:
        hand = read_dealt_hand(flush + split.thrown, question.at.rules)
        choices = rank_throws(hand, question.at, question.opponent)
    except InvalidCardError:  # The cards thrown rule it out.
        return ""
    if not question.has_score:
        choices = by_total(choices)
    own = next(
        choice for choice in choices if not any(as_token(card) in flush for card in choice.cards)
    )
    if not choices[0].is_toss_up(own):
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


def _row_data(option: DiscardOption, choice: Choice | None) -> dict[str, object]:
    data: dict[str, object] = {
        "keep": card_texts(option.keep),
        "discard": card_texts(option.discard),
        **{name: getattr(option, name) for name in PARTS_BY_MEASURE["total"]},
        "range": [min(option.hand_odds), max(option.hand_odds)],
    }
    if choice is not None:
        figures = ("points", "win", "skunk", "skunked", "match_points")
        data |= {name: getattr(choice, name) for name in figures}
    return data
