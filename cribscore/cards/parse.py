"""Turns an argument that holds cards into distinct `Card`s, and cards back into text."""

from collections.abc import Container, Iterable, Sequence
from typing import TypeAlias

from cribscore.cards.card import DECK, Card, card_of, not_card_text
from cribscore.cards.notation import LONGEST_TEXT, Token, read_text, too_long
from cribscore.cards.words import RANK_LETTERS, RANK_NAMES
from cribscore.errors import InvalidCardError, quote

CardLike: TypeAlias = Card | str
Cards: TypeAlias = str | Card | Iterable[Card | str]

PLAIN_SPELLINGS = {
    spelling: card
    for card in DECK
    for upper in (str(card), str(card).replace("T", "10"))
    for spelling in (upper, upper.lower(), upper.capitalize())
}


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Read cards from text, or from any iterable of `Card` and text, keeping their order.

    Raises:
        InvalidCardError: For an unknown or repeated card, a missing suit, a bare integer, or
            more than 1,000 characters.

    Examples:
        >>> parse_cards("5h, 10♦ and jack of spades")
        (Card('5H'), Card('TD'), Card('JS'))
    """
    return parse_suited(cards, "")


def parse_suited(cards: Cards, why_suits: str) -> tuple[Card, ...]:
    """As `parse_cards`; `why_suits` ends the message that refuses a bare rank."""
    plain = plain_cards(cards)
    if plain is not None:
        return plain
    tokens = read_tokens(cards)
    for token in tokens:
        if token.suit is None:
            source = f" in {quote(cards)}" if isinstance(cards, str) and len(cards) > 1 else ""
            raise InvalidCardError(f"'{token}'{source} has no suit{why_suits}")
    return assign_suits(tokens)[0]


def parse_ranks(cards: Cards) -> tuple[Card, ...]:
    """As `parse_cards`, but bare ranks get placeholder suits."""
    plain = plain_cards(cards)
    return assign_suits(read_tokens(cards))[0] if plain is None else plain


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


def read_tokens(cards: Cards) -> list[Token]:
    """Each card as written, with or without its suit. Repeats are not yet looked for."""
    if isinstance(cards, str):
        return read_text(cards)
    items, tokens = list_items(cards), []
    for item in items:
        if isinstance(item, Card):
            tokens.append(Token(item.rank, item.id % 4))
        else:
            tokens += read_text(item, separated=len(items) > 1)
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


def read_one(card: CardLike, what: str) -> Token:
    tokens = read_tokens(card)
    require_count(tokens, 1, what)
    return tokens[0]


def assign_suits(*groups: Sequence[Token]) -> list[tuple[Card, ...]]:
    """Cards for groups of tokens that come from one deck.

    A bare rank takes the least used suit that is free, so placeholders make no flush. They are
    handed out from the lowest rank up, so the order of typing does not change a hand.
    """
    tokens = [token for group in groups for token in group]
    taken: set[Token] = set()
    uses = [0, 0, 0, 0]
    cards: dict[int, Card] = {}
    for place, (rank, suit) in sorted(
        enumerate(tokens), key=lambda entry: (entry[1].suit is None, entry[1].rank)
    ):
        if suit is None:
            free = [suit for suit in range(4) if (rank, suit) not in taken]
            if not free:
                raise InvalidCardError(
                    f"there is a fifth {RANK_NAMES[rank - 1]} ('{RANK_LETTERS[rank - 1]}'), "
                    "and a deck has only four"
                )
            suit = min(free, key=uses.__getitem__)
        elif (rank, suit) in taken:
            raise InvalidCardError(f"'{Token(rank, suit)}' appears twice")
        taken.add(Token(rank, suit))
        uses[suit] += 1
        cards[place] = card_of(rank, suit)
    in_order = (cards[place] for place in range(len(tokens)))
    return [tuple(next(in_order) for _ in group) for group in groups]


def all_suited(tokens: Sequence[Token]) -> bool:
    """True if every card has a suit and False if none has, where a mixture could hide a flush."""
    bare = [token for token in tokens if token.suit is None]
    if bare and len(bare) < len(tokens):
        raise InvalidCardError(f"'{bare[0]}' has no suit: give a suit for every card, or for none")
    return not bare


def find_card(token: Token | Card, among: Iterable[Card]) -> list[Card]:
    """The cards that a token could mean."""
    if isinstance(token, Card):
        return [token] if token in among else []
    return [card for card in among if card.rank == token.rank and token.suit in (None, card.id % 4)]


def require_count(cards: Sequence[Card | Token], count: int, what: str, hint: str = "") -> None:
    if len(cards) != count:
        found = f"{len(cards)}: {quote(' '.join(map(str, cards)))}" if cards else "none"
        raise InvalidCardError(
            f"{what} must be {count} card{'s' * (count != 1)}, found {found}{hint}"
        )


def bare_cards(tokens: Iterable[Token], cards: Iterable[Card]) -> frozenset[Card]:
    """Those of the cards given to `tokens` whose suits are only placeholders."""
    return frozenset(card for token, card in zip(tokens, cards, strict=True) if token.suit is None)


def card_texts(cards: Iterable[Card], bare: Container[Card] = ()) -> list[str]:
    """Each card as it was written: the `bare` ones as a rank alone."""
    return [str(card)[0] if card in bare else str(card) for card in cards]


def card_text(cards: Iterable[Card], bare: Container[Card] = ()) -> str:
    """Cards as "5H 6D", or as "5-6" if all are `bare`."""
    texts = card_texts(cards, bare)
    return (" " if any(len(text) > 1 for text in texts) else "-").join(texts)
