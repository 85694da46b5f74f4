"""Hints and reviews in the terminal."""

from cribscore.cli.prompts import pick_cards
from cribscore.errors import CribbageError
from cribscore.game import Game, Phase, View, has_choice, replay
from cribscore.report import (
    hint_for,
    judgement,
)
from cribscore.strategy import advise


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
