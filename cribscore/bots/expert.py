"""The player that follows `strategy.advise`."""

from cribscore.cards.card import Card
from cribscore.game.view import View
from cribscore.strategy.advice import advise
from cribscore.strategy.choice import Choice
from cribscore.strategy.winning import require_supported, supports


class ExpertBot:
    """Makes the move with the best chance of winning, from its `View` alone.

    It plays two-player games to 121 or less, and refuses any other at its first move.

    Examples:
        >>> view = Game(seed=1).view(0)
        >>> bots.ExpertBot().discard(view) == strategy.advise(view)[0].cards
        True
    """

    def discard(self, view: View) -> tuple[Card, ...]:
        """The first choice of `strategy.advise`."""
        return self._choices(view)[0].cards

    def play(self, view: View) -> Card:
        """The first choice of `strategy.advise`."""
        if len({card.rank for card in view.legal}) == 1 and supports(view.rules):
            return min(view.legal)
        return self._choices(view)[0].cards[0]

    def _choices(self, view: View) -> tuple[Choice, ...]:
        require_supported(view.rules, "ExpertBot")
        return advise(view)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"
