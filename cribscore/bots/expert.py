"""The player that follows `strategy.advise`."""

from cribscore.cards import Card
from cribscore.game import MatchScoring, Rules, View
from cribscore.strategy.advice import Choice, advise
from cribscore.strategy.outcomes import ADVICE, supports


class ExpertBot:
    """Makes the move with the best chance of winning, from its `View` alone.

    It plays two-player games to 121 or less, and refuses any other at its first move.

    Args:
        match_scoring: With a scheme other than `"plain"`, it plays for match points instead, and so
            takes risks to give a skunk or to escape one.

    Examples:
        >>> view = Game(seed=1).view(0)
        >>> bots.ExpertBot().discard(view) == strategy.advise(view)[0].cards
        True
    """

    # For subclasses whose own __init__ does not call this one's.
    _match_scoring: MatchScoring = "plain"

    def __init__(self, *, match_scoring: MatchScoring = "plain") -> None:
        self._match_scoring = Rules(match_scoring=match_scoring).match_scoring

    def discard(self, view: View) -> tuple[Card, ...]:
        """The first choice of `strategy.advise`."""
        return self._choices(view)[0].cards

    def play(self, view: View) -> Card:
        """The first choice of `strategy.advise`."""
        if len({card.rank for card in view.legal}) == 1 and supports(view.rules):
            return min(view.legal)
        return self._choices(view)[0].cards[0]

    def _choices(self, view: View) -> tuple[Choice, ...]:
        ADVICE.require(view.rules, "ExpertBot")
        return advise(view, match_scoring=self._match_scoring)

    def __repr__(self) -> str:
        scheme = "" if self._match_scoring == "plain" else f"match_scoring={self._match_scoring!r}"
        return f"{type(self).__name__}({scheme})"
