"""The pegs. Every point is scored here, and here the game is won."""

from typing import NamedTuple

from cribscore.event import Event
from cribscore.game.events import Claimed, Muggins, Shown, StarterTurned, ThreeForLast, Won
from cribscore.game.rules import Rules, skunk_level
from cribscore.scoring import CountEnded, Played

_WITH_A_SCORE = frozenset((Played, CountEnded, Shown, StarterTurned, ThreeForLast))
_WITH_POINTS = frozenset((Claimed, Muggins))


class Board(NamedTuple):
    """Each side's front and back peg."""

    scores: tuple[int, ...]
    previous: tuple[int, ...]
    winner: int | None = None

    def after(self, events: tuple[Event, ...], rules: Rules) -> tuple["Board", tuple[Event, ...]]:
        """Peg each score as it happens. The events stop, with `Won`, the moment a side is home."""
        board = self
        for place, event in enumerate(events):
            if points := points_of(event):
                side = rules.side_of(event.seat)  # type: ignore[attr-defined]
                scores, previous = [*board.scores], [*board.previous]
                previous[side] = scores[side]
                scores[side] += points
                if scores[side] >= rules.target:
                    scores[side] = rules.target
                    won = Won(side, skunk_level=skunk_level(rules, tuple(scores)))
                    return Board(tuple(scores), tuple(previous), side), (*events[: place + 1], won)
                board = Board(tuple(scores), tuple(previous))
        return board, events


def points_of(event: Event) -> int:
    """What an event pegs. Every event that can peg has a `seat`."""
    if type(event) in _WITH_A_SCORE:
        return event.score.points  # type: ignore[attr-defined, no-any-return]
    return event.points if type(event) in _WITH_POINTS else 0  # type: ignore[attr-defined]


def scorer_of(event: Event) -> int:
    """The seat of an event that pegs."""
    return int(event.seat)  # type: ignore[attr-defined]
