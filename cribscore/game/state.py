"""One deal in progress, hidden cards and all."""

from __future__ import annotations

import copy
from operator import attrgetter
from typing import NamedTuple, assert_never

from cribscore.cards import Card
from cribscore.event import Event
from cribscore.game.board import Board
from cribscore.game.dealing import Deal
from cribscore.game.events import Claimed, Dealt, Discarded, Muggins, Shown, StarterTurned
from cribscore.game.history import DealRecord, Move, moves_in
from cribscore.game.rules import Rules, variant_of
from cribscore.game.view import Phase
from cribscore.scoring import Pegging, Score, deferred_score, heels, seats_after

Events = tuple[Event, ...]
_BY_ID = attrgetter("id")


class Count(NamedTuple):
    """A hand or crib that is due to be counted."""

    seat: int
    cards: tuple[Card, ...]
    crib: bool


class DealState:
    """Makes moves whose turn and cards `Game` has checked. `waiting` is empty once it is over."""

    def __init__(self, rules: Rules, deal: Deal, dealer: int, board: Board) -> None:
        self.rules = rules
        self.deal = deal
        self.dealer = dealer
        self.sides = rules.sides
        self.opening_board = self.board = board
        self.phase = Phase.DISCARD
        self.waiting = seats_after(dealer, rules.players)
        self.keeps: list[tuple[Card, ...]] = [()] * rules.players
        self.discards: list[tuple[Card, ...]] = [()] * rules.players
        self.starter: Card | None = None
        self.pegging = Pegging(deal.hands, self.waiting[0], variant_of(rules).one_count)
        self.to_count: tuple[Count, ...] = ()
        self.events: Events = (Dealt(dealer),)
        self._record: DealRecord | None = None
        if board.winner is not None:  # The head start was enough.
            self.phase, self.waiting, self.events = Phase.OVER, (), ()

    def copy(self) -> DealState:
        twin = copy.copy(self)
        twin.keeps, twin.discards = self.keeps.copy(), self.discards.copy()
        twin.pegging = self.pegging.copy()
        return twin

    def record(self) -> DealRecord:
        if self._record is None or self._record.events is not self.events:
            by_seat = self.deal.hands, tuple(self.keeps), tuple(self.discards)
            start = self.dealer, self.opening_board.scores
            self._record = DealRecord(
                *start, *by_seat, self._crib(), self.deal.starter, self.events
            )
        return self._record

    def moves(self) -> list[Move]:
        return list(moves_in(self.events, self.discards))

    def without_last_move(self) -> DealState:
        earlier = DealState(self.rules, self.deal, self.dealer, self.opening_board)
        for move in self.moves()[:-1]:
            earlier.apply(move)
        return earlier

    def legal(self, seat: int) -> tuple[Card, ...]:
        if seat not in self.waiting or self.to_count:
            return ()
        return self.deal.hands[seat] if self.starter is None else self.pegging.playable(seat)

    def true_score(self) -> Score:
        """Of the cards now being counted."""
        _, cards, crib = self.to_count[0]
        return deferred_score(cards, self.deal.starter, crib)

    def apply(self, move: Move) -> Events:
        match move.phase:
            case Phase.DISCARD:
                return self.discard(move.seat, move.cards)
            case Phase.PLAY:
                return self.lay(move.seat, move.cards[0])
            case Phase.COUNT:
                return self.claim(move.claimed)
            case Phase.OVER:
                raise AssertionError("no move is made after the end")
            case _:
                assert_never(move.phase)

    def discard(self, seat: int, cards: tuple[Card, ...]) -> Events:
        keep = tuple([card for card in self.deal.hands[seat] if card not in cards])
        self.keeps[seat] = self.pegging.hands[seat] = keep
        self.discards[seat] = cards
        self.waiting = tuple([other for other in self.waiting if other != seat])
        if self.waiting:
            return self._happen((Discarded(seat),))
        starter = self.starter = self.deal.starter
        self.phase, self.waiting = Phase.PLAY, ((self.dealer + 1) % self.rules.players,)
        return self._happen((Discarded(seat), StarterTurned(self.dealer, starter, heels(starter))))

    def lay(self, seat: int, card: Card) -> Events:
        events = self.pegging.lay(seat, card)
        if self.pegging.turn is not None:
            self.waiting = (self.pegging.turn,)
            return self._happen(events)
        # Sorted, so that a crib does not tell who threw what.
        counts = [
            (owner, tuple(sorted(self.keeps[owner], key=_BY_ID)), False)
            for owner in seats_after(self.dealer, self.rules.players)
        ]
        counts.append((self.dealer, self._crib(), True))
        if self.rules.counting != "automatic":
            self._wait_for_claims(tuple(map(Count._make, counts)))
            return self._happen(events)
        self.waiting, starter = (), self.deal.starter
        shown = [
            Shown(owner, cards, crib, deferred_score(cards, starter, crib))
            for owner, cards, crib in counts
        ]
        return self._happen((*events, *shown))

    def claim(self, claimed: int) -> Events:
        due, score = self.to_count[0], self.true_score()
        self._wait_for_claims(self.to_count[1:])
        events: list[Event] = [Claimed(*due, claimed, min(claimed, score.points), score)]
        if self.rules.counting == "muggins" and claimed != score.points:
            events.append(Muggins((due.seat + 1) % self.rules.players, abs(claimed - score.points)))
        return self._happen(tuple(events))

    def _wait_for_claims(self, counts: tuple[Count, ...]) -> None:
        self.phase, self.to_count = Phase.COUNT, counts
        self.waiting = (counts[0].seat,) if counts else ()

    def _happen(self, events: Events) -> Events:
        self.board, happened = self.board.after(events, self.rules)
        if self.board.winner is not None:
            self.phase, self.waiting, self.to_count = Phase.OVER, (), ()
        self.events += happened
        return happened

    def _crib(self) -> tuple[Card, ...]:
        crib = [card for cards in self.discards for card in cards]
        if self.deal.extra is not None:
            crib.append(self.deal.extra)
        return tuple(sorted(crib, key=_BY_ID))
