"""Moves as values, and the moves that lie behind a deal's events."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

from cribscore.arguments import whole_score
from cribscore.cards import DECK, Card, CardLike, Cards, parse_cards
from cribscore.event import Event
from cribscore.game.events import Claimed, Discarded, Resigned
from cribscore.json_data import Tagged, fields_data
from cribscore.scoring import HIGHEST_HAND, Played


@dataclass(frozen=True)
class Move(Tagged):
    """What a player does: a `Discard`, a `Play`, a `Claim` or a `Resign`. Moves suit `match`.

    `View.moves` lists those that are legal, and `Game.apply` makes one.

    See Also:
        `Event` is what follows from a move, and `strategy.advise` ranks the moves.

    Examples:
        >>> game = Game(seed=1, dealer=0)
        >>> game.apply(game.view(1).moves[0], 1)
        (Discarded(seat=1),)
    """

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON data, with the kind of move as `type`.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> Play("5H").to_dict()
            {'type': 'play', 'card': '5H'}
        """
        return fields_data(self)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """The move that `to_dict` gave this data for.

        Args:
            data: JSON data, as `json.loads` gives it.

        Returns:
            The move.

        Raises:
            CribbageError: If it is not such data, saying where.

        Examples:
            >>> Move.from_dict({"type": "claim", "points": 8})
            Claim(points=8)
        """
        return cls._read(data, "move")


@dataclass(frozen=True, init=False, eq=False)
class Discard(Move):
    """Give cards to the crib. Their order makes no difference.

    Attributes:
        cards: The cards to throw.

    See Also:
        `Game.discard` is a short form of applying one, and `Discarded` is its event.

    Examples:
        >>> Discard("JH KD") == Discard("KD JH")
        True
    """

    cards: tuple[Card, ...]

    def __init__(self, cards: Cards) -> None:
        vars(self).update(cards=parse_cards(cards))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Discard) and set(self.cards) == set(other.cards)

    def __hash__(self) -> int:
        return hash(frozenset(self.cards))


@dataclass(frozen=True, init=False)
class Play(Move):
    """Lay a card.

    Attributes:
        card: The card to lay.

    See Also:
        `Game.play` is a short form of applying one, and `Played` is its event.

    Examples:
        >>> Play("5h")
        Play(card=Card('5H'))
    """

    card: Card

    def __init__(self, card: CardLike) -> None:
        vars(self).update(card=Card(card))


@dataclass(frozen=True, init=False)
class Claim(Move):
    """Say what a hand or crib is worth, from 0 to 29, where the players count for themselves.

    Attributes:
        points: The points claimed.

    See Also:
        `Game.claim` is a short form of applying one, and `Claimed` is its event.

    Examples:
        >>> Claim(8).points
        8
    """

    points: int

    def __init__(self, points: int) -> None:
        vars(self).update(points=whole_score("a claim", points, 0, HIGHEST_HAND))


@dataclass(frozen=True)
class Resign(Move):
    """Give up the game. Any seat may, at any time.

    The margin decides whether it is a skunk. To learn that beforehand, resign in a `Game.copy`.

    See Also:
        `Game.apply` makes it, and `Resigned` is its event.

    Examples:
        >>> print(*Game(scores=(95, 100)).apply(Resign(), 1))
        Seat 1 resigns. Side 0 wins.
    """


_PLAYS = tuple(map(Play, DECK))
CLAIMS = tuple(map(Claim, range(HIGHEST_HAND + 1)))


def plays_of(cards: Iterable[Card]) -> tuple[Play, ...]:
    return tuple([_PLAYS[card.id] if type(card) is Card else Play(card) for card in cards])


def discards_from(hand: Sequence[Card], count: int) -> tuple[Discard, ...]:
    """Every way to throw so many cards. The hand is read once, and not for each of them."""
    moves = []
    for cards in combinations(parse_cards(hand), count):
        moves.append(move := object.__new__(Discard))
        vars(move)["cards"] = cards
    return tuple(moves)


def cards_in_move(move: Move) -> tuple[Card, ...]:
    if isinstance(move, Play):
        return (move.card,)
    return move.cards if isinstance(move, Discard) else ()


def moves_in(
    events: Sequence[Event], discards: Sequence[tuple[Card, ...]]
) -> Iterator[tuple[int, Move]]:
    """The moves that led to a deal's events, each with its seat."""
    for event in events:
        if isinstance(event, Discarded):
            yield event.seat, Discard(discards[event.seat])
        elif isinstance(event, Played):
            yield event.seat, Play(event.card)
        elif isinstance(event, Claimed):
            yield event.seat, Claim(event.claimed)
        elif isinstance(event, Resigned):
            yield event.seat, Resign()
