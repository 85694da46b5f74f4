"""The player that follows `strategy.advise`."""

from typing import Literal

from cribscore.bots.simple import SeededBot
from cribscore.cards import Card
from cribscore.discard import Opponent, model_of
from cribscore.game import MatchScoring, View, evaluator_for, read_scheme
from cribscore.strategy.advice import expert_moves


class ExpertBot(SeededBot):
    """Makes the move that `strategy.advise` names, from its `View` alone.

    In a close finish, a player whose cards can be read loses by it. There it mixes its plays by
    chance, among cards that the advice rates alike.

    Args:
        seed: Fixes its choices among the cards that it mixes. If it is None, `play_game` seeds the
            bot from the game's seed.
        match_scoring: What it plays for, in place of each game's own `rules.match_scoring`. Where a
            skunk counts for more, it takes risks to give one or to escape one.
        opponent: How it supposes that the opponent throws and keeps: `"expert"`, `"random"`, or a
            fitted `Opponent`.

    Raises:
        CribbageError: If the scheme, the opponent or the seed is not valid.

    See Also:
        `bots.QuickBot` is a little weaker and far quicker, and `arena.duel` compares two bots.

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
        return self._move(view)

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
        return self._move(view)[0]

    def _move(self, view: View) -> tuple[Card, ...]:
        evaluator_for(view.rules, "ExpertBot")
        mix = expert_moves(view, self._opponent, self._match_scoring)
        first, *others = mix
        return self._random.choices(list(mix), list(mix.values()))[0] if others else first

    def __repr__(self) -> str:
        given = [f"match_scoring={self._match_scoring!r}"] if self._match_scoring else []
        given += [f"opponent={self._opponent!r}"] if self._opponent != "expert" else []
        return f"{type(self).__name__}({', '.join(given)})"
