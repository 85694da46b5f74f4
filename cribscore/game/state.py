"""One deal in progress, hidden cards and all."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from cribscore.cards.card import Card
from cribscore.event import Event
from cribscore.game.dealing import Deal
from cribscore.game.events import Dealt, Discarded, Shown, StarterTurned, Won
from cribscore.game.rules import Rules
from cribscore.game.view import Phase
from cribscore.scoring.pegging import Pegging, PlayEvent, seats_after
from cribscore.scoring.play_events import CountEnded, Played
from cribscore.scoring.show import heels
from cribscore.scoring.table import deferred_score

SCORING_EVENTS = (Played, CountEnded, Shown, StarterTurned)


class Move(NamedTuple):
    phase: Phase
    seat: int
    cards: tuple[Card, ...]


class Board(NamedTuple):
    """Each side's front and back peg."""

    scores: tuple[int, ...]
    previous: tuple[int, ...]

    def pegged(self, side: int, score: int) -> Board:
        scores, previous = list(self.scores), list(self.previous)
        scores[side], previous[side] = score, scores[side]
        return Board(tuple(scores), tuple(previous))


class DealState:
    """Applies moves whose turn and cards `Game` has checked. `waiting` is empty once it is over."""

    def __init__(self, rules: Rules, deal: Deal, dealer: int, board: Board) -> None:
        self.rules = rules
        self.deal = deal
        self.dealer = dealer
        self.crib_side = rules.side_of(dealer)
        self.opening_board = self.board = board
        self.winner: int | None = None
        self.phase = Phase.DISCARD
        self.waiting = seats_after(dealer, rules.players)
        self.keeps: list[tuple[Card, ...]] = [()] * rules.players
        self.discards: list[tuple[Card, ...]] = [()] * rules.players
        self.starter: Card | None = None
        self.pegging = Pegging(deal.hands, self.waiting[0])
        self.moves: tuple[Move, ...] = ()
        self.events: tuple[Event, ...] = (Dealt(dealer),)

    def copy(self) -> DealState:
        twin = copy.copy(self)
        twin.keeps, twin.discards = self.keeps.copy(), self.discards.copy()
        twin.pegging = self.pegging.copy()
        return twin

    def without_last_move(self) -> DealState:
        earlier = DealState(self.rules, self.deal, self.dealer, self.opening_board)
        for move in self.moves[:-1]:
            earlier.apply(move)
        return earlier

    def legal(self, seat: int) -> tuple[Card, ...]:
        if seat not in self.waiting:
            return ()
        return self.pegging.playable(seat) if self.phase is Phase.PLAY else self.deal.hands[seat]

    def apply(self, move: Move) -> tuple[Event, ...]:
        """Make the move, pegging each score as it happens and stopping the moment a side wins."""
        events: list[Event] = []
        for event in self._discard(move) if self.phase is Phase.DISCARD else self._lay(move):
            events.append(event)
            if isinstance(event, SCORING_EVENTS) and event.score.points:
                side = self.rules.side_of(event.seat)
                score = min(self.board.scores[side] + event.score.points, self.rules.target)
                self.board = self.board.pegged(side, score)
                if score == self.rules.target:
                    self.winner, self.phase, self.waiting = side, Phase.OVER, ()
                    events.append(Won(side))
                    break
        happened = tuple(events)
        self.moves += (move,)
        self.events += happened
        return happened

    def _discard(self, move: Move) -> Iterator[Discarded | StarterTurned]:
        keep = tuple([card for card in self.deal.hands[move.seat] if card not in move.cards])
        self.keeps[move.seat] = self.pegging.hands[move.seat] = keep
        self.discards[move.seat] = move.cards
        self.waiting = tuple([seat for seat in self.waiting if seat != move.seat])
        yield Discarded(move.seat)
        if not self.waiting:
            self.starter, self.phase = self.deal.starter, Phase.PLAY
            self._wait_for_a_card()
            yield StarterTurned(self.dealer, self.starter, heels(self.starter))

    def _lay(self, move: Move) -> Iterator[PlayEvent | Shown]:
        yield from self.pegging.lay(move.seat, move.cards[0])
        self._wait_for_a_card()
        if not self.waiting:
            for seat in seats_after(self.dealer, self.rules.players):
                yield self._show(seat, self.keeps[seat], crib=False)
            crib = [card for cards in self.discards for card in cards]
            if self.deal.extra is not None:
                crib.append(self.deal.extra)
            yield self._show(self.dealer, crib, crib=True)

    def _wait_for_a_card(self) -> None:
        self.waiting = () if self.pegging.turn is None else (self.pegging.turn,)

    def _show(self, seat: int, cards: Iterable[Card], *, crib: bool) -> Shown:
        # Sorted, so that a crib does not tell who threw what.
        hand = tuple(sorted(cards, key=attrgetter("id")))
        return Shown(seat, hand, crib, deferred_score(hand, self.deal.starter, crib))
