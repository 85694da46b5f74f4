"""A move and what it is worth."""

from collections.abc import Iterable
from dataclasses import dataclass

from cribscore.cards.card import Card
from cribscore.cards.parse import card_text
from cribscore.discard.analysis import TIE_DECIMALS


@dataclass(frozen=True, slots=True)
class Choice:
    """One move, valued from its player's standpoint.

    Attributes:
        cards: The two cards to discard, or the one to lay.
        points: Expected net points. For a discard: the hand, plus or minus the crib, plus the
            keep's pegging less the opponent's. For a card: my pegging from here on, less theirs.
        win: The chance of winning the game after it.

    Examples:
        >>> strategy.advise_discard("5H 5D 5C JS 2C 9D", own_crib=True)[0].cards
        (Card('2C'), Card('9D'))
    """

    cards: tuple[Card, ...]
    points: float
    win: float

    def __repr__(self) -> str:
        return f"<Choice {card_text(self.cards)}: {self.points:+z.2f} points, wins {self.win:.1%}>"


def ranked(options: Iterable[tuple[tuple[Card, ...], float, float]]) -> tuple[Choice, ...]:
    """Best first: by the chance of winning, then by points, then the lower cards."""
    choices = (
        Choice(cards, round(float(points), TIE_DECIMALS), round(float(win), TIE_DECIMALS) + 0.0)
        for cards, points, win in options
    )
    return tuple(sorted(choices, key=lambda choice: (-choice.win, -choice.points, choice.cards)))
