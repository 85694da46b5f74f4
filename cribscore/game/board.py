"""The pegs. Every point is pegged here, and here the game is won."""

from collections.abc import Iterable
from typing import NamedTuple

from cribscore.event import Event, Log, Ready
from cribscore.game.events import Resigned, ThreeForLast, Won, points_of, scorer_of
from cribscore.game.rules import (
    Rules,
    best_loser,
    has_partners,
    lines_missed,
    skunk_level,
    starting_scores,
)
from cribscore.scoring import Combo, Kind, Score, seats_after

_quickly = tuple.__new__  # It makes a named tuple in half the time.


class Board(NamedTuple):
    """Each side's front and back peg, and the result once there is one."""

    scores: tuple[int, ...]
    previous: tuple[int, ...]
    winner: int | None = None
    skunk_level: int | None = None

    def after(self, seat: int, points: int, target: int) -> "Board":
        """With a seat's back peg moved past its front one. No peg goes past the target."""
        scores, previous = [*self.scores], [*self.previous]
        side = seat % len(scores)
        score = previous[side] = scores[side]
        scores[side] = score + points if score + points < target else target
        return _quickly(Board, (tuple(scores), tuple(previous), None, None))


def peg(board: Board, log: Log, rules: Rules) -> tuple[Board, Log]:
    """Peg each entry in turn, and give the board and all that happened.

    The game ends the moment that a side reaches the target, so any later entries are dropped.
    """
    target = rules.target
    for entry in log:
        if entry.points:
            board = board.after(entry.seat, entry.points, target)
            if target in board.scores:
                side = rules.side_of(entry.seat)
                winner = 1 - side if rules.lowball else side  # In lowball the other side wins.
                board, won = _win(board, rules, winner)
                return board, log[: log.index(entry) + 1] + won
    return board, log


def set_back(board: Board, side: int, holes: int) -> Board:
    """A correction moves the front peg back, and the back peg too if it is passed."""
    scores, previous = [*board.scores], [*board.previous]
    scores[side] -= holes
    previous[side] = min(previous[side], scores[side])
    return Board(tuple(scores), tuple(previous))


def resign(board: Board, seat: int, rules: Rules) -> tuple[Board, Log]:
    """The highest other side wins, or of several the first to the seat's left."""
    others = seats_after(rules.side_of(seat), rules.sides)[:-1]
    board, won = _win(board, rules, max(others, key=board.scores.__getitem__))
    return board, (Ready(Resigned(seat)), *won)


def resigned_as_stored(board: Board, rules: Rules) -> tuple[Board, Log]:
    """A resignation's result in records before version 4, whose skunk went by the scores alone."""
    assert board.winner is not None
    level = lines_missed(rules, best_loser(board.scores, board.winner))
    return _win(board, rules, board.winner, level)


def _win(board: Board, rules: Rules, side: int, level: int | None = None) -> tuple[Board, Log]:
    level = skunk_level(rules, board.scores, side) if level is None else level
    won = Won(side, skunk_level=level, alone=has_partners(rules.players) and not rules.partners)
    return Board(board.scores, board.previous, side, level), (Ready(won),)


def first_board(rules: Rules, dealer: int, scores: tuple[int, ...] | None) -> tuple[Board, Log]:
    """The pegs before the first deal. With no scores given, any head start is pegged."""
    if scores is not None:
        return Board(scores, scores), ()
    head_start = tuple(
        Ready(ThreeForLast(side, Score([Combo(Kind.THREE_FOR_LAST, (), points)])), side, points)
        for side, points in enumerate(starting_scores(rules, dealer))
        if points
    )
    nothing = (0,) * rules.sides
    return peg(Board(nothing, nothing), head_start, rules)


def board_after(events: Iterable[Event], scores: tuple[int, ...], target: int) -> Board:
    """Where the pegs stand once these events have happened."""
    board = Board(scores, scores)
    for event in filter(points_of, events):
        board = board.after(scorer_of(event), points_of(event), target)
    return board
