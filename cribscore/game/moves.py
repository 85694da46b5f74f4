"""A move, and the moves that lie behind a deal's events."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribscore.cards import Card
from cribscore.event import Event
from cribscore.game.events import Claimed, Discarded
from cribscore.game.view import Phase
from cribscore.scoring import Played


class Move(NamedTuple):
    phase: Phase
    seat: int
    cards: tuple[Card, ...] = ()
    claimed: int = 0


def moves_in(events: Sequence[Event], discards: Sequence[tuple[Card, ...]]) -> Iterator[Move]:
    """The moves that led to a deal's events."""
    for event in events:
        if isinstance(event, Discarded):
            yield Move(Phase.DISCARD, event.seat, discards[event.seat])
        elif isinstance(event, Played):
            yield Move(Phase.PLAY, event.seat, (event.card,))
        elif isinstance(event, Claimed):
            yield Move(Phase.COUNT, event.seat, claimed=event.claimed)
