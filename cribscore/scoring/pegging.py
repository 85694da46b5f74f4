"""The course of the play: whose turn it is, the go, and when the count starts again."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from functools import cache
from typing import Self

from cribscore.cards import RANK_VALUES, Card
from cribscore.event import Entry, Log, Ready
from cribscore.scoring.card_entries import card_laid
from cribscore.scoring.events import CountEnded, SaidGo
from cribscore.scoring.play import GO_POINTS, HIGHEST_COUNT, past_the_limit
from cribscore.scoring.score import NO_SCORE, Combo, Kind, Score
from cribscore.scoring.seats import rotations, without
from cribscore.scoring.variants import MOST_PLAYERS

# Up to this count, any card can be laid.
_ROOM_FOR_ALL = HIGHEST_COUNT - max(RANK_VALUES)
_GOS = tuple(Ready(SaidGo(seat)) for seat in range(MOST_PLAYERS))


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
        self.count = 0
        self._tail = 0  # What `card_laid` remembers of the pile, to find a pair or a run.
        self._last_to_lay = leader
        self._rotations = rotations(len(cards_left))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.cards_left = self.cards_left.copy()
        return twin

    def lay(self, seat: int, card: Card) -> Log:
        """The seat whose turn it is lays a card that fits."""
        self.cards_left[seat] -= 1
        self._last_to_lay = seat
        self.pile += (card,)
        self.count += card.value
        laid, self._tail = card_laid(seat, self.pile, self.count, self._tail)
        if self.count < HIGHEST_COUNT and self._pass_turn(seat):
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
        """Score the count's last card. The next seat with a card then leads, from nothing."""
        seat, is_last_of_all = self._last_to_lay, not any(self.cards_left)
        ended = _count_ended(seat, self.pile[-1], self.count == HIGHEST_COUNT, is_last_of_all)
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
        # Each seat in turn that has no card which fits says go, until one has or the count ends.
        while self.count > _ROOM_FOR_ALL and self.turn is not None and not self.playable(self.turn):
            log += self.go(self.turn)
        return log


def go_score(card: Card, is_last: bool) -> Score:
    """The point for the card that ends a count short of 31."""
    return Score([Combo(Kind.LAST_CARD if is_last else Kind.GO, (card,), GO_POINTS)])


@cache
def _count_ended(seat: int, card: Card, made_31: bool, is_last_of_all: bool) -> Entry:
    """The last card of a count takes the go, unless it has scored for 31."""
    score = NO_SCORE if made_31 else go_score(card, is_last_of_all)
    return Ready(CountEnded(seat, score), seat, score.points)
