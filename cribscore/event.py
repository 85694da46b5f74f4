"""The base of all events, and the logs that they are made from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from cribscore.arguments import whole_number
from cribscore.cards import Card, card_text
from cribscore.json_data import Tagged, fields_data

Names = Sequence[str]
Spell = Callable[[Sequence[Card]], str]
# A game logs plain tuples, since most events are never read. An entry is a function that makes the
# event, and then its arguments: the seat, the points that it pegs, and any details.
Entry = tuple[Any, ...]
Log = tuple[Entry, ...]
_SEATS = tuple(f"Seat {seat}" for seat in range(6))


@dataclass(frozen=True, slots=True)
class Event(Tagged):
    """Something that the whole table sees happen. `str()` gives it as a sentence.

    Events suit `match`. Later versions may add kinds, so give a `match` a default case.

    Examples:
        >>> print(SaidGo(seat=1))
        Seat 1 says go.
    """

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
        """The event that `to_dict` gave this data for.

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
    for name, count in (
        ("seat", players),
        ("dealer", players),
        ("side", sides),
        ("skunk_level", 3),
    ):
        whole_number(f"{path}.{name}", getattr(event, name, 0), 0, count - 1)


def log_of(events: Iterable[Event]) -> Log:
    """For events that are made already. Nothing is pegged from it."""
    return tuple((_as_it_is, event) for event in events)


def _as_it_is(event: Event) -> Event:
    return event


def events_in(log: Iterable[Entry]) -> tuple[Event, ...]:
    # Events that are equal may differ in their wording, so those that are given skip the cache.
    return tuple([entry[1] if entry[0] is _as_it_is else _event_of(entry) for entry in log])


@lru_cache(maxsize=2048)  # A bot may read the same events at every move.
def _event_of(entry: Entry) -> Event:
    event: Event = entry[0](*entry[1:])
    return event


def told(event: Event, names: Names, spell: Spell) -> str:
    """Its sentence, with the cards written another way."""
    return event._words(names, spell)
