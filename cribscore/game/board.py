"""The pegs. Every point is scored here, and here the game is won."""

from collections.abc import Iterable
from typing import NamedTuple

from cribscore.event import Entry, Event, Log
from cribscore.game import events
from cribscore.game.events import Claimed, Muggins, Shown, StarterTurned, ThreeForLast
from cribscore.game.rules import Rules, best_loser, lines_missed, skunk_level, starting_scores
from cribscore.scoring import CountEnded, Played

_WITH_A_SCORE = frozenset((Played, CountEnded, Shown, StarterTurned, ThreeForLast))
_WITH_POINTS = frozenset((Claimed, Muggins))


class Board(NamedTuple):
    """Each side's front and back peg."""

    scores: tuple[int, ...]
    previous: tuple[int, ...]
    winner: int | None = None
    skunk_level: int | None = None

    def after(self, seat: int, points: int, target: int) -> "Board":
        """Once a seat has pegged. A side wins the moment that it is home."""
        scores, previous = [*self.scores], [*self.previous]
        side = seat % len(scores)
        previous[side] = scores[side]
        scores[side] += points
        if scores[side] < target:
            return tuple.__new__(Board, (tuple(scores), tuple(previous), None, None))
        scores[side] = target
        return Board(tuple(scores), tuple(previous), side)


def with_winner(board: Board, rules: Rules) -> Board:
    """Once a side is home. In lowball, that side has lost."""
    assert board.winner is not None
    return won_by(board, rules, 1 - board.winner if rules.lowball else board.winner)


def won_by(board: Board, rules: Rules, side: int) -> Board:
    return board._replace(winner=side, skunk_level=skunk_level(rules, board.scores, side))


def stored_skunk_level(board: Board, rules: Rules) -> int:
    """Of a resignation in a record before version 4, which went by the scores as they stood."""
    assert board.winner is not None
    return lines_missed(rules, best_loser(board.scores, board.winner))


def win_of(board: Board, rules: Rules) -> Entry:
    assert board.winner is not None
    return events.won, board.winner, 0, board.skunk_level, rules


def first_board(rules: Rules, dealer: int, scores: tuple[int, ...] | None) -> tuple[Board, Log]:
    """The pegs before the first deal. With no scores given, any head start is pegged."""
    start = scores or (0,) * rules.sides
    board = Board(start, start)
    log: Log = ()
    for side, points in enumerate(starting_scores(rules, dealer) if scores is None else ()):
        if points:
            board = board.after(side, points, rules.target)
            log += ((events.three_for_last, side, points),)
            if board.winner is not None:
                board = with_winner(board, rules)
                log += (win_of(board, rules),)
    return board, log


def points_of(event: Event) -> int:
    """What an event pegs. Every event that can peg has a `seat`."""
    if type(event) in _WITH_A_SCORE:
        return event.score.points  # type: ignore[attr-defined, no-any-return]
    return event.points if type(event) in _WITH_POINTS else 0  # type: ignore[attr-defined]


def board_after(events: Iterable[Event], scores: tuple[int, ...], target: int) -> Board:
    board = Board(scores, scores)
    for event in filter(points_of, events):
        board = board.after(scorer_of(event), points_of(event), target)
    return board


def scorer_of(event: Event) -> int:
    """The seat of an event that pegs."""
    return int(event.seat)  # type: ignore[attr-defined]
