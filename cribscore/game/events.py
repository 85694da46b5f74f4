"""The events of a game, other than those of the play. None holds a hidden card."""

from dataclasses import dataclass, field

from cribscore.cards import Card
from cribscore.event import Event, Names, Spell
from cribscore.game.rules import has_partners
from cribscore.scoring import CountEnded, Played, Score
from cribscore.text import does, listed

_SKUNKS = ("", ", with a skunk", ", with a double skunk")


@dataclass(frozen=True, slots=True)
class CutForDeal(Event):
    """A seat cut a card for the first deal. The lowest rank deals, and ties cut again.

    Attributes:
        seat: Who cut.
        card: The card that they cut.

    See Also:
        `Dealt` follows the cuts. `StarterTurned` is the cut within a deal.

    Examples:
        >>> print(CutForDeal(0, Card("4D")))
        Seat 0 cuts 4D.
    """

    seat: int
    card: Card

    def _words(self, names: Names, spell: Spell) -> str:
        return f"{does(names[self.seat], 'cut')} {spell([self.card])}."


@dataclass(frozen=True, slots=True)
class ThreeForLast(Event):
    """In five-card cribbage, the first non-dealer pegged three before the first deal.

    Attributes:
        seat: The non-dealer.
        score: The three points.

    See Also:
        `VariantName` chooses five-card cribbage.

    Examples:
        >>> print(Game(Rules(variant="five-card"), dealer=0).events[0])
        Seat 1 scores three for last.
    """

    seat: int
    score: Score

    def _words(self, names: Names, spell: Spell) -> str:
        return f"{does(names[self.seat], 'score')} {self.score}."


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    """A deal began.

    Attributes:
        dealer: The seat that dealt.

    See Also:
        `View.hand` has a seat's own cards, and `Discarded` comes next.

    Examples:
        >>> Game(dealer=1).events
        (Dealt(dealer=1),)
    """

    dealer: int

    def _words(self, names: Names, spell: Spell) -> str:
        return f"{does(names[self.dealer], 'deal')}."


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    """A seat gave cards to the crib.

    Attributes:
        seat: The seat that discarded. Its cards stay hidden.

    See Also:
        `Discard` is the move, and `View.discards` has a seat's own throw.

    Examples:
        >>> print(Discarded(1))
        Seat 1 discards.
    """

    seat: int

    def _words(self, names: Names, spell: Spell) -> str:
        return f"{does(names[self.seat], 'discard')}."


@dataclass(frozen=True, slots=True)
class StarterTurned(Event):
    """The dealer turned the starter. `score` holds his heels, if it is a jack.

    Attributes:
        seat: The dealer.
        card: The starter.
        score: His heels, or nothing.

    See Also:
        `Played` comes next, and `CutForDeal` is the cut for the first deal.

    Examples:
        >>> print(StarterTurned(0, Card("5S"), Score()))
        Seat 0 turns 5S.
    """

    seat: int
    card: Card
    score: Score

    def _words(self, names: Names, spell: Spell) -> str:
        call = f": {self.score}" if self.score else ""
        return f"{does(names[self.seat], 'turn')} {spell([self.card])}{call}."


@dataclass(frozen=True, slots=True)
class Shown(Event):
    """A seat counted its hand, or the dealer the crib.

    Attributes:
        seat: The seat whose hand or crib it is.
        cards: The hand or crib, sorted, without the starter.
        crib: Whether it is the crib that is counted.
        score: What the cards are worth, with the reasons.
        starter: The card turned. A game's own events always have it.

    See Also:
        `Claimed` takes its place where the players count, and `explain_hand` scores any hand.

    Examples:
        >>> hand = parse_cards("2C 4D 8H 8S")
        >>> print(Shown(0, hand, True, explain_hand(hand, "KD", crib=True)))
        Seat 0 shows the crib 2C 4D 8H 8S: a pair is two.
    """

    seat: int
    cards: tuple[Card, ...]
    crib: bool
    score: Score
    starter: Card | None = None

    def _words(self, names: Names, spell: Spell) -> str:
        crib = "the crib " if self.crib else ""
        return f"{does(names[self.seat], 'show')} {crib}{spell(self.cards)}: {self.score}."


@dataclass(frozen=True, slots=True)
class Claimed(Event):
    """A seat counted its own hand or crib. Where players count, this takes the place of `Shown`.

    Attributes:
        seat: The seat whose hand or crib it is.
        cards: The hand or crib, sorted, without the starter.
        crib: Whether it is the crib that is counted.
        claimed: The points that the seat claimed.
        points: What the seat pegged: its claim, or the true score if that is less.
        score: The true score.

    See Also:
        `Claim` is the move, and `Muggins` may follow a wrong one.

    Examples:
        >>> hand = parse_cards("2C 4D 8H 8S")
        >>> print(Claimed(0, hand, False, 0, 0, explain_hand(hand, "KD")))
        Seat 0 claims 0 for 2C 4D 8H 8S, but it is 2: a pair is two.
    """

    seat: int
    cards: tuple[Card, ...]
    crib: bool
    claimed: int
    points: int
    score: Score

    def _words(self, names: Names, spell: Spell) -> str:
        cards = f"the crib {spell(self.cards)}" if self.crib else spell(self.cards)
        truth = "" if self.claimed == self.score.points else f", but it is {self.score.points}"
        return f"{does(names[self.seat], 'claim')} {self.claimed} for {cards}{truth}: {self.score}."


@dataclass(frozen=True, slots=True)
class Muggins(Event):
    """A seat took the points that the last claim missed, or claimed too many.

    Attributes:
        seat: Who takes the points.
        points: How many points it takes.

    See Also:
        `Claimed` comes just before it, and `WhoCounts` turns muggins on.

    Examples:
        >>> print(Muggins(1, 2))
        Seat 1 takes 2 for muggins.
    """

    seat: int
    points: int

    def _words(self, names: Names, spell: Spell) -> str:
        return f"{does(names[self.seat], 'take')} {self.points} for muggins."


@dataclass(frozen=True, slots=True)
class Announced(Event):
    """A `Scorekeeper` was told a hand's points, or the crib's, and could not be sure of them.

    Attributes:
        seat: The seat whose hand or crib it is.
        crib: Whether it is the crib that is counted.
        points: What the seat pegged.

    See Also:
        `Shown` and `Claimed` take its place where the cards are known.

    Examples:
        >>> print(Announced(0, True, 4))
        Seat 0 counts 4 for the crib.
    """

    seat: int
    crib: bool
    points: int

    def _words(self, names: Names, spell: Spell) -> str:
        what = "crib" if self.crib else "hand"
        return f"{does(names[self.seat], 'count')} {self.points} for the {what}."


@dataclass(frozen=True, slots=True)
class Pegged(Event):
    """A `Scorekeeper` was told to move a peg, as for muggins, a penalty or a correction.

    Attributes:
        seat: The seat whose side moved.
        points: How many holes it moved. A negative number is a move back.

    See Also:
        `Muggins` is the event where the rules themselves give the points.

    Examples:
        >>> print(Pegged(1, 2), Pegged(0, -2))
        Seat 1 pegs 2. Seat 0 pegs back 2.
    """

    seat: int
    points: int

    def _words(self, names: Names, spell: Spell) -> str:
        holes = f"back {-self.points}" if self.points < 0 else self.points
        return f"{does(names[self.seat], 'peg')} {holes}."


@dataclass(frozen=True, slots=True)
class Resigned(Event):
    """A seat gave up the game. `Won` follows.

    Attributes:
        seat: Who resigned.

    See Also:
        `Resign` is the move.

    Examples:
        >>> print(Resigned(1))
        Seat 1 resigns.
    """

    seat: int

    def _words(self, names: Names, spell: Spell) -> str:
        return f"{does(names[self.seat], 'resign')}."


@dataclass(frozen=True, slots=True)
class Won(Event):
    """The game is over.

    Attributes:
        side: The side that won.
        skunk_level: 0 for a plain win, 1 for a skunk and 2 for a double skunk.
        alone: Whether it was a game of four or six in which nobody had a partner.

    See Also:
        `Game.winner`, `Game.skunk_level` and `Game.match_points` give the result too.

    Examples:
        >>> print(Won(1))
        Side 1 wins.
        >>> Won(1, skunk_level=1).describe(["Ann", "Bob", "Cy", "Di"])
        'Bob and Di win, with a skunk.'
    """

    side: int
    skunk_level: int = field(default=0, kw_only=True)
    alone: bool = field(default=False, kw_only=True, repr=False, compare=False)

    def _words(self, names: Names, spell: Spell) -> str:
        if not self.alone and has_partners(len(names)):
            return f"{listed(names[self.side :: 2])} win{_SKUNKS[self.skunk_level]}."
        return f"{does(names[self.side], 'win')}{_SKUNKS[self.skunk_level]}."

    def __str__(self) -> str:
        return f"Side {self.side} wins{_SKUNKS[self.skunk_level]}."


_WITH_A_SCORE = frozenset((Played, CountEnded, Shown, StarterTurned, ThreeForLast))
_WITH_POINTS = frozenset((Claimed, Muggins, Announced, Pegged))


def points_of(event: Event) -> int:
    """What an event pegs. Every event that can peg has a `seat`."""
    if type(event) in _WITH_A_SCORE:
        return event.score.points  # type: ignore[attr-defined, no-any-return]
    return event.points if type(event) in _WITH_POINTS else 0  # type: ignore[attr-defined]


def scorer_of(event: Event) -> int:
    """The seat of an event that pegs."""
    return int(event.seat)  # type: ignore[attr-defined]
