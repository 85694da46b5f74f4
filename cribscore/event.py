"""The base of all events, and the logs that they are made from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

from cribscore.arguments import whole_number
from cribscore.cards import Card, card_text
from cribscore.json_data import Tagged, field_types, fields_data

Names = Sequence[str]
Spell = Callable[[Sequence[Card]], str]
_SEATS = tuple(f"Seat {seat}" for seat in range(6))


@dataclass(frozen=True, slots=True)
class Event(Tagged):
    """Something that the whole table sees happen. `str()` gives it as a sentence.

    Events suit `match`. Later versions may add kinds, so give a `match` a default case.

    See Also:
        `Game.events`, `View.events` and `Scorekeeper.events` list them, and a `Move` causes them.

    Examples:
        >>> print(SaidGo(seat=1))
        Seat 1 says go.
    """

    _may_gain_keys = True

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON data, with the kind of event as `type`.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> SaidGo(seat=1).to_dict()
            {'type': 'said_go', 'seat': 1}
        """
        return fields_data(self)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """The event that `to_dict` gave this data for. Keys from a later version are passed over.

        Args:
            data: JSON data, as `json.loads` gives it.

        Returns:
            The event.

        Raises:
            CribbageError: If it is not such data, saying where.

        Examples:
            >>> Event.from_dict({"type": "said_go", "seat": 1})
            SaidGo(seat=1)
        """
        event = cls._read(data, "event")
        require_seats(event, "event", len(_SEATS), len(_SEATS))
        return event

    def describe(self, names: Sequence[str]) -> str:
        """The sentence, with the players' names, by seat.

        Args:
            names: The players' names, by seat.

        Returns:
            One sentence.

        Examples:
            >>> SaidGo(seat=1).describe(["Ann", "Bob"])
            'Bob says go.'
            >>> SaidGo(seat=0).describe(["You", "Bob"])
            'You say go.'
        """
        return self._words(names, card_text)

    def _words(self, names: Names, spell: Spell) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.describe(_SEATS)


def require_seats(event: Event, path: str, players: int, sides: int) -> None:
    """Refuse an event that names a seat, a side or a skunk that there is not."""
    kind: type = type(event)
    for name in _numbered_fields(kind):
        count = {"side": sides, "skunk_level": 3}.get(name, players)
        if not 0 <= getattr(event, name) < count:
            whole_number(f"{path}.{name}", getattr(event, name), 0, count - 1)


@cache
def _numbered_fields(kind: type) -> list[str]:
    return [name for name in field_types(kind) if name in ("seat", "dealer", "side", "skunk_level")]


@dataclass(slots=True, eq=False)
class Entry:
    """One line of a game's log: a seat, and the points that it pegs.

    Most events are never read, and finding a score's reasons takes far longer than pegging it. So
    each kind of entry holds what its event needs, and makes that when it is first asked for.
    """

    seat: int
    points: int
    event: Event | None = field(default=None, init=False)

    def make_event(self) -> Event:
        raise NotImplementedError

    def read(self) -> Event:
        self.event = self.make_event()
        return self.event


class Ready(Entry):
    """The entry for an event that is made already."""

    __slots__ = ()

    def __init__(self, event: Event, seat: int = 0, points: int = 0) -> None:
        self.seat, self.points, self.event = seat, points, event


Log = tuple[Entry, ...]


def log_of(events: Iterable[Event]) -> Log:
    """A log of what has happened, from which nothing more is pegged."""
    return tuple(map(Ready, events))


def events_in(log: Iterable[Entry]) -> tuple[Event, ...]:
    return tuple([entry.event or entry.read() for entry in log])


def told(event: Event, names: Names, spell: Spell) -> str:
    """An event's sentence, with the cards written another way."""
    return event._words(names, spell)
