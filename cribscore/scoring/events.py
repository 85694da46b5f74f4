"""What happens in the play, as events."""

from collections.abc import Iterable
from dataclasses import dataclass

from cribscore.cards import Card
from cribscore.event import Event, Names, Spell
from cribscore.scoring.score import Score
from cribscore.text import does


@dataclass(frozen=True, slots=True)
class Played(Event):
    """A seat laid a card, which brought the count to `count`.

    Attributes:
        seat: Who laid it.
        card: The card.
        count: The count after it.
        score: What the card scored, without any go.

    See Also:
        `SaidGo` and `CountEnded` may follow it, and `explain_play` scores any card.

    Examples:
        >>> print(Played(1, Card("8D"), 15, explain_play("7C", "8D")))
        Seat 1 plays 8D for 15: fifteen two.
    """

    seat: int
    card: Card
    count: int
    score: Score

    def _words(self, names: Names, spell: Spell) -> str:
        call = f": {self.score}" if self.score else ""
        return f"{does(names[self.seat], 'play')} {spell([self.card])} for {self.count}{call}."


@dataclass(frozen=True, slots=True)
class SaidGo(Event):
    """A seat holds cards but cannot play. It says so once in a count.

    The player of a count's last card does not say go: they take the point instead.

    Attributes:
        seat: Who cannot play.

    See Also:
        `CountEnded` has the point for the go.

    Examples:
        >>> explain_pegging(["K-Q-9-8", "J-7-6-5"], "K-J-Q")[3]
        SaidGo(seat=1)
    """

    seat: int

    def _words(self, names: Names, spell: Spell) -> str:
        return f"{does(names[self.seat], 'say')} go."


@dataclass(frozen=True, slots=True)
class CountEnded(Event):
    """The count is over. `seat` laid its last card, and scores the go or last card.

    After 31 the score is empty, because the card itself scored the two.

    Attributes:
        seat: Who laid the last card.
        score: The point for the go or last card, if any.

    See Also:
        `SaidGo` comes before it, for each other seat that still holds cards.

    Examples:
        >>> print(explain_pegging(["K-Q-9-8", "J-7-6-5"], "K-J-Q")[4])
        Seat 0 scores one for the go.
    """

    seat: int
    score: Score

    def _words(self, names: Names, spell: Spell) -> str:
        if self.score:
            return f"{does(names[self.seat], 'score')} {self.score}."
        return "The count ends at thirty-one."


PlayEvent = Played | SaidGo | CountEnded


def pegged_by_seat(events: Iterable[PlayEvent], players: int) -> tuple[int, ...]:
    points = [0] * players
    for event in events:
        if not isinstance(event, SaidGo):
            points[event.seat] += event.score.points
    return tuple(points)
