"""The events of a game, other than those of the play. None holds a hidden card."""

from dataclasses import dataclass

from cribscore.cards.card import Card
from cribscore.cards.parse import card_text
from cribscore.event import Event, Names
from cribscore.scoring.score import Score


@dataclass(frozen=True, slots=True)
class CutForDeal(Event):
    """A seat cut a card for the first deal. The lowest rank deals, and ties cut again.

    Examples:
        >>> print(CutForDeal(0, Card("4D")))
        Seat 0 cuts 4D.
    """

    seat: int
    card: Card

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} cuts {self.card}."


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    """A deal began.

    Examples:
        >>> Game(dealer=1).events
        (Dealt(dealer=1),)
    """

    dealer: int

    def describe(self, names: Names) -> str:
        return f"{names[self.dealer]} deals."


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    """A seat gave cards to the crib.

    Examples:
        >>> print(Discarded(1))
        Seat 1 discards.
    """

    seat: int

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} discards."


@dataclass(frozen=True, slots=True)
class StarterTurned(Event):
    """The dealer turned the starter. `score` holds his heels, if it is a jack.

    Examples:
        >>> print(StarterTurned(0, Card("5S"), Score()))
        Seat 0 turns 5S.
    """

    seat: int
    card: Card
    score: Score

    def describe(self, names: Names) -> str:
        call = f": {self.score}" if self.score else ""
        return f"{names[self.seat]} turns {self.card}{call}."


@dataclass(frozen=True, slots=True)
class Shown(Event):
    """A seat counted its hand, or the dealer the crib. The cards are sorted.

    Examples:
        >>> hand = parse_cards("2C 4D 8H 8S")
        >>> print(Shown(0, hand, True, explain_hand(hand, "KD", crib=True)))
        Seat 0 shows the crib 2C 4D 8H 8S: a pair is two.
    """

    seat: int
    cards: tuple[Card, ...]
    crib: bool
    score: Score

    def describe(self, names: Names) -> str:
        crib = "the crib " if self.crib else ""
        return f"{names[self.seat]} shows {crib}{card_text(self.cards)}: {self.score}."


@dataclass(frozen=True, slots=True)
class Won(Event):
    """A side reached the target, and the game is over.

    Examples:
        >>> print(Won(1))
        Side 1 wins.
        >>> Won(1).describe(["Ann", "Bob", "Cy", "Di"])
        'Bob and Di win.'
    """

    side: int

    def describe(self, names: Names) -> str:
        if len(names) == 4:
            return f"{' and '.join(names[self.side :: 2])} win."
        return f"{names[self.side]} wins."

    def __str__(self) -> str:
        return f"Side {self.side} wins."
