"""`cribscore review`."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from cribscore import strategy
from cribscore.checks import whole_number
from cribscore.cli import verdict
from cribscore.cli.files import load_game, read_record, write_output
from cribscore.cli.options import Commands, Parser, add_command, add_json
from cribscore.cli.output import Screen, print_json
from cribscore.cli.page import review_page
from cribscore.event import json_data
from cribscore.game.game import Game
from cribscore.strategy import Decision, Review

_TOP = 4  # With the verdict, they fill 24 lines.


def add(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "review",
        "tell bad play from bad luck in a saved game",
        "game.json --html game.html",
    )
    parser.add_argument("file", type=Path, help="the record of a two-player game")
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write the review as a page")
    parser.add_argument(
        "--top", type=int, default=_TOP, metavar="N", help=f"mistakes to print (default: {_TOP})"
    )
    add_json(parser)
    return parser


def run(options: Namespace) -> None:
    top = whole_number("--top", options.top, 0)
    game = load_game(options.file, read_record(options.file))
    review = strategy.review(game)
    if options.html:
        write_output(options.html, review_page(game, review, options.file.name).encode(), "--html")
    if options.json:
        print_json(
            {
                "names": verdict.names_of(game),
                "scores": game.scores,
                "winner": game.winner,
                "win": review.win,
                "errors": review.errors,
                "luck": review.luck,
                "deals": [asdict(deal) for deal in review.deals],
                "decisions": [_decision_data(decision) for decision in review.decisions],
            }
        )
    else:
        print_review(Screen(), game, review, top)


def print_review(screen: Screen, game: Game, review: Review, top: int = _TOP) -> None:
    names = verdict.names_of(game)
    screen.print(verdict.result(game, review, names), style="bold")
    screen.print(verdict.verdict(review, names), end="\n\n")
    screen.table(verdict.account(review, names), "<", cards=False)
    screen.say(verdict.MEANING, "dim")
    mistakes = verdict.mistakes(review)
    if not mistakes:
        screen.say("\nNo mistakes.")
    elif top:
        screen.say(f"\nThe costliest mistakes ({len(mistakes[:top])} of {len(mistakes)}):")
    for mistake in mistakes[:top]:
        screen.print(f"{-mistake.loss:6.1%}  {verdict.occasion(mistake, names)}", style="bold")
        screen.say(f"{'':8}{verdict.move(mistake)}\n{'':8}{verdict.better_move(mistake)}")


def _decision_data(decision: Decision) -> dict[str, object]:
    view = decision.view
    seen = ("seat", "phase", "own_crib", "scores", "hand", "starter", "pile")
    return {
        "deal": decision.deal,
        **{name: json_data(getattr(view, name)) for name in seen},
        "chosen": decision.chosen.to_dict(),
        "best": decision.best.to_dict(),
        "loss": decision.loss,
        "points_lost": decision.points_lost,
    }
