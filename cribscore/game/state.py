"""One deal in progress, hidden cards and all."""

from __future__ import annotations

from typing import Self

from cribscore.cards import Card
from cribscore.event import Log, events_in
from cribscore.game.board import Board, resign, resigned_as_stored
from cribscore.game.course import BY_ID, DealCourse
from cribscore.game.deal_record import DealRecord
from cribscore.game.dealing import Deal
from cribscore.game.moves import Claim, Discard, Move, Play, moves_in
from cribscore.game.rules import Rules, left_of, variant_of
from cribscore.game.view import view_of
from cribscore.scoring import CRIB_SIZE, Pegging, seats_after, show_points, without


class DealState(DealCourse[Pegging]):
    """Makes moves whose turn and cards have been checked, and all that then takes no choice."""

    __slots__ = ("_record", "deal", "discards", "keeps", "opening_board")

    def __init__(
        self, rules: Rules, deal: Deal, dealer: int, board: Board, earlier: tuple[Log, ...] = ()
    ) -> None:
        pegging = Pegging(deal.hands, left_of(rules, dealer), variant_of(rules).one_count)
        super().__init__(rules, dealer, pegging, board, earlier)
        self.deal, self.opening_board = deal, board
        self.keeps: list[tuple[Card, ...]] = [()] * rules.players
        self.discards = self.keeps.copy()
        for seat in seats_after(dealer, rules.players)[CRIB_SIZE:]:  # They throw nothing.
            self.keeps[seat] = deal.hands[seat]
        self._record: DealRecord | None = None

    def copy(self) -> Self:
        twin = super().copy()
        twin.keeps, twin.discards = self.keeps.copy(), self.discards.copy()
        return twin

    view = view_of

    def record(self) -> DealRecord:
        if self._record is None or len(self._record.events) != len(self.log):
            self._record = DealRecord(
                self.dealer,
                self.opening_board.scores,
                self.deal.hands,
                tuple(self.keeps),
                tuple(self.discards),
                self._crib(),
                self.deal.starter,
                events_in(self.log),
            )
        return self._record

    def moves(self) -> list[tuple[int, Move]]:
        return list(moves_in(events_in(self.log), self.discards))

    def without_last_move(self) -> DealState:
        before = DealState(self.rules, self.deal, self.dealer, self.opening_board, self.earlier)
        for seat, move in self.moves()[:-1]:
            match move:
                case Discard(cards):
                    before.discard(seat, cards)
                case Play(card):
                    before.lay(seat, card)
                case Claim(points):
                    before.claim_points(points)
        return before

    def discard(self, seat: int, cards: tuple[Card, ...]) -> None:
        keep = self.deal.hands[seat]
        for card in cards:
            keep = without(keep, card)
        self.keeps[seat], self.discards[seat] = keep, cards
        self.pegging.hold(seat, keep)
        self.note_discard(seat)
        if not self.waiting:
            self.turn_starter(self.deal.starter)

    def begin_show(self) -> None:
        if self.to_show and self.rules.counting == "automatic":
            self.show([self._cards_of(seat, crib) for seat, crib in self.to_show])

    def claim_points(self, points: int) -> None:
        self.claim(self.cards_to_show(), points)

    def true_points(self) -> int:
        """What the cards that are now to be claimed are worth."""
        _, crib = self.to_show[0]
        return show_points(self.cards_to_show(), self.deal.starter, crib)

    def resign(self, seat: int) -> None:
        self.board, log = resign(self.board, seat, self.rules)
        self.log += log
        self.end()

    def keep_stored_result(self) -> None:
        """Give a resignation, just replayed, the skunk that it had before version 4 of records."""
        if self.view(0).resigned is not None:
            self.board, won = resigned_as_stored(self.board, self.rules)
            self.log = self.log[:-1] + won

    def cards_to_show(self) -> tuple[Card, ...]:
        return self._cards_of(*self.to_show[0])

    def _cards_of(self, seat: int, crib: bool) -> tuple[Card, ...]:
        return self._crib() if crib else tuple(sorted(self.keeps[seat], key=BY_ID))

    def _crib(self) -> tuple[Card, ...]:
        """Sorted, so that it does not tell who threw what."""
        extra = () if self.deal.extra is None else (self.deal.extra,)
        return tuple(sorted(sum(self.discards, extra), key=BY_ID))
