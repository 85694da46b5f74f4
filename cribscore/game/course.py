"""The course of one deal as the table sees it: the discards, the cut, the play and the show.

It knows no hidden card. `DealState` drives it from the hands, and `Scorekeeper` as it is told.
"""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from operator import attrgetter
from typing import Generic, Self, TypeVar

from cribscore.cards import Card
from cribscore.event import Entry, Log, Ready
from cribscore.game.board import Board, peg
from cribscore.game.events import Claimed, Dealt, Discarded, Muggins, Shown, StarterTurned
from cribscore.game.rules import Rules, left_of, show_order, throwers
from cribscore.scoring import MOST_PLAYERS, PlayCourse, count_hand, heels, show_points


class Phase(StrEnum):
    """What a game is waiting for. Later versions may add members.

    Attributes:
        DISCARD: Some seats have still to give cards to the crib.
        PLAY: A seat is to lay a card.
        COUNT: A seat is to claim its points. It is only where the players count for themselves.
        OVER: A side has won.

    See Also:
        `Game.phase`, `View.phase` and `Scorekeeper.phase` each give one.

    Examples:
        >>> Game().phase is Phase.DISCARD
        True
    """

    DISCARD = "discard"
    PLAY = "play"
    OVER = "over"
    COUNT = "count"


# Reading a member of an enum is slow, and these are read at every move.
DISCARD, PLAY, COUNT, OVER = Phase.DISCARD, Phase.PLAY, Phase.COUNT, Phase.OVER
_DEALT = tuple(Ready(Dealt(seat)) for seat in range(MOST_PLAYERS))
_DISCARDED = tuple(Ready(Discarded(seat)) for seat in range(MOST_PLAYERS))
BY_ID = attrgetter("id")  # The order in which cards are shown.
P = TypeVar("P", bound=PlayCourse)


class DealCourse(Generic[P]):
    """It is told of each step, which its owner has checked, and works out all that follows.

    Attributes:
        waiting: The seats that owe a move. It is empty once the deal, or the game, is over.
        to_show: Each count that is still due in the show: the seat, and whether it is the crib.
        earlier: The logs of all that came before this deal.
        log: What the table has seen in it. It holds no hidden card, so views share it.
    """

    __slots__ = (
        *("rules", "dealer", "pegging", "board", "earlier"),
        *("phase", "waiting", "starter", "to_show", "log"),
    )

    def __init__(
        self, rules: Rules, dealer: int, pegging: P, board: Board, earlier: tuple[Log, ...]
    ) -> None:
        self.rules, self.dealer, self.pegging = rules, dealer, pegging
        self.board, self.earlier = board, earlier
        self.phase, self.waiting = DISCARD, throwers(rules.players, dealer)
        self.starter: Card | None = None
        self.to_show: tuple[tuple[int, bool], ...] = ()
        self.log: Log = (_DEALT[dealer],)
        if board.winner is not None:  # The head start was enough.
            self.log = ()
            self.end()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.pegging = self.pegging.copy()
        return twin

    def note_discard(self, seat: int) -> None:
        waiting = [*self.waiting]
        waiting.remove(seat)
        self.waiting = tuple(waiting)
        self.log += (_DISCARDED[seat],)

    def turn_starter(self, starter: Card) -> None:
        self.starter = starter
        self.phase, self.waiting = PLAY, (left_of(self.rules, self.dealer),)
        self.happen((_starter_cut(self.dealer, starter),))

    def lay(self, seat: int, card: Card | None) -> None:
        """The seat lays a card, or with None says go. When the play is over, the show begins."""
        pegging = self.pegging
        log = pegging.go(seat) if card is None else pegging.lay(seat, card)
        if pegging.turn is None:
            self._wait_for_shows(show_order(self.rules.players, self.dealer))
            self.happen(log)
            return self.begin_show()
        self.waiting = (pegging.turn,)
        for entry in log:
            if entry.points:
                return self.happen(log)
        self.log += log
        return None

    def begin_show(self) -> None:
        """For an owner that can count the hands without being told of them."""

    def show(self, hands: Sequence[tuple[Card, ...]]) -> None:
        """Count the next hands that are due, for their owners. The last of all is the crib."""
        starter, due = self.starter, self.to_show
        assert starter is not None
        log: Log = ()
        for (seat, crib), cards in zip(due, hands, strict=False):
            log += (_HandShown(seat, show_points(cards, starter, crib), cards, crib, starter),)
        self._wait_for_shows(due[len(hands) :])
        self.happen(log)

    def claim(self, cards: tuple[Card, ...], claimed: int) -> None:
        """Its owner counts the next hand, or the crib, and pegs no more than it is worth."""
        assert self.starter is not None
        seat, crib = self.next_show()
        score = count_hand(cards, self.starter, crib)
        points, error = min(claimed, score.points), abs(claimed - score.points)
        log: Log = (Ready(Claimed(seat, cards, crib, claimed, points, score), seat, points),)
        if error and self.rules.counting == "muggins":
            opponent = left_of(self.rules, seat)
            log += (Ready(Muggins(opponent, error), opponent, error),)
        self.happen(log)

    def next_show(self) -> tuple[int, bool]:
        """Take the count that is due off the list."""
        due = self.to_show[0]
        self._wait_for_shows(self.to_show[1:])
        return due

    def happen(self, log: Log) -> None:
        """Peg these entries, and add to the log those that happen before the game is won."""
        self.board, log = peg(self.board, log, self.rules)
        self.log += log
        if self.board.winner is not None:
            self.end()

    def end(self) -> None:
        self.phase, self.waiting, self.to_show = OVER, (), ()

    def _wait_for_shows(self, due: tuple[tuple[int, bool], ...]) -> None:
        self.phase, self.to_show = COUNT, due
        self.waiting = (due[0][0],) if due else ()


@cache
def _starter_cut(dealer: int, starter: Card) -> Entry:
    score = heels(starter)
    return Ready(StarterTurned(dealer, starter, score), dealer, score.points)


@dataclass(slots=True, eq=False)
class _HandShown(Entry):
    cards: tuple[Card, ...]
    crib: bool
    starter: Card

    def make_event(self) -> Shown:
        score = count_hand(self.cards, self.starter, self.crib)
        return Shown(self.seat, self.cards, self.crib, score, self.starter)
