"""What one seat may know, and the protocol of a player who acts on it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal, Protocol

from cribscore.cards import Card, CardLike, Cards, card_text
from cribscore.event import Event, fields_data
from cribscore.game.events import Dealt
from cribscore.game.rules import Rules, skunk_level

if TYPE_CHECKING:
    from cribscore.discard import Opponent
    from cribscore.game.game import Game


class Phase(StrEnum):
    """What a game is waiting for. Later versions may add members.

    `COUNT` is reached only where the players count for themselves.

    Examples:
        >>> Game().phase is Phase.DISCARD
        True
    """

    DISCARD = "discard"
    PLAY = "play"
    OVER = "over"
    COUNT = "count"


@dataclass(frozen=True, repr=False)
class View:
    """All that one seat may know at one moment, and nothing else. `Game.view` makes them.

    Attributes:
        rules: The terms of the game.
        seat: Whose view this is.
        dealer: The seat that dealt.
        own_crib: Whether the crib scores for this seat's side.
        turn: The first of `waiting`, or None when the game is over.
        waiting: Every seat that owes a move.
        phase: What they owe.
        scores: By side.
        previous_scores: By side, the score before its latest points: where its back peg stands.
        starter: None until it is turned.
        pile: The cards of the current count.
        count: Their sum.
        events: Everything that the table has seen in this game.
        hand: The cards held now.
        keep: The cards kept in this deal, laid or not. Empty until this seat discards.
        discards: What this seat gave to the crib in this deal.
        legal: The cards that it may lay or discard now. Empty when it owes no move.
        cards_left: How many cards each seat holds.
        winner: The side that won, or None until the end.
        to_count: The cards laid out for the seat whose turn it is to claim. Otherwise empty.
        counting_crib: Whether those are the crib.

    Examples:
        >>> deal = Deal(["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"], "5S")
        >>> Game(dealer=0, deals=[deal]).view(1)
        <View of seat 1: discard, scores (0, 0), holding AH 3S 7D 8C QH KH>
    """

    rules: Rules
    seat: int
    dealer: int
    own_crib: bool
    turn: int | None
    waiting: tuple[int, ...]
    phase: Phase
    scores: tuple[int, ...]
    previous_scores: tuple[int, ...]
    starter: Card | None
    pile: tuple[Card, ...]
    count: int
    events: tuple[Event, ...]
    hand: tuple[Card, ...]
    keep: tuple[Card, ...]
    discards: tuple[Card, ...]
    legal: tuple[Card, ...]
    cards_left: tuple[int, ...]
    winner: int | None
    to_count: tuple[Card, ...]
    counting_crib: bool

    @property
    def skunk_level(self) -> int | None:
        """As for `Game.skunk_level`."""
        return None if self.winner is None else skunk_level(self.rules, self.scores)

    def sample(
        self,
        seed: int | str | None = None,
        *,
        opponent: "Opponent | Literal['expert', 'random']" = "expert",
    ) -> "Game":
        """A game in this position, with the hidden cards drawn to fit all that this seat has seen.

        It honours the cards seen and every go, and owes nothing to the real hidden cards, or to the
        real deals to come. Its `deals` and its record begin with this deal.

        Args:
            seed: Fixes the draw and the later deals.
            opponent: How the others chose what to keep. With `"random"`, every holding that fits is
                equally likely.

        Examples:
            >>> view = Game(seed=1).view(0)
            >>> view.sample().view(0) == view
            True
        """
        # Here, since a guess at what others keep stands on this package.
        from cribscore.strategy.rollouts import sample_game

        return sample_game(self, seed, opponent)

    def to_dict(self) -> dict[str, Any]:
        """Every field as JSON data, fit to send to this seat's player.

        Examples:
            >>> Game(dealer=0).view(1).to_dict()["events"]
            [{'type': 'dealt', 'dealer': 0}]
        """
        return fields_data(self) | {"skunk_level": self.skunk_level}

    def __repr__(self) -> str:
        return (
            f"<View of seat {self.seat}: {self.phase}, scores {self.scores}, "
            f"holding {card_text(self.hand) or 'nothing'}>"
        )


def events_of_this_deal(view: View) -> tuple[Event, ...]:
    for start in range(len(view.events) - 1, -1, -1):
        if isinstance(view.events[start], Dealt):
            return view.events[start:]
    return ()


class Player(Protocol):
    """Anything that chooses moves from a `View`. It need not inherit from this class.

    Where the players count for themselves, a player may also have `claim(view)`, which gives the
    points that it claims for `view.to_count`. One without it counts correctly.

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
        """The cards to give to the crib."""

    def play(self, view: View, /) -> CardLike:
        """The card to lay. This is asked only when `view.legal` has one."""
