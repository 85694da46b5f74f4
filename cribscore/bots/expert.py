"""The player that follows `strategy.advise`."""

from typing import Literal

from cribscore.cards import Card
from cribscore.discard import Opponent, model_of
from cribscore.game import MatchScoring, View, evaluator_for, read_scheme
from cribscore.strategy.advice import Choice, advise


class ExpertBot:
    """Makes the move that `strategy.advise` names, from its `View` alone.

    Args:
        match_scoring: What it plays for, in place of each game's own `rules.match_scoring`. Where a
            skunk counts for more, it takes risks to give one or to escape one.
        opponent: How it supposes that the opponent throws and keeps, as for `analyze_discards`.

    Examples:
        >>> view = Game(seed=1).view(0)
        >>> bots.ExpertBot().discard(view) == strategy.advise(view)[0].cards
        True
    """

    def __init__(
        self,
        *,
        match_scoring: MatchScoring | None = None,
        opponent: Opponent | Literal["expert", "random"] = "expert",
    ) -> None:
        if match_scoring is not None:
            read_scheme(match_scoring)
        self._match_scoring = match_scoring
        model_of(opponent)
        self._opponent = opponent

    def discard(self, view: View) -> tuple[Card, ...]:
        """The first choice of `strategy.advise`."""
        return self._choices(view)[0].cards

    def play(self, view: View) -> Card:
        """The first choice of `strategy.advise`."""
        evaluator_for(view.rules, "ExpertBot")
        if len({card.rank for card in view.legal}) == 1:
            return min(view.legal)
        return self._choices(view)[0].cards[0]

    def _choices(self, view: View) -> tuple[Choice, ...]:
        evaluator_for(view.rules, "ExpertBot")
        return advise(view, match_scoring=self._match_scoring, opponent=self._opponent)

    def __repr__(self) -> str:
        given = [f"match_scoring={self._match_scoring!r}"] if self._match_scoring else []
        given += [f"opponent={self._opponent!r}"] if self._opponent != "expert" else []
        return f"{type(self).__name__}({', '.join(given)})"
