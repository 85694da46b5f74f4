"""The course of the play: whose turn it is, the go, and when the count starts again."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from functools import cache

from cribscore.cards import RANK_VALUES, Card
from cribscore.event import Log
from cribscore.scoring.events import CountEnded, Played, SaidGo
from cribscore.scoring.pile_table import pile_tables
from cribscore.scoring.play import GO_POINTS, HIGHEST_COUNT, count_play, past_the_limit
from cribscore.scoring.ranks import RANKS
from cribscore.scoring.score import NO_SCORE, Combo, Kind, Score

_HIGHEST_VALUE = max(RANK_VALUES)
# The pile tables, in a form that is quick for one card.
_tables: list[Sequence[int]] = []


@cache
def seats_after(seat: int, players: int) -> tuple[int, ...]:
    """Every seat, from the left of `seat` round to `seat` itself."""
    return (*range(seat + 1, players), *range(seat + 1))


def _load_tables() -> list[Sequence[int]]:
    _, next_tail, tail_points, count_points = pile_tables()
    _tables[:] = next_tail.data, tail_points.tolist(), count_points.tolist()
    return _tables


@cache
def _rotations(players: int) -> tuple[tuple[int, ...], ...]:
    return tuple(seats_after(seat, players) for seat in range(players))


def without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = 0
    while hand[place] is not card:  # Several times as quick as comparing cards.
        place += 1
    return hand[:place] + hand[place + 1 :]


def go_score(card: Card, is_last: bool) -> Score:
    """For the card that ends a count short of 31."""
    return Score([Combo(Kind.LAST_CARD if is_last else Kind.GO, (card,), GO_POINTS)])


def _played(seat: int, points: int, pile: tuple[Card, ...], count: int) -> Played:
    return Played(seat, pile[-1], count, count_play(pile, count))


def _said_go(seat: int, points: int) -> SaidGo:
    return SaidGo(seat)


def _count_ended(seat: int, points: int, card: Card, is_last: bool) -> CountEnded:
    return CountEnded(seat, go_score(card, is_last) if points else NO_SCORE)


class Pegging:
    """One deal's play in progress. `turn` is a seat that can lay a card, or None at the end."""

    __slots__ = ("_rotations", "_tail", "count", "hands", "one_count", "pile", "said_go", "turn")

    def __init__(
        self, hands: Iterable[tuple[Card, ...]], leader: int, one_count: bool = False
    ) -> None:
        self.one_count = one_count
        self.hands = list(hands)
        self._rotations = _rotations(len(self.hands))
        self.turn: int | None = leader
        self.pile: tuple[Card, ...] = ()
        self.count = self._tail = 0
        self.said_go: tuple[int, ...] = ()

    def copy(self) -> Pegging:
        twin = copy.copy(self)
        twin.hands = self.hands.copy()
        return twin

    def playable(self, seat: int) -> tuple[Card, ...]:
        room = HIGHEST_COUNT - self.count
        hand = self.hands[seat]
        for card in hand if room < _HIGHEST_VALUE else ():
            if card.value > room:
                hand = without(hand, card)
        return hand

    def lay(self, seat: int, card: Card) -> Log:
        """Lay one of the playable cards of `seat`, whose turn it is."""
        hands, (next_tail, tail_points, count_points) = self.hands, _tables or _load_tables()
        hands[seat] = without(hands[seat], card)
        pile = self.pile = self.pile + (card,)
        count = self.count = self.count + card.value
        tail = self._tail = next_tail[self._tail * RANKS + card.rank - 1]
        log: Log = ((_played, seat, tail_points[tail] + count_points[count], pile, count),)
        rotation, room = self._rotations[seat], HIGHEST_COUNT - count
        for other in rotation if room else ():
            for held in hands[other]:
                if held.value <= room:
                    self.turn = other
                    return log
            if other != seat and hands[other] and other not in self.said_go:
                self.said_go += (other,)
                log += ((_said_go, other, 0),)
        self.pile, self.count, self._tail, self.said_go, self.turn = (), 0, 0, (), None
        for other in () if self.one_count else rotation:
            if hands[other]:
                self.turn = other
                break
        return log + ((_count_ended, seat, GO_POINTS if room else 0, card, not any(hands)),)

    def require_room(self, card: Card, written: object) -> None:
        if self.count + card.value > HIGHEST_COUNT:
            raise past_the_limit(written, card.value, self.count)
