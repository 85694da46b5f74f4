"""The protocols of a player, who chooses moves from a view."""

from typing import Protocol

from cribscore.cards import CardLike, Cards
from cribscore.errors import CribbageError, quote
from cribscore.game.view import View


class Player(Protocol):
    """Anything that chooses moves from a `View`. It need not inherit from this class.

    A player may also be a `CountingPlayer` or a `SeededPlayer`.

    See Also:
        `play_game` and `arena.duel` take players, and `bots.GreedyBot` is a simple one.

    Examples:
        >>> class FirstCards:
        ...     def discard(self, view):
        ...         return view.hand[: view.rules.cards_discarded]
        ...
        ...     def play(self, view):
        ...         return view.legal[0]
        >>> play_game([FirstCards(), FirstCards()], seed=1).phase
        <Phase.OVER: 'over'>
    """

    def discard(self, view: View, /) -> Cards:
        """The cards to give to the crib.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The cards to throw.
        """

    def play(self, view: View, /) -> CardLike:
        """The card to lay. This is asked only when `view.legal` has one.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The card to lay.
        """


class CountingPlayer(Player, Protocol):
    """A `Player` that counts its own hands, where the rules ask that. Any other counts correctly.

    See Also:
        `WhoCounts` says when the players count, and `Claim` is the move.

    Examples:
        >>> player: CountingPlayer = bots.CasualBot()
    """

    def claim(self, view: View, /) -> int:
        """The points that it claims for `view.to_count`.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The points, from 0 to 29.
        """


class SeededPlayer(Player, Protocol):
    """A `Player` that uses chance. A duel resets it before each game, so as to be repeatable.

    See Also:
        `arena.duel` and `play_game` call `reset`.

    Examples:
        >>> player: SeededPlayer = bots.RandomBot()
    """

    def reset(self, seed: int, /) -> None:
        """Start again from this seed.

        Args:
            seed: A whole number, from which the player's chance choices are to follow.
        """


def require_player(player: object, name: str) -> None:
    if isinstance(player, type):
        raise CribbageError(f"{name} is a class: pass an instance, {player.__name__}()")
    for method in ("discard", "play"):
        if not callable(getattr(player, method, None)):
            raise CribbageError(f"{name} is not a Player: {quote(player)} has no {method} method")
