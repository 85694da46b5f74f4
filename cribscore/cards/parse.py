"""Turns an argument that holds cards into distinct `Card`s, and cards back into text."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from cribscore.cards.card import (
    BARE_PACK,
    BareCard,
    Card,
    MatchedCard,
    as_token,
    card_of,
    not_card_text,
)
from cribscore.errors import Argument, InvalidCardError, quote
from cribscore.notation import (
    COURT_NUMBERS,
    LONGEST_TEXT,
    RANK_LETTERS,
    RANK_NAMES,
    RANK_OF_SIGN,
    SUITED_TOKENS,
    Token,
    Written,
    WrittenPlay,
    plain_words,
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

PLAIN_SPELLINGS = {
    spelling: card_of(rank, suit)
    for spelling, (rank, suit, _) in SUITED_TOKENS.items()
    if suit is not None
}


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Read cards from text, or from any iterable of `Card` and text, keeping their order.

    Args:
        cards: A list of cards in the [notation](../notation.md), each with its suit, or an iterable
            of `Card`s and such texts.

    Returns:
        A tuple of cards.

    Raises:
        InvalidCardError: For an unknown or repeated card, a missing suit, a bare integer, a label
            such as `cut`, or more than 1,000 characters.

    See Also:
        `parse_deal` reads a text with a starter, a throw or a score, and takes bare ranks.

    Examples:
        >>> parse_cards("5h, 10♦ and jack of spades")
        (Card('5H'), Card('TD'), Card('JS'))
    """
    plain = plain_cards(cards)
    if plain is not None:
        return plain
    tokens = read_tokens(cards)
    for token in tokens:
        if token.suit is None:
            source = f" in {quote(cards)}" if isinstance(cards, str) and len(cards) > 1 else ""
            raise InvalidCardError(f"'{token}'{source} has no suit")
    return assign_suits(tokens)[0]


def parse_ranks(cards: Cards) -> tuple[Card, ...]:
    """As `parse_cards`, but a bare rank becomes a `BareCard`."""
    plain = plain_ranks(cards)
    return assign_suits(read_tokens(cards))[0] if plain is None else plain


def plain_cards(cards: object) -> tuple[Card, ...] | None:
    """The quick way through for distinct cards with suits, as `Card`s or plain text. Else None."""
    items = _plain_items(cards)
    return None if items is None else _suited_cards(items)


def plain_ranks(cards: object, *more: object) -> tuple[Card, ...] | None:
    """As `plain_cards`, with `more` single cards after them, and they may all be bare ranks."""
    items = _plain_items(cards)
    if items is None:
        return None
    items = (*items, *more)
    is_bare = items and type(items[0]) is str and items[0] in RANK_OF_SIGN
    return _bare_cards(items) if is_bare else _suited_cards(items)


def _plain_items(cards: object) -> Sequence[object] | None:
    if type(cards) is tuple or type(cards) is list:
        return cards
    return plain_words(cards) if type(cards) is str else None


def _suited_cards(items: Sequence[object]) -> tuple[Card, ...] | None:
    found = []
    seen = 0
    for item in items:
        card = PLAIN_SPELLINGS.get(item) if type(item) is str else item
        if type(card) is not Card or seen >> card.id & 1:
            return None
        seen |= 1 << card.id
        found.append(card)
    return tuple(found)


def _bare_cards(signs: Sequence[Any]) -> tuple[Card, ...] | None:
    """What `assign_suits` comes to for bare ranks alone: the suits in turn, from the lowest up."""
    try:
        ranks = [RANK_OF_SIGN[sign] for sign in signs]
    except (KeyError, TypeError):
        return None
    ascending, found = sorted(ranks), []
    if len(ranks) > 4 and any(map(int.__eq__, ascending, ascending[4:])):
        return None
    for rank in ranks:
        place = ascending.index(rank)
        ascending[place] = 0
        found.append(BARE_PACK[4 * rank - 4 + place % 4])
    return tuple(found)


def read_tokens(cards: Cards) -> list[Token]:
    """Each card as written. Repeats are not looked for."""
    if isinstance(cards, str):
        return read_text(cards)
    items, tokens = list_items(cards), []
    for item in items:
        if isinstance(item, Card):
            tokens.append(as_token(item))
        else:  # Among other cards, "12" is a queen.
            is_one_card = len(items) > 1 and item.strip() in COURT_NUMBERS
            tokens += read_card(item) if is_one_card else read_text(item)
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
        length += (
            (len(item) or 1) if isinstance(item, str) else 2
        )  # Also bounds an endless iterator.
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
    return read_order(", ".join(map(str, items)))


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
    """As `card_text`, with "flush" after a keep that was given as one."""
    is_flush = all(isinstance(card, MatchedCard) for card in keep)
    return f"{card_text(keep)} flush" if is_flush else card_text(keep)


def rank_text(cards: Iterable[Card]) -> str:
    """As "5-6", whatever is known of the suits."""
    return "-".join(RANK_LETTERS[card.rank - 1] for card in cards)


def spaced_text(cards: Iterable[Card]) -> str:
    """As "5H 6D" or "5 6", for a cell. A spreadsheet would make a date of 5-6."""
    return " ".join(map(str, cards))
