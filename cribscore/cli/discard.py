"""`cribscore discard`."""

from argparse import Namespace
from pathlib import Path

from cribscore import svg
from cribscore.cards.card import DECK, JACK, Suit
from cribscore.cards.notation import RANK_LETTERS
from cribscore.cards.parse import card_text
from cribscore.cli.files import write_whole
from cribscore.cli.options import Commands, Parser, add_command, add_json, add_score, add_seat
from cribscore.cli.output import Screen, card_list, print_json
from cribscore.discard.analysis import (
    COLUMNS,
    DiscardAnalysis,
    DiscardOption,
    analyze_discards,
    distinct_options,
    heading,
    table_row,
)
from cribscore.errors import CribbageError
from cribscore.scoring.show import find_rank_combos
from cribscore.strategy import Choice, advise_discard

# An option, and its worth on the board if the score was given.
Row = tuple[DiscardOption, Choice | None]


def add(commands: Commands) -> Parser:
    parser = add_command(
        commands, "discard", "say what to throw to the crib", "5H 5D 6C 7S JH KD --dealer"
    )
    parser.add_argument("cards", nargs="+", help="the cards dealt, or their bare ranks")
    add_seat(parser)
    add_score(parser, "play to this score: add pegging and the chance of winning")
    parser.add_argument("--players", type=int, default=2, metavar="N", help="2 (default), 3 or 4")
    parser.add_argument(
        "--opponent",
        choices=("expert", "random"),
        default="expert",
        help="how the opponent discards (default: expert)",
    )
    parser.add_argument("--cuts", action="store_true", help="show the best keep with each cut")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="write a chart, as SVG")
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    if options.score and (options.players != 2 or options.opponent != "expert"):
        raise CribbageError("--score is for two players and an expert opponent")
    analysis = analyze_discards(
        options.cards, own_crib=options.dealer, players=options.players, opponent=options.opponent
    )
    rows = _ranked(analysis, options)
    best = rows[0][0]
    if options.chart:
        write_whole(options.chart, svg.discards(analysis).encode())
    if options.json:
        print_json(
            {
                "cards": card_list(analysis.cards, suits=analysis.suited),
                "own_crib": analysis.own_crib,
                "options": [_row_data(analysis, *row) for row in rows],
                **({"cuts": _cuts(analysis, best)} if options.cuts else {}),
            }
        )
        return

    screen = Screen()
    keep, throw, *_ = table_row(analysis, best)
    score = ", at {}-{}".format(*options.score) if options.score else ""
    screen.say(f"{heading(analysis)}{score}: throw {throw}", "bold")
    screen.say()
    table = _table(analysis, rows)
    screen.table(table, "<<".ljust(len(table[0]), ">"), best=True)
    if options.cuts:
        screen.say(f"\nThe hand {keep}, with each cut:")
        screen.table(_cut_table(analysis, best), "<" + ">" * len(RANK_LETTERS))
        if not analysis.suited and any(card.rank == JACK for card in best.keep):
            screen.say("His nobs may add one.", "dim")
    if not analysis.suited:
        screen.say("With bare ranks, no flush is counted.", "dim")
    if options.players != 2:
        screen.say("The other players' discards count as random.", "dim")


def _ranked(analysis: DiscardAnalysis, options: Namespace) -> list[Row]:
    shown = {option.discard: option for option in distinct_options(analysis)}
    if not options.score:
        return [(option, None) for option in shown.values()]
    mine, theirs = options.score
    choices = advise_discard(
        options.cards,
        own_crib=analysis.own_crib,
        my_score=mine,
        their_score=theirs,
        target=options.target,
    )
    return [(shown[choice.cards], choice) for choice in choices if choice.cards in shown]


def _table(analysis: DiscardAnalysis, rows: list[Row]) -> list[tuple[str, ...]]:
    best = rows[0][1]
    if best is None:
        return [COLUMNS, *(table_row(analysis, option) for option, _ in rows)]
    table: list[tuple[str, ...]] = [(*COLUMNS[:4], "Pegging", *COLUMNS[4:6], "Win", COLUMNS[6])]
    for option, choice in rows:
        assert choice is not None
        *cards_hand_crib, _, spread, _ = table_row(analysis, option)
        points = f"{choice.points - option.net:+z.2f}", f"{choice.points:z.2f}"
        table.append((*cards_hand_crib, *points, spread, *chance_cells(choice, best)))
    return table


def chance_cells(choice: Choice, best: Choice) -> tuple[str, str]:
    """The columns Win and Behind."""
    is_best = (choice.win, choice.points) == (best.win, best.points)
    return f"{choice.win:.1%}", "best" if is_best else f"{best.win - choice.win:.2%}"


def _row_data(
    analysis: DiscardAnalysis, option: DiscardOption, choice: Choice | None
) -> dict[str, object]:
    data: dict[str, object] = {
        "keep": card_list(option.keep, suits=analysis.suited),
        "discard": card_list(option.discard, suits=analysis.suited),
        "hand": option.hand,
        "crib": option.crib,
        "net": option.net,
        "range": [min(option.hand_odds), max(option.hand_odds)],
    }
    if choice is not None:
        data |= {"pegging": choice.points - option.net, "points": choice.points, "win": choice.win}
    return data


def _cuts(analysis: DiscardAnalysis, option: DiscardOption) -> dict[str, int]:
    if analysis.suited:
        return {str(card): points for card, points in option.by_starter.items()}
    return {
        card_text([card], suits=False): sum(
            combo.points for combo in find_rank_combos((*option.keep, card))
        )
        for card in option.by_starter
    }


def _cut_table(analysis: DiscardAnalysis, option: DiscardOption) -> list[tuple[str, ...]]:
    cuts = _cuts(analysis, option)
    if analysis.suited:
        rows = {str(suit): card_list(card for card in DECK if card.suit is suit) for suit in Suit}
    else:
        rows = {"points": list(RANK_LETTERS)}
    return [
        ("Cut", *RANK_LETTERS),
        *((name, *(str(cuts.get(cut, "-")) for cut in row)) for name, row in rows.items()),
    ]
