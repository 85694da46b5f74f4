"""Turns an argument that holds cards into distinct `Card`s, and cards back into text."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from cribscore.cards.card import DECK, BareCard, Card, MatchedCard, as_token, card_of, not_card_text
from cribscore.errors import Argument, InvalidCardError, quote
from cribscore.notation import (
    LONGEST_TEXT,
    RANK_LETTERS,
    RANK_NAMES,
    Marker,
    Token,
    Written,
    WrittenPlay,
    read_card,
    read_order,
    read_text,
    require_count,
    too_long,
)

CardLike: TypeAlias = Card | str
"""One card, or text that names one."""

Cards: TypeAlias = str | Card | Iterable[Card | str]
"""Any number of cards: one text, or an iterable of cards and texts."""

# Where cards are just a collection, a text may say what each of them is.
ANY_ROLE = (Marker.KEEP, Marker.THROW, Marker.STARTER)
PLAIN_SPELLINGS = {
    spelling: card
    for card in DECK
    for upper in (str(card), str(card).replace("T", "10"))
    for spelling in (upper, upper.lower(), upper.capitalize())
}


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Read cards from text, or from any iterable of `Card` and text, keeping their order.

    Args:
        cards: The text, or the iterable.

    Returns:
        A tuple of cards.

    Raises:
        InvalidCardError: For an unknown or repeated card, a missing suit, a bare integer, or
            more than 1,000 characters.

    Examples:
        >>> parse_cards("5h, 10♦ and jack of spades")
        (Card('5H'), Card('TD'), Card('JS'))
    """
    plain = plain_cards(cards)
    if plain is not None:
        return plain
    tokens = read_tokens(cards, ANY_ROLE)
    for token in tokens:
        if token.suit is None:
            source = f" in {quote(cards)}" if isinstance(cards, str) and len(cards) > 1 else ""
            raise InvalidCardError(f"'{token}'{source} has no suit")
    return assign_suits(tokens)[0]


def parse_ranks(cards: Cards) -> tuple[Card, ...]:
    """As `parse_cards`, but a bare rank becomes a `BareCard`."""
    plain = plain_cards(cards)
    return assign_suits(read_tokens(cards, ANY_ROLE))[0] if plain is None else plain


def plain_cards(cards: object) -> tuple[Card, ...] | None:
    """The quick way through for distinct `Card`s or clean text; None for all else."""
    items: Sequence[object]
    if type(cards) is tuple or type(cards) is list:
        items = cards
    elif type(cards) is str and len(cards) <= LONGEST_TEXT:
        items = cards.split()
    else:
        return None
    found = []
    seen = 0
    for item in items:
        card = PLAIN_SPELLINGS.get(item) if type(item) is str else item
        if type(card) is not Card or seen >> card.id & 1:
            return None
        seen |= 1 << card.id
        found.append(card)
    return tuple(found)


def read_tokens(cards: Cards, roles: tuple[Marker, ...] = (Marker.KEEP,)) -> list[Token]:
    """Each card as written, in a text that may name these `roles`. Repeats are not looked for."""
    if isinstance(cards, str):
        return read_text(cards, roles=roles)
    items, tokens = list_items(cards), []
    for item in items:
        if isinstance(item, Card):
            tokens.append(as_token(item))
        else:
            tokens += read_text(item, separated=len(items) > 1, roles=roles)
    return tokens


def list_items(cards: Cards) -> list[Card | str]:
    if isinstance(cards, str | Card):
        cards = (cards,)
    if isinstance(cards, bytes | bytearray):
        raise not_card_text(cards)
    try:
        stream = iter(cards)
    except TypeError:
        raise not_card_text(cards) from None
    items = []
    length = 0
    for item in stream:
        if not isinstance(item, Card | str):
            raise not_card_text(item)
        items.append(item)
        length += len(str(item)) or 1  # Also bounds an endless iterator.
        if length > LONGEST_TEXT:
            raise too_long(items)
    return items


def read_one(card: CardLike, what: str | Argument) -> Token:
    tokens = read_card(card) if isinstance(card, str) else read_tokens(card)
    require_count(tokens, 1, what)
    return tokens[0]


class _MarkedCards(tuple[Card, ...]):
    """The cards of a play, which bring their marks along for `read_play`."""

    written: WrittenPlay


def played_cards(play: WrittenPlay) -> tuple[Card, ...]:
    cards = _MarkedCards(assign_suits(play.tokens)[0])
    cards.written = play
    return cards


def read_play(order: Cards) -> WrittenPlay:
    """The marks are read here, and checked by `scoring.plays`."""
    if isinstance(order, _MarkedCards):
        return order.written
    items = list_items(order)
    if all(isinstance(item, Card) for item in items):
        return WrittenPlay(list(map(Written, read_tokens(items))), False)
    return read_order(list(map(str, items)))


def assign_suits(*groups: Sequence[Token]) -> list[tuple[Card, ...]]:
    """Cards for groups of tokens that come from one deck.

    A bare rank stands in for the least used suit that is free, so makes no flush. The suits are
    handed out from the lowest rank up, so the order of typing does not change a hand.
    """
    tokens = [token for group in groups for token in group]
    taken: set[tuple[int, int]] = set()
    uses = [0, 0, 0, 0]
    cards: dict[int, Card] = {}
    shared_suit = _suit_for_matched(tokens)
    for place, (rank, suit, matched) in sorted(
        enumerate(tokens), key=lambda at: (at[1].suit is None and not at[1].matched, at[1].rank)
    ):
        kind: type[Card] = Card
        if matched:
            kind, suit = MatchedCard, shared_suit
        elif suit is None:
            free = [suit for suit in range(4) if (rank, suit) not in taken]
            if not free:
                raise InvalidCardError(
                    f"there is a fifth {RANK_NAMES[rank - 1]} ('{RANK_LETTERS[rank - 1]}'), "
                    "and a deck has only four"
                )
            kind, suit = BareCard, min(free, key=uses.__getitem__)
        if (rank, suit) in taken:
            raise InvalidCardError(f"'{tokens[place]}' appears twice")
        taken.add((rank, suit))
        uses[suit] += 1
        cards[place] = card_of(rank, suit, kind)
    in_order = (cards[place] for place in range(len(tokens)))
    return [tuple(next(in_order) for _ in group) for group in groups]


def _suit_for_matched(tokens: Sequence[Token]) -> int:
    ranks = {token.rank for token in tokens if token.matched}
    if not ranks:
        return 0
    suits = [token.suit for token in tokens]
    free = set(range(4)) - {token.suit for token in tokens if token.rank in ranks}
    if not free:
        raise InvalidCardError("there can be no flush: the other cards leave no suit for it")
    return min(sorted(free), key=suits.count)


def find_card(token: Token | Card, among: Iterable[Card]) -> list[Card]:
    """The cards that a token could mean."""
    if isinstance(token, Card):
        return [token] if token in among else []
    return [card for card in among if card.rank == token.rank and token.suit in (None, card.id % 4)]


def card_texts(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


def card_text(cards: Iterable[Card]) -> str:
    """Cards as "5H 6D", or as "5-6" if all are bare."""
    texts = card_texts(cards)
    return (" " if any(len(text) > 1 for text in texts) else "-").join(texts)


def keep_text(keep: Sequence[Card]) -> str:
    """The same for a keep, which says so if it was given as a flush."""
    is_flush = all(isinstance(card, MatchedCard) for card in keep)
    return f"{card_text(keep)} flush" if is_flush else card_text(keep)


def rank_text(cards: Iterable[Card]) -> str:
    """As "5-6", whatever is known of the suits."""
    return "-".join(RANK_LETTERS[card.rank - 1] for card in cards)


def spaced_text(cards: Iterable[Card]) -> str:
    """As "5H 6D" or "5 6", for a cell. A spreadsheet would make a date of 5-6."""
    return " ".join(map(str, cards))
