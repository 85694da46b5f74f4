"""The player that follows `strategy.advise`."""

from typing import Literal

from cribscore.cards import Card
from cribscore.discard import Opponent, habits_of
from cribscore.game import MatchScoring, Rules, View
from cribscore.strategy.advice import Choice, advise


class ExpertBot:
    """Makes the move with the best chance of winning, from its `View` alone.

    Args:
        match_scoring: With a scheme other than `"plain"`, it plays for match points instead, and so
            takes risks to give a skunk or to escape one.
        opponent: How it supposes that the opponent throws and keeps, as for `analyze_discards`.

    Examples:
        >>> view = Game(seed=1).view(0)
        >>> bots.ExpertBot().discard(view) == strategy.advise(view)[0].cards
        True
    """

    # For subclasses whose own __init__ does not call this one's.
    _match_scoring: MatchScoring = "plain"
    _opponent: Opponent | Literal["expert", "random"] = "expert"

    def __init__(
        self,
        *,
        match_scoring: MatchScoring = "plain",
        opponent: Opponent | Literal["expert", "random"] = "expert",
    ) -> None:
        self._match_scoring = Rules(match_scoring=match_scoring).match_scoring
        habits_of(opponent)
        self._opponent = opponent

    def discard(self, view: View) -> tuple[Card, ...]:
        """The first choice of `strategy.advise`."""
        return self._choices(view)[0].cards

    def play(self, view: View) -> Card:
        """The first choice of `strategy.advise`."""
        if len({card.rank for card in view.legal}) == 1:
            return min(view.legal)
        return self._choices(view)[0].cards[0]

    def _choices(self, view: View) -> tuple[Choice, ...]:
        return advise(view, match_scoring=self._match_scoring, opponent=self._opponent)

    def __repr__(self) -> str:
        given = [
            f"{name}={value!r}"
            for name in ("match_scoring", "opponent")
            if (value := getattr(self, f"_{name}")) != getattr(ExpertBot, f"_{name}")
        ]
        return f"{type(self).__name__}({', '.join(given)})"
