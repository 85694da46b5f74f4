"""The course of the play: whose turn it is, the go, and when the count starts again."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from cribscore.cards import DECK, RANK_VALUES, Card
from cribscore.event import Entry, Log, Ready
from cribscore.scoring.events import CountEnded, Played, SaidGo
from cribscore.scoring.pile_table import pile_tables
from cribscore.scoring.play import GO_POINTS, HIGHEST_COUNT, count_play, past_the_limit
from cribscore.scoring.ranks import RANKS
from cribscore.scoring.score import NO_SCORE, Combo, Kind, Score
from cribscore.scoring.variants import MOST_PLAYERS

# Up to this count, any card can be laid.
_ROOM_FOR_ALL = HIGHEST_COUNT - max(RANK_VALUES)
_GOS = tuple(Ready(SaidGo(seat)) for seat in range(MOST_PLAYERS))
# The pile tables, in a form that is quick for one card.
_tables: list[Sequence[int]] = []


class PlayCourse:
    """One deal's play as the table sees it. It is told of each card and each go.

    Attributes:
        cards_left: How many cards each seat holds.
        turn: The seat that must lay a card or say go, or None when the play is over.
        said_go: The seats that are out of this count.
    """

    __slots__ = (
        *("cards_left", "one_count", "turn", "pile", "said_go", "count"),
        *("_tail", "_last_to_lay", "_rotations"),
    )

    def __init__(self, cards_left: list[int], leader: int, one_count: bool) -> None:
        self.cards_left, self.one_count = cards_left, one_count
        self.turn: int | None = leader
        self.pile: tuple[Card, ...] = ()
        self.said_go: tuple[int, ...] = ()
        self.count = self._tail = 0
        self._last_to_lay = leader
        self._rotations = _rotations(len(cards_left))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.cards_left = self.cards_left.copy()
        return twin

    def lay(self, seat: int, card: Card) -> Log:
        """The seat whose turn it is lays a card that fits."""
        next_tail, tail_points, count_points = _tables or _load_tables()
        self.cards_left[seat] -= 1
        self._last_to_lay = seat
        pile = self.pile = self.pile + (card,)
        count = self.count = self.count + card.value
        tail = self._tail = next_tail[self._tail * RANKS + card.rank - 1]
        points = tail_points[tail] + count_points[count]
        if points or type(card) is not Card:
            laid: Entry = _CardLaid(seat, points, pile, count)
        else:
            laid = _laid_for_nothing(seat, card.id, count)
        if count < HIGHEST_COUNT and self._pass_turn(seat):
            return (laid,)
        return laid, self._end_count()

    def go(self, seat: int) -> Log:
        """The seat whose turn it is cannot lay a card."""
        self.said_go += (seat,)
        # The player of the last card takes the point, and is not made to say go as well.
        said = () if seat == self._last_to_lay else (_GOS[seat],)
        return said if self._pass_turn(seat) else (*said, self._end_count())

    def require_room(self, card: Card, written: object) -> None:
        if self.count + card.value > HIGHEST_COUNT:
            raise past_the_limit(written, card.value, self.count)

    def _pass_turn(self, seat: int) -> bool:
        """To the next seat that has a card and has not said go. False if there is none."""
        for other in self._rotations[seat]:
            if self.cards_left[other] and other not in self.said_go:
                self.turn = other
                return True
        return False

    def _end_count(self) -> Entry:
        """The last card takes the go, unless it made 31. The next seat with a card leads again."""
        seat, points = self._last_to_lay, GO_POINTS if self.count < HIGHEST_COUNT else 0
        ended = _CountOver(seat, points, self.pile[-1], not any(self.cards_left))
        self.pile, self.count, self._tail, self.said_go = (), 0, 0, ()
        if self.one_count or not self._pass_turn(seat):
            self.turn = None
        return ended


class Pegging(PlayCourse):
    """The play with every hand known. It says each go itself, so `turn` can always lay a card."""

    __slots__ = ("hands",)

    def __init__(
        self, hands: Iterable[tuple[Card, ...]], leader: int, one_count: bool = False
    ) -> None:
        self.hands = list(hands)
        super().__init__([*map(len, self.hands)], leader, one_count)

    def copy(self) -> Self:
        twin = super().copy()
        twin.hands = self.hands.copy()
        return twin

    def hold(self, seat: int, hand: tuple[Card, ...]) -> None:
        """Change a seat's cards before the play, as a discard does."""
        self.hands[seat], self.cards_left[seat] = hand, len(hand)

    def playable(self, seat: int) -> tuple[Card, ...]:
        if self.count <= _ROOM_FOR_ALL:
            return self.hands[seat]
        fitting: tuple[Card, ...] = ()
        for card in self.hands[seat]:
            if self.count + card.value <= HIGHEST_COUNT:
                fitting += (card,)
        return fitting

    def lay(self, seat: int, card: Card) -> Log:
        self.hands[seat] = without(self.hands[seat], card)
        log = PlayCourse.lay(self, seat, card)
        while self.count > _ROOM_FOR_ALL and (turn := self.turn) is not None:
            for held in self.hands[turn]:
                if self.count + held.value <= HIGHEST_COUNT:
                    return log
            log += self.go(turn)
        return log


def go_score(card: Card, is_last: bool) -> Score:
    """The point for the card that ends a count short of 31."""
    return Score([Combo(Kind.LAST_CARD if is_last else Kind.GO, (card,), GO_POINTS)])


@cache
def seats_after(seat: int, players: int) -> tuple[int, ...]:
    """Every seat, from the left of `seat` round to `seat` itself."""
    return (*range(seat + 1, players), *range(seat + 1))


@cache
def _rotations(players: int) -> tuple[tuple[int, ...], ...]:
    return tuple(seats_after(seat, players) for seat in range(players))


def without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = 0
    while hand[place] is not card:  # Several times as quick as comparing cards.
        place += 1
    return hand[:place] + hand[place + 1 :]


def _load_tables() -> list[Sequence[int]]:
    _, next_tail, tail_points, count_points = pile_tables()
    _tables[:] = next_tail.data, tail_points.tolist(), count_points.tolist()
    return _tables


@dataclass(slots=True, eq=False)
class _CardLaid(Entry):
    pile: tuple[Card, ...]
    count: int

    def make_event(self) -> Played:
        return Played(self.seat, self.pile[-1], self.count, count_play(self.pile, self.count))


@cache
def _laid_for_nothing(seat: int, card_id: int, count: int) -> Entry:
    """Most cards score nothing, and all games share the entries for those."""
    return Ready(Played(seat, DECK[card_id], count, NO_SCORE))


@dataclass(slots=True, eq=False)
class _CountOver(Entry):
    card: Card
    is_last: bool

    def make_event(self) -> CountEnded:
        return CountEnded(self.seat, go_score(self.card, self.is_last) if self.points else NO_SCORE)
