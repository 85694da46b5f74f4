"""The course of the play: whose turn it is, the go, and when the count starts again."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from cribscore.cards import (
    RANK_VALUES,
    Card,
    Token,
)
from cribscore.event import Event, Names, Spell
from cribscore.scoring.play import GO_POINTS, HIGHEST_COUNT, count_play, past_the_limit
from cribscore.scoring.score import NO_SCORE, Combo, Kind, Score
from cribscore.text import does


@dataclass(frozen=True, slots=True)
class Played(Event):
    """A seat laid a card, which brought the count to `count`.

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


_HIGHEST_VALUE = max(RANK_VALUES)
PlayEvent = Played | SaidGo | CountEnded


@cache
def seats_after(seat: int, players: int) -> tuple[int, ...]:
    """Every seat, from the left of `seat` round to `seat` itself."""
    return (*range(seat + 1, players), *range(seat + 1))


@cache
def go_score(card: Card, is_last: bool) -> Score:
    """For the card that ends a count short of 31."""
    return Score([Combo(Kind.LAST_CARD if is_last else Kind.GO, (card,), GO_POINTS)])


class Pegging:
    """One deal's play in progress. `turn` is a seat that can lay a card, or None at the end."""

    __slots__ = ("count", "hands", "one_count", "pile", "said_go", "turn")

    def __init__(
        self, hands: Iterable[tuple[Card, ...]], leader: int, one_count: bool = False
    ) -> None:
        self.one_count = one_count
        self.hands = list(hands)
        self.turn: int | None = leader
        self.pile: tuple[Card, ...] = ()
        self.count = 0
        self.said_go: tuple[int, ...] = ()

    def copy(self) -> Pegging:
        twin = copy.copy(self)
        twin.hands = self.hands.copy()
        return twin

    def playable(self, seat: int) -> tuple[Card, ...]:
        room = HIGHEST_COUNT - self.count
        if room >= _HIGHEST_VALUE:
            return self.hands[seat]
        return tuple([card for card in self.hands[seat] if card.value <= room])

    def lay(self, seat: int, card: Card) -> tuple[PlayEvent, ...]:
        """Lay one of the playable cards of `seat`, whose turn it is."""
        hands = self.hands
        place = hands[seat].index(card)
        hands[seat] = hands[seat][:place] + hands[seat][place + 1 :]
        pile = self.pile = (*self.pile, card)
        count = self.count = self.count + card.value
        events: tuple[PlayEvent, ...] = (Played(seat, card, count, count_play(pile, count)),)
        rotation, room = seats_after(seat, len(hands)), HIGHEST_COUNT - count
        for other in rotation if room else ():
            for held in hands[other]:
                if held.value <= room:
                    self.turn = other
                    return events
            if other != seat and hands[other] and other not in self.said_go:
                self.said_go += (other,)
                events += (SaidGo(other),)
        self.pile, self.count, self.said_go, self.turn = (), 0, (), None
        for other in () if self.one_count else rotation:
            if hands[other]:
                self.turn = other
                break
        return (*events, CountEnded(seat, go_score(card, not any(hands)) if room else NO_SCORE))

    def require_room(self, card: Card, written: Card | Token) -> None:
        if self.count + card.value > HIGHEST_COUNT:
            raise past_the_limit(written, card.value, self.count)


def pegged_by_seat(events: Iterable[PlayEvent], players: int) -> tuple[int, ...]:
    points = [0] * players
    for event in events:
        if not isinstance(event, SaidGo):
            points[event.seat] += event.score.points
    return tuple(points)
