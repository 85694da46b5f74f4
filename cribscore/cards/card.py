"""The 52 cards."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import total_ordering
from typing import Any, NoReturn, SupportsIndex, overload

from cribscore.arguments import whole_number
from cribscore.errors import CribbageError, InvalidCardError, quote
from cribscore.notation import (
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_SPELLINGS,
    SUIT_SYMBOLS,
    Token,
    rank_face,
    read_card,
)

JACK = 11
RANK_VALUES = tuple(min(rank, 10) for rank in range(1, 14))


class Suit(StrEnum):
    """The four suits, in the order that card ids use.

    Attributes:
        CLUBS: Written C.
        DIAMONDS: Written D.
        HEARTS: Written H.
        SPADES: Written S.
        symbol: ♣, ♦, ♥ or ♠.

    See Also:
        Each `Card` has one.

    Examples:
        >>> Card("5H").suit is Suit.HEARTS
        True
        >>> [str(suit) for suit in Suit]
        ['clubs', 'diamonds', 'hearts', 'spades']
        >>> Suit.DIAMONDS.symbol
        '♦'
    """

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @property
    def symbol(self) -> str:
        return SUIT_SYMBOLS[list(Suit).index(self)]


@total_ordering
class Card:
    """One playing card: immutable, hashable, and ordered by rank and then suit.

    Make one from text, as `Card("5H")`, or from a rank and a suit, as `Card(5, Suit.HEARTS)`. The
    suit may also be its letter, its symbol or its name.

    Functions that take bare ranks, such as `parse_deal`, return cards that have no suit. For
    those, `has_suit` is false, `suit` raises an error, and `id` is only a stand-in.

    Attributes:
        rank: 1 (ace) to 13 (king).
        suit: The card's suit.
        value: What it adds to a count: 1 to 10.
        id: `4 * (rank - 1) + suit`, with the suits in the order CDHS.
        symbol: The card as it is printed, such as `10♦`.
        has_suit: False for a card that was given as a bare rank.

    See Also:
        `parse_cards` reads several cards, and `DECK` holds all 52.

    Examples:
        >>> card = Card("queen of hearts")
        >>> card, card.rank, card.value, card.id
        (Card('QH'), 12, 10, 46)
        >>> Card(10, Suit.DIAMONDS).symbol
        '10♦'
    """

    # Only 52 instances of this class exist, so equality is identity.
    # `_card_id` repeats `id` under a name that no other library's cards have, which lets
    # score_hand check a card's type by reading it.
    __slots__ = ("_card_id", "id", "rank", "suit", "value")

    rank: int
    suit: Suit
    value: int
    id: int
    _card_id: int

    @overload
    def __new__(cls, text: str | Card) -> Card: ...

    @overload
    def __new__(cls, rank: SupportsIndex, suit: Suit | str) -> Card: ...

    def __new__(cls, text: Any = None, suit: Any = None, *, rank: Any = None) -> Card:  # type: ignore[misc]
        if rank is not None and text is not None:
            raise InvalidCardError("give a card as text, or as a rank and a suit, but not both")
        if suit is not None or rank is not None:
            return _by_rank_and_suit(text if rank is None else rank, suit)
        if isinstance(text, Card):
            if is_bare(text):
                raise InvalidCardError(f"'{text}' has no suit")
            return text
        if not isinstance(text, str):
            raise not_card_text(text)
        tokens = read_card(text)
        if len(tokens) != 1:
            raise InvalidCardError(f"expected one card, found {len(tokens)} in {quote(text)}")
        if tokens[0].suit is None:
            raise InvalidCardError(f"{quote(text)} has no suit")
        return card_of(tokens[0].rank, tokens[0].suit)

    @property
    def symbol(self) -> str:
        return rank_face(self.rank) + SUIT_SYMBOLS[self.id % 4]

    @property
    def has_suit(self) -> bool:
        return not is_bare(self)

    @staticmethod
    def from_id(id: int) -> Card:
        """The card with this id, from 0 to 51.

        Args:
            id: The card's place in `DECK`, from 0 to 51.

        Returns:
            The card.

        Raises:
            InvalidCardError: If the id is not a whole number from 0 to 51.

        Examples:
            >>> Card.from_id(18)
            Card('5H')
        """
        try:
            return DECK[whole_number("a card id", id, 0, 51)]
        except CribbageError as error:
            raise InvalidCardError(str(error)) from None

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.id % 4]

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __hash__(self) -> int:
        # Not the address, so that a set of cards has the same order in every process.
        return self.id

    def __lt__(self, other: Card) -> bool:
        return self.id < other.id if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[Callable[..., Card], tuple[Any, ...]]:
        return Card.from_id, (self.id,)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Card cannot be changed")


class BareCard(Card):
    """A card that was given without its suit.

    It matches no suit, equals no whole card, and is written as its rank. Its `id` is that of a card
    that stands in for it, so that two of a rank differ and the tables can be read.
    """

    __slots__ = ()

    @property
    def suit(self) -> NoReturn:  # type: ignore[override]
        raise InvalidCardError(f"'{self}' was given without its suit")

    @property
    def symbol(self) -> str:
        return rank_face(self.rank)

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1]

    def __repr__(self) -> str:
        return f"<Card {self}>"

    def __reduce__(self) -> tuple[Callable[..., Card], tuple[Any, ...]]:
        return card_of, (self.rank, self.id % 4, type(self))


class MatchedCard(BareCard):
    """A bare card that is known to share its suit with the others of its kind, as in a flush."""

    __slots__ = ()


def _make_card(rank: int, suit: int, kind: type[Card]) -> Card:
    card = object.__new__(kind)
    object.__setattr__(card, "rank", rank)
    object.__setattr__(card, "value", RANK_VALUES[rank - 1])
    object.__setattr__(card, "id", 4 * (rank - 1) + suit)
    if kind is Card:
        object.__setattr__(card, "suit", list(Suit)[suit])
        object.__setattr__(card, "_card_id", card.id)
    return card


_PACKS = {
    kind: tuple(_make_card(rank, suit, kind) for rank in range(1, 14) for suit in range(4))
    for kind in (Card, BareCard, MatchedCard)
}
BARE_PACK = _PACKS[BareCard]
DECK: tuple[Card, ...] = _PACKS[Card]
"""The 52 cards in the order of their ids.

Examples:
    >>> DECK[0], DECK[18], DECK[-1]
    (Card('AC'), Card('5H'), Card('KS'))
"""


def card_of(rank: int, suit: int, kind: type[Card] = Card) -> Card:
    return _PACKS[kind][4 * (rank - 1) + suit]


def _by_rank_and_suit(rank: object, suit: object) -> Card:
    number = SUIT_SPELLINGS.get(suit.lower()) if isinstance(suit, str) else None
    if number is None:
        raise InvalidCardError(f"suit must be a Suit, such as Suit.HEARTS, not {quote(suit)}")
    try:
        return card_of(whole_number("rank", rank, 1, len(RANK_LETTERS)), number)
    except CribbageError as error:
        raise InvalidCardError(*error.args) from None


def is_bare(card: Card) -> bool:
    return isinstance(card, BareCard)


def any_bare(cards: Iterable[Card]) -> bool:
    return any(map(is_bare, cards))


def known_to_match(card: Card, other: Card) -> bool:
    """Whether two cards are known to be of one suit."""
    return card.id % 4 == other.id % 4 and type(card) is type(other) is not BareCard


def ids_left(seen: Iterable[Card]) -> list[int]:
    """Of the rest of the pack. A bare card takes its stand-in's place."""
    taken = {card.id for card in seen}
    return [id for id in range(len(DECK)) if id not in taken]


def as_token(card: Card) -> Token:
    if is_bare(card):
        return Token(card.rank, None, matched=isinstance(card, MatchedCard))
    return Token(card.rank, card.id % 4)


def not_card_text(value: object) -> InvalidCardError:
    if hasattr(value, "__index__") and not hasattr(value, "__len__"):
        return InvalidCardError(
            f"the bare integer {quote(value)} could be a rank or an id: "
            "write it as text, or use Card(rank, suit) or Card.from_id"
        )
    return InvalidCardError(f"{quote(value)} is not a card: expected a Card or text such as '5H'")
