"""One deal in progress, hidden cards and all."""

from __future__ import annotations

import copy
from operator import attrgetter

from cribscore.cards import Card
from cribscore.event import Log, events_in
from cribscore.game import events
from cribscore.game.board import (
    Board,
    stored_skunk_level,
    win_of,
    with_winner,
    won_by,
)
from cribscore.game.deal_record import DealRecord
from cribscore.game.dealing import Deal
from cribscore.game.events import Muggins
from cribscore.game.moves import Claim, Discard, Move, Play, moves_in
from cribscore.game.rules import Rules, left_of, show_order, throwers, variant_of
from cribscore.game.view import Phase, View
from cribscore.scoring import Pegging, heels, seats_after, show_points, without

_BY_ID = attrgetter("id")
# Reading a member of an enum is slow, and these are read at every move.
DISCARD, PLAY, COUNT, OVER = Phase.DISCARD, Phase.PLAY, Phase.COUNT, Phase.OVER


class DealState:
    """Makes moves whose turn and cards have been checked. `waiting` is empty once it is over.

    Attributes:
        earlier: The logs of all that came before this deal.
        log: What the table has seen in it. It holds no hidden card, so views share it.
        to_count: The seat, the cards and whether they are the crib, for each claim that is due.
    """

    def __init__(
        self, rules: Rules, deal: Deal, dealer: int, board: Board, earlier: tuple[Log, ...] = ()
    ) -> None:
        self.rules, self.deal, self.dealer, self.earlier = rules, deal, dealer, earlier
        self.opening_board = self.board = board
        self.phase = DISCARD
        self.waiting = throwers(rules.players, dealer)
        self.keeps: list[tuple[Card, ...]] = [()] * rules.players
        for seat in seats_after(dealer, rules.players)[len(self.waiting) :]:
            self.keeps[seat] = deal.hands[seat]
        self.discards: list[tuple[Card, ...]] = [()] * rules.players
        self.starter: Card | None = None
        self.pegging = Pegging(deal.hands, self.waiting[0], variant_of(rules).one_count)
        self.to_count: tuple[tuple[int, tuple[Card, ...], bool], ...] = ()
        self.log: Log = ((events.dealt, dealer, 0),)
        self._record: DealRecord | None = None
        if board.winner is not None:  # The head start was enough.
            self.phase, self.waiting, self.log = OVER, (), ()

    def copy(self) -> DealState:
        twin = copy.copy(self)
        twin.keeps, twin.discards = self.keeps.copy(), self.discards.copy()
        twin.pegging = self.pegging.copy()
        return twin

    def view(self, seat: int) -> View:
        pegging, waiting = self.pegging, self.waiting
        legal: tuple[Card, ...] = ()
        if seat in waiting and not self.to_count:
            legal = pegging.playable(seat)
        return View(
            self.rules,
            seat,
            self.dealer,
            waiting,
            self.phase,
            self.board,
            self.starter,
            pegging.pile,
            self.earlier,
            self.log,
            pegging.hands[seat],
            self.keeps[seat],
            self.discards[seat],
            legal,
            self.to_count[0] if self.to_count else None,
        )

    def record(self) -> DealRecord:
        if self._record is None or len(self._record.events) != len(self.log):
            by_seat = self.deal.hands, tuple(self.keeps), tuple(self.discards)
            start = self.dealer, self.opening_board.scores
            self._record = DealRecord(
                *start, *by_seat, self._crib(), self.deal.starter, events_in(self.log)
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
                    before.claim(points)
        return before

    def true_points(self) -> int:
        """Of the cards now being counted."""
        _, cards, crib = self.to_count[0]
        return show_points(cards, self.deal.starter, crib)

    def discard(self, seat: int, cards: tuple[Card, ...]) -> None:
        keep = self.deal.hands[seat]
        for card in cards:
            keep = without(keep, card)
        self.keeps[seat] = self.pegging.hands[seat] = keep
        self.discards[seat] = cards
        place = self.waiting.index(seat)
        self.waiting = self.waiting[:place] + self.waiting[place + 1 :]
        self.log += ((events.discarded, seat, 0),)
        if not self.waiting:
            starter = self.starter = self.deal.starter
            self.phase, self.waiting = PLAY, (left_of(self.rules, self.dealer),)
            self._happen(((events.turned, self.dealer, heels(starter).points, starter),))

    def lay(self, seat: int, card: Card) -> None:
        pegging = self.pegging
        log = pegging.lay(seat, card)
        if pegging.turn is not None:
            self.waiting = (pegging.turn,)
            if log[0][2] or log[-1][2]:  # The card's points, or those for the go.
                return self._happen(log)
            self.log += log
            return None
        # Sorted, so that a crib does not tell who threw what.
        counts = []
        for owner, crib in show_order(self.rules.players, self.dealer):
            cards = self._crib() if crib else tuple(sorted(self.keeps[owner], key=_BY_ID))
            counts.append((owner, cards, crib))
        if self.rules.counting != "automatic":
            self._wait_for_claims(tuple(counts))
            return self._happen(log)
        self.waiting, starter = (), self.deal.starter
        for owner, cards, crib in counts:
            log += ((events.shown, owner, show_points(cards, starter, crib), cards, crib, starter),)
        return self._happen(log)

    def claim(self, claim: int) -> None:
        (seat, cards, crib), points = self.to_count[0], self.true_points()
        self._wait_for_claims(self.to_count[1:])
        log: Log = ((events.claimed, seat, min(claim, points), cards, crib, self.starter, claim),)
        if self.rules.counting == "muggins" and claim != points:
            log += ((Muggins, left_of(self.rules, seat), abs(claim - points)),)
        self._happen(log)

    def resign(self, seat: int) -> None:
        """The highest other side wins, or of several the first to the seat's left."""
        others = seats_after(self.rules.side_of(seat), self.rules.sides)[:-1]
        self.log += ((events.resigned, seat, 0),)
        self._end(won_by(self.board, self.rules, max(others, key=self.board.scores.__getitem__)))

    def keep_stored_result(self) -> None:
        """Give a resignation the skunk that it had in a record before version 4."""
        if self.view(0).resigned is None:
            return
        self.log, self._record = self.log[:-1], None
        self._end(self.board._replace(skunk_level=stored_skunk_level(self.board, self.rules)))

    def _wait_for_claims(self, counts: tuple[tuple[int, tuple[Card, ...], bool], ...]) -> None:
        self.phase, self.to_count = COUNT, counts
        self.waiting = (counts[0][0],) if counts else ()

    def _happen(self, log: Log) -> None:
        """Peg each score in turn. Nothing happens after the one that wins."""
        for entry in log:
            self.log += (entry,)
            if entry[2]:
                board = self.board = self.board.after(entry[1], entry[2], self.rules.target)
                if board.winner is not None:
                    return self._end(with_winner(board, self.rules))
        return None

    def _end(self, board: Board) -> None:
        self.board, self.phase, self.waiting, self.to_count = board, OVER, (), ()
        self.log += (win_of(board, self.rules),)

    def _crib(self) -> tuple[Card, ...]:
        extra = () if self.deal.extra is None else (self.deal.extra,)
        return tuple(sorted(sum(self.discards, extra), key=_BY_ID))
