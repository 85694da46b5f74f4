"""Deals, scripted or shuffled from a seed.

A seed must give the same deals for ever, which neither `random` nor numpy promises. So every
shuffle is read from SHAKE-256, as docs/records.md specifies. Nothing here may change its output.
"""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import count
from operator import itemgetter

import numpy as np

from cribscore.cards import DECK, Card, CardLike, Cards, card_text, parse_cards, require_count
from cribscore.errors import CribbageError, InvalidCardError, quote
from cribscore.event import Log, log_of
from cribscore.game.events import CutForDeal
from cribscore.game.rules import Rules, deals_extra_card, hand_sizes, throwers
from cribscore.scoring import list_hands

_LONGEST_SEED = 1000
_TOO_LARGE = 10**_LONGEST_SEED
Hands = tuple[tuple[Card, ...], ...]
_FIVE_CARD = Rules(variant="five-card")


@dataclass(frozen=True, init=False)
class Deal:
    """The cards of one deal, to script a game with.

    Attributes:
        hands: The cards dealt to each seat: six each for two players, and five for more or in
            five-card cribbage. With five or six players, those who throw nothing have four.
        starter: The card to be turned.
        extra: The card dealt straight to the crib, with three players only.

    See Also:
        `Game` takes a list of them as `deals`, and `DealRecord` is a deal that a game has had.

    Examples:
        >>> Deal(["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"], "5S")
        Deal(['5H 5D 5C JS 2C 9D', 'AH 3S 7D 8C QH KH'], '5S')
    """

    hands: tuple[tuple[Card, ...], ...]
    starter: Card
    extra: Card | None

    def __init__(
        self, hands: Iterable[Cards], starter: CardLike, extra: CardLike | None = None
    ) -> None:
        dealt = tuple([parse_cards(hand) for hand in list_hands(hands)])
        rules = Rules(players=len(dealt))
        if len(dealt) == 2 and len(dealt[0]) == len(dealt[1]) == _FIVE_CARD.cards_dealt:
            rules = _FIVE_CARD
        sizes = sorted(hand_sizes(rules, 0))
        for hand, size in zip(sorted(dealt, key=len), sizes, strict=True):
            which = "each hand" if len(set(sizes)) == 1 else f"of hands of {sizes} cards, one"
            require_count(hand, size, f"with {rules.players} players, {which}")
        if deals_extra_card(rules) != (extra is not None):
            raise InvalidCardError(
                "extra, the card dealt to the crib, is needed with three players and only then"
            )
        singles = [Card(starter)] if extra is None else [Card(starter), Card(extra)]
        parse_cards([card for cards in (*dealt, singles) for card in cards])
        vars(self).update(vars(unchecked_deal(dealt, *singles)))

    def __repr__(self) -> str:
        extra = "" if self.extra is None else f", extra='{self.extra}'"
        return f"Deal({[card_text(hand) for hand in self.hands]}, '{self.starter}'{extra})"


def seed_text(seed: object) -> str:
    """The text that shuffles are derived from. With no seed it is 128 secret bits."""
    if seed is None:
        return secrets.token_hex(16)
    if isinstance(seed, int | np.integer) and not isinstance(seed, bool):
        seed = str(int(seed)) if abs(int(seed)) < _TOO_LARGE else seed
    if not isinstance(seed, str) or len(seed) > _LONGEST_SEED:
        raise CribbageError(
            f"seed must be an int or a str of at most {_LONGEST_SEED:,} characters, "
            f"not {quote(seed)}"
        )
    return str(seed)


def derive(seed: str, purpose: str, number: int, size: int) -> bytes:
    """`size` bytes that give away neither the seed nor anything else derived from it."""
    message = f"cribscore:{purpose}:{number}:{seed}"
    return hashlib.shake_256(message.encode("utf-8", "surrogatepass")).digest(size)


def _draw(seed: str, purpose: str, number: int, cards: int) -> tuple[Card, ...]:
    entropy = int.from_bytes(derive(seed, purpose, number, 32), "big")
    pack = [*DECK]
    drawn = []
    for left in range(len(pack), len(pack) - cards, -1):
        entropy, place = divmod(entropy, left)
        drawn.append(pack.pop(place))
    return tuple(drawn)


def shuffled_deal(rules: Rules, seed: str, number: int, dealer: int) -> Deal:
    """Deal `number` (from 0), a card at a time from the dealer's left."""
    dealt, places = _places(rules.players, rules.cards_dealt, dealer)
    cards = _draw(seed, "deal", number, dealt + deals_extra_card(rules) + 1)
    return unchecked_deal(places(cards), cards[-1], *cards[dealt:-1])


@cache
def _places(players: int, share: int, dealer: int) -> tuple[int, Callable[..., Hands]]:
    """How many cards go to the players, and what picks out each seat's from those drawn."""
    dealt = players * share - (players - len(throwers(players, dealer)))
    firsts = [(seat - dealer - 1) % players for seat in range(players)]
    return dealt, itemgetter(*(slice(first, dealt, players) for first in firsts))


def unchecked_deal(hands: Hands, starter: Card, extra: Card | None = None) -> Deal:
    deal = object.__new__(Deal)
    vars(deal).update(hands=hands, starter=starter, extra=extra)
    return deal


def cut_for_deal(rules: Rules, seed: str) -> tuple[int, Log]:
    """The first dealer, who cuts the lowest rank, and every cut that it took."""
    seats = list(range(rules.players))
    cuts: Log = ()
    attempts = count()
    while len(seats) > 1:
        cards = _draw(seed, "cut", next(attempts), len(seats))
        cuts += log_of(map(CutForDeal, seats, cards))
        lowest = min(cards).rank
        seats = [seat for seat, card in zip(seats, cards, strict=True) if card.rank == lowest]
    return seats[0], cuts
