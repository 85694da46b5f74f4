"""The player that follows `strategy.advise`."""

from typing import Literal

from cribscore.bots.simple import SeededBot
from cribscore.cards import Card
from cribscore.discard import Opponent, model_of
from cribscore.game import MatchScoring, View, evaluator_for, read_scheme
from cribscore.strategy.advice import Choice, advise, grounds_of


class ExpertBot(SeededBot):
    """Makes the move that `strategy.advise` names, from its `View` alone.

    In a close finish, a player whose cards can be read loses by it. There it mixes its plays by
    chance, among cards that the advice rates alike.

    Args:
        seed: Fixes its mixing.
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
        seed: int | str | None = None,
        *,
        match_scoring: MatchScoring | None = None,
        opponent: Opponent | Literal["expert", "random"] = "expert",
    ) -> None:
        super().__init__(seed)
        if match_scoring is not None:
            read_scheme(match_scoring)
        self._match_scoring = match_scoring
        model_of(opponent)
        self._opponent = opponent

    def discard(self, view: View) -> tuple[Card, ...]:
        """The first choice of `strategy.advise`.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The cards to throw.
        """
        return self._choices(view)[0].cards

    def play(self, view: View) -> Card:
        """The first choice of `strategy.advise`, or one that it mixes with that.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The card to lay.
        """
        evaluator_for(view.rules, "ExpertBot")
        if len({card.rank for card in view.legal}) == 1:
            return min(view.legal)
        choices = self._choices(view)
        by_rank = {choice.cards[0].rank: choice for choice in reversed(choices)}
        weights = [grounds_of(choice).weight for choice in by_rank.values()]
        if not any(weights):
            return choices[0].cards[0]
        return self._random.choices(list(by_rank.values()), weights)[0].cards[0]

    def _choices(self, view: View) -> tuple[Choice, ...]:
        evaluator_for(view.rules, "ExpertBot")
        return advise(view, match_scoring=self._match_scoring, opponent=self._opponent)

    def __repr__(self) -> str:
        given = [f"match_scoring={self._match_scoring!r}"] if self._match_scoring else []
        given += [f"opponent={self._opponent!r}"] if self._opponent != "expert" else []
        return f"{type(self).__name__}({', '.join(given)})"
