"""Hints and reviews in the terminal."""

from cribscore.cli.output import Screen
from cribscore.cli.prompts import pick_cards
from cribscore.errors import CribbageError
from cribscore.game import Game, Phase, View, replay
from cribscore.report import (
    MEANING,
    costliest_mistakes,
    hint_for,
    judgement,
    luck_account,
    miscount_words,
    move_words,
    names_of,
    occasion,
    reasons_for,
    result_words,
    review_verdict,
    voice_for,
)
from cribscore.strategy import advise
from cribscore.strategy.grading import Review, has_choice

TOP_MISTAKES = 4


def hint(view: View) -> str:
    return hint_for(view)[1]


def why(game: Game, seat: int, typed: str) -> str:
    """Judges the cards typed or, with none, the seat's last real choice."""
    view = game.view(seat)
    if typed:
        is_throw = view.phase is Phase.DISCARD
        count = view.rules.cards_discarded if is_throw else 1
        try:
            return judgement(
                view,
                advise(view),
                pick_cards(typed, view.legal, count, suits_matter=is_throw),
            )[1]
        except CribbageError as error:
            return f"{error}."
    made = [
        (before.view(seat), move.cards) for _, before, move in replay(game) if move.seat == seat
    ]
    for earlier, cards in reversed(made):
        if has_choice(earlier):
            return judgement(earlier, advise(earlier), cards)[1]
    return hint(view) if view.legal else "You have made no choice yet."


def print_review(screen: Screen, game: Game, review: Review, top: int = TOP_MISTAKES) -> None:
    names = names_of(game)
    screen.plain(result_words(game, review, names), "bold")
    screen.plain(review_verdict(review, names))
    screen.say()
    screen.table(luck_account(game, review, names), "<", cards=False)
    screen.note(MEANING)
    mistakes = costliest_mistakes(review)
    if not mistakes and not review.miscounts:
        screen.say("\nNo mistakes.")
    elif mistakes and top:
        screen.say(f"\nThe costliest mistakes ({len(mistakes[:top])} of {len(mistakes)}):")
    for mistake in mistakes[:top]:
        screen.print(f"{-mistake.loss:6.1%}  {occasion(mistake, names)}", style="bold")
        screen.paragraph(move_words(mistake), 8)
        voice = voice_for(mistake.view, names)
        screen.paragraph(reasons_for(mistake.view, mistake.best, mistake.chosen, voice), 8)
    if review.miscounts:
        screen.say("\nMiscounts:")
    for miscount in review.miscounts:
        screen.plain(miscount_words(miscount, names))
