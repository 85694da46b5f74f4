"""Which ranks a suit is for, where it is not written on each card."""

from dataclasses import dataclass
from enum import Enum, auto

from cribscore.errors import InvalidCardError, quote
from cribscore.notation.reader import Gap, Width, ambiguous
from cribscore.notation.tokens import Token
from cribscore.notation.vocabulary import SUIT_SYMBOLS

_A_HAND = 4  # Before so many ranks, as in "H: 2 4 6 8", a letter may be an initial.


@dataclass(slots=True, eq=False)
class Entry:
    """A card of a list that is being read."""

    rank: int
    text: str  # The word or phrase that it is part of.
    gap: Gap  # Before it.
    suit: int | None = None
    in_words: bool = False
    has_article: bool = False
    is_counted: bool = False

    @property
    def token(self) -> Token:
        return Token(self.rank, self.suit)


class Link(Enum):
    """How a suit stands to its ranks."""

    LOOSE = auto()  # ♥ 6 7, or 6 7 ♥
    BEFORE = auto()  # ♥67
    AFTER = auto()  # 67♥
    OF = auto()  # 6 and 7 of hearts
    ALL = auto()  # 6 7 all hearts


@dataclass(slots=True, eq=False)
class LoneSuit:
    """A suit that is not joined to just one rank."""

    suit: int
    text: str
    gap: Gap
    link: Link

    @property
    def is_a_letter(self) -> bool:
        return self.text.isascii() and (len(self.text) == 1 or self.link is Link.BEFORE)


@dataclass(slots=True)
class _Group:
    """A suit, and the cards that it could be for, from the nearest outwards."""

    suit: int
    text: str
    cards: list[Entry]
    is_sure: bool = False  # Whether its own form says that it is for them all.
    is_on_a_card: bool = False


def give_suits(pieces: list[Entry | LoneSuit]) -> list[Entry]:
    """The cards, each with any suit that is for it."""
    cards = [piece for piece in pieces if isinstance(piece, Entry)]
    groups = _groups(pieces)
    reached = {card: group.suit for group in groups for card in group.cards}
    named = [group.suit for group in groups]
    falls_into_suits = len(reached) == len(cards) and 1 < len(named) == len(set(named))
    for group in groups:
        group.cards[0].suit = group.suit
    for group in (group for group in groups if len(group.cards) > 1):
        if group.is_on_a_card and not falls_into_suits:
            continue
        is_alike = len({card.in_words for card in group.cards}) == 1
        if not group.is_sure and (group.is_on_a_card or not falls_into_suits or not is_alike):
            one = " ".join(str(card.token) for card in cards)
            other = " ".join(str(Token(c.rank, reached.get(c, c.suit))) for c in cards)
            raise ambiguous(group.text, one, other, "write it as one of those")
        members = set(group.cards)
        for place, card in enumerate(card for card in cards if card in members):
            card.suit, card.gap = group.suit, Gap() if place else card.gap
    return cards


def _groups(pieces: list[Entry | LoneSuit]) -> list[_Group]:
    groups: list[_Group] = []
    taken: set[Entry] = set()

    def reach(start: int, step: int) -> list[Entry]:
        """The bare ranks from there on. An article begins a new card."""
        found: list[Entry] = []
        for at in range(start, len(pieces) if step > 0 else -1, step):
            card = pieces[at]
            if not isinstance(card, Entry) or card.suit is not None or card in taken:
                break
            if card.is_counted or (found and (card if step > 0 else found[-1]).has_article):
                break
            found.append(card)
        return found

    for at, piece in enumerate(pieces):
        if isinstance(piece, LoneSuit):
            cards = [] if piece.link is Link.BEFORE else reach(at - 1, -1)
            if not cards and piece.link in (Link.BEFORE, Link.LOOSE):
                cards = reach(at + 1, 1)
                if len(cards) >= _A_HAND and piece.is_a_letter:
                    remedy = "write a suit as a symbol or a word, and a label in full, as 'hand'"
                    raise ambiguous(piece.text, "a suit", "short for a label", remedy)
                for first in cards[:1]:
                    first.gap = piece.gap
            if not cards:
                raise InvalidCardError(
                    f"{quote(piece.text)} is a suit with no rank: put it just after its cards, "
                    "as in '5H' or '2 4 6 8 K all hearts'"
                )
            group = _Group(piece.suit, piece.text, cards, _is_sure(piece.link, cards))
        elif piece.suit is not None:
            # Only a symbol could be meant for its neighbours too, as in "♠A K 5 ♥J 3".
            step = (piece.text[0] in SUIT_SYMBOLS) - (piece.text[-1] in SUIT_SYMBOLS)
            cards = [piece, *(reach(at + step, step) if step else ())]
            group = _Group(piece.suit, piece.text, cards, is_on_a_card=True)
        else:
            continue
        if not group.is_sure and len({card.rank for card in cards}) < len(cards):
            del cards[1:]  # No suit has a rank twice.
        if not group.is_on_a_card:
            taken.update(cards)
        groups.append(group)
    return groups


def _is_sure(link: Link, cards: list[Entry]) -> bool:
    """As "all hearts" is, and "6, 7 and 9 of hearts", and "6-7-9 of hearts"."""
    if link is not Link.OF or len({card.in_words for card in cards}) > 1:
        return link is Link.ALL
    widths = {card.gap.width for card in cards[:-1]}
    return widths <= {Width.JOINED} or (widths == {Width.COMMA} and cards[0].gap.has_and)
