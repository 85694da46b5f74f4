"""A game in progress: it checks each move, makes it, and deals again when a deal is over."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any, TypeVar

from cribscore.cards import Card, CardLike, Cards, card_text, find_card, parse_cards, read_one
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.event import Log
from cribscore.game.board import Board, first_board
from cribscore.game.course import COUNT, DISCARD, PLAY, Phase
from cribscore.game.deal_record import DealRecord
from cribscore.game.dealing import cut_for_deal, shuffled_deal
from cribscore.game.moves import Claim, Discard, Move, Play, Resign
from cribscore.game.player import Player
from cribscore.game.rules import left_of, read_seat, throwers
from cribscore.game.start import Opening
from cribscore.game.state import DealState
from cribscore.text import counted

T = TypeVar("T")
# Why a kind of move is refused, and what is due instead.
_NOT_NOW = {
    DISCARD: "the discards are over",
    PLAY: "no card can be played",
    COUNT: "nothing can be claimed",
}
_DUE = {
    DISCARD: " until seat {} has discarded",
    PLAY: ": seat {} must play a card",
    COUNT: ": seat {} must claim",
}


class GameEngine:
    """What lies behind a `Game`. A move that is refused changes nothing.

    Attributes:
        finished: The deals before this one. They never change, so copies share them.
        now: The present deal.
        is_closed: Whether its match has gone on, so that it cannot be undone.
    """

    def __init__(self, opening: Opening) -> None:
        self.opening, self.rules = opening, opening.rules
        self.finished: tuple[DealState, ...] = ()
        self.is_closed = False
        cuts: Log = ()
        dealer = opening.dealer
        if dealer is None:
            dealer, cuts = cut_for_deal(self.rules, opening.seed)
        board, head_start = first_board(self.rules, dealer, opening.scores)
        self.now = self._deal(dealer, board, (cuts + head_start,))

    def copy(self) -> GameEngine:
        twin = copy.copy(self)
        twin.now, twin.is_closed = self.now.copy(), False
        return twin

    def records(self) -> tuple[DealRecord, ...]:
        return tuple([deal.record() for deal in (*self.finished, self.now)])

    def apply(self, move: Move, seat: int) -> Log:
        """Make any move, and give all that followed from it."""
        seat = self._seat(seat)
        if isinstance(move, Play):
            return self.make(self.play, PLAY, seat, move.card)
        if isinstance(move, Discard):
            return self.make(self.discard, DISCARD, seat, move.cards)
        if isinstance(move, Claim):
            return self.make(self.claim, COUNT, seat, move.points)
        if isinstance(move, Resign):  # Any seat may, whoever owes a move.
            return self.make(lambda *_: self.now.resign(seat), self.now.phase, None, move)
        raise IllegalMoveError(
            f"a move is a Discard, a Play, a Claim or a Resign, not {quote(move)}"
        )

    def make(self, how: Callable[[int, T], None], phase: Phase, seat: int | None, move: T) -> Log:
        """Make a move of this phase with one of the methods below, and give all that followed."""
        deal, known = self.now, len(self.now.log)
        how(self._mover(seat, phase), move)
        if deal.waiting or deal.board.winner is not None:
            return deal.log[known:]
        self.deal_again()
        return deal.log[known:] + self.now.log

    def discard(self, seat: int, cards: Cards) -> None:
        thrown, due = parse_cards(cards), self.rules.cards_discarded
        if len(thrown) != due:
            raise IllegalMoveError(
                f"seat {seat} must discard {counted(due, 'card')}, not {len(thrown)}"
            )
        for card in thrown:
            if card not in self.now.deal.hands[seat]:
                raise IllegalMoveError(f"seat {seat} does not hold {card}")
        self.now.discard(seat, thrown)

    def play(self, seat: int, card: CardLike) -> None:
        pegging = self.now.pegging
        written = card if type(card) is Card else read_one(card, "a play")
        held = find_card(written, pegging.hands[seat])
        if not held:
            raise IllegalMoveError(f"seat {seat} does not hold {written}")
        pegging.require_room(held[0], written)
        self.now.lay(seat, held[0])

    def claim(self, seat: int, points: int) -> None:
        try:
            claim = Claim(points)
        except CribbageError as error:
            raise IllegalMoveError(str(error)) from None
        self.now.claim_points(claim.points)

    def ask(self, seat: int, player: Player) -> None:
        """Have the player make the move that the seat owes."""
        now = self.now
        view = now.view(seat)
        how: Callable[[int, Any], None]
        move: Any
        if now.phase is PLAY:
            move = player.play(view)
            for card in view.legal:
                if card is move:  # Nearly always, and then it needs no checks.
                    return now.lay(seat, card)
            how = self.play
        elif now.phase is DISCARD:
            how, move = self.discard, player.discard(view)
            if type(move) is tuple and len(move) == self.rules.cards_discarded:
                try:  # It fails, and changes nothing, unless these are cards that the seat holds.
                    return now.discard(seat, move)
                except IndexError:
                    pass
        else:
            claim = getattr(player, "claim", None)
            how, move = self.claim, claim(view) if callable(claim) else now.true_points()
        try:
            return how(seat, move)
        except CribbageError as error:
            raise IllegalMoveError(
                f"seat {seat} ({type(player).__name__}) tried to {how.__name__} "
                f"{_move_text(move)}: {error}"
            ) from None

    def deal_again(self) -> None:
        last = self.now
        self.finished += (last,)
        dealer = left_of(self.rules, last.dealer)
        self.now = self._deal(dealer, last.board, last.earlier + (last.log,))

    def undo(self) -> None:
        if self.is_closed:
            raise IllegalMoveError("the match has gone on to its next game; undo in a copy()")
        if not self.now.moves():
            if not self.finished:
                raise IllegalMoveError("there is no move to undo")
            self.now, self.finished = self.finished[-1], self.finished[:-1]
        self.now = self.now.without_last_move()

    def _deal(self, dealer: int, board: Board, earlier: tuple[Log, ...]) -> DealState:
        number, scripted = len(self.finished), self.opening.deals
        if number < len(scripted):
            deal = scripted[number]
        else:
            deal = shuffled_deal(self.rules, self.opening.seed, number, dealer)
        return DealState(self.rules, deal, dealer, board, earlier)

    def _seat(self, seat: object) -> int:
        try:
            return read_seat(self.rules, seat)
        except CribbageError as error:
            raise IllegalMoveError(str(error)) from None

    def _mover(self, seat: int | None, phase: Phase) -> int:
        """The seat that is moving, if it owes a move of this kind."""
        now = self.now
        if not now.waiting:
            raise IllegalMoveError("the game is over")
        if phase is COUNT and self.rules.counting == "automatic":
            raise IllegalMoveError("nothing is claimed in this game: its counting is automatic")
        if phase is not now.phase:
            raise IllegalMoveError(f"{_NOT_NOW[phase]}{_DUE[now.phase].format(now.waiting[0])}")
        if seat is None:
            return now.waiting[0]
        seat = self._seat(seat)
        if seat not in now.waiting:
            has_thrown = seat in throwers(self.rules.players, now.dealer)
            raise IllegalMoveError(
                f"seat {seat} {'has already discarded' if has_thrown else 'has no discard to make'}"
                if phase is DISCARD
                else f"it is seat {now.waiting[0]}'s turn, not seat {seat}'s"
            )
        return seat


def _move_text(move: object) -> str:
    cards: Any = move if isinstance(move, list | tuple) else [move]
    return card_text(cards) if cards and all(type(c) is Card for c in cards) else quote(move)
