"""Hints and reviews in the terminal."""

from cribscore.cli.output import Screen
from cribscore.cli.prompts import pick_cards
from cribscore.errors import CribbageError
from cribscore.game.game import Game, replay
from cribscore.game.view import Phase, View
from cribscore.report import hints, reviews
from cribscore.report.reasons import reasons
from cribscore.report.wording import names_of
from cribscore.strategy.grading import Review, has_choice
from cribscore.strategy.outcomes import supports

TOP_MISTAKES = 4


def hint(view: View) -> str:
    return hints.hint(view)[1]


def why(game: Game, seat: int, typed: str) -> str:
    """Judges the cards typed or, with none, the seat's last real choice."""
    view = game.view(seat)
    if not supports(game.rules):
        return "Reasons are for two-player six-card games."
    if typed:
        is_throw = view.phase is Phase.DISCARD
        count = view.rules.cards_discarded if is_throw else 1
        try:
            return hints.judgement(
                view, pick_cards(typed, view.legal, count, suits_matter=is_throw)
            )[1]
        except CribbageError as error:
            return f"{error}."
    made = [
        (before.view(seat), move.cards) for _, before, move in replay(game) if move.seat == seat
    ]
    for earlier, cards in reversed(made):
        if has_choice(earlier):
            return hints.judgement(earlier, cards)[1]
    return hint(view) if view.legal else "You have made no choice yet."


def print_review(screen: Screen, game: Game, review: Review, top: int = TOP_MISTAKES) -> None:
    names = names_of(game)
    screen.plain(reviews.result(game, review, names), "bold")
    screen.plain(reviews.verdict(review, names))
    screen.say()
    screen.table(reviews.account(review, names), "<", cards=False)
    screen.note(reviews.MEANING)
    mistakes = reviews.mistakes(review)
    if not mistakes:
        screen.say("\nNo mistakes.")
    elif top:
        screen.say(f"\nThe costliest mistakes ({len(mistakes[:top])} of {len(mistakes)}):")
    for mistake in mistakes[:top]:
        screen.print(f"{-mistake.loss:6.1%}  {reviews.occasion(mistake, names)}", style="bold")
        screen.paragraph(reviews.move(mistake), 8)
        screen.paragraph(reasons(mistake.view, mistake.best, mistake.chosen), 8)
