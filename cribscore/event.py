"""The base of all events, and how values become JSON data."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import lru_cache
from typing import Any

from cribscore.cards import Card, card_text

Names = Sequence[str]
Spell = Callable[[Sequence[Card]], str]
# A game logs plain tuples, since most events are never read. An entry is a function that makes the
# event, and then its arguments: the seat, the points that it pegs, and any details.
Entry = tuple[Any, ...]
Log = tuple[Entry, ...]
_SEATS = ("Seat 0", "Seat 1", "Seat 2", "Seat 3")


def json_data(value: Any) -> Any:
    """A card, score, event, view or tuple of them, as data that `json.dumps` takes."""
    if isinstance(value, Card | Enum):
        return str(value)
    if isinstance(value, tuple):
        return [json_data(item) for item in value]
    if not is_dataclass(value):
        return value
    data = {field.name: json_data(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Event):
        return {"type": re.sub("(?<=.)(?=[A-Z])", "_", type(value).__name__).lower(), **data}
    return data


def fields_data(value: Any) -> dict[str, Any]:
    """The same for an event, score or view."""
    return dict(json_data(value))


@dataclass(frozen=True, slots=True)
class Event:
    """Something that the whole table sees happen. `str()` gives it as a sentence.

    Events suit `match`. Later versions may add kinds, so give a `match` a default case.

    Examples:
        >>> print(SaidGo(seat=1))
        Seat 1 says go.
    """

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON data, with the kind of event as `type`.

        Examples:
            >>> SaidGo(seat=1).to_dict()
            {'type': 'said_go', 'seat': 1}
        """
        return fields_data(self)

    def describe(self, names: Sequence[str]) -> str:
        """The sentence, with the players' names, by seat.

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


def events_in(log: Iterable[Entry]) -> tuple[Event, ...]:
    return tuple(map(_event_of, log))


@lru_cache(maxsize=2048)  # A bot may read the same events at every move.
def _event_of(entry: Entry) -> Event:
    event: Event = entry[0](*entry[1:])
    return event


def told(event: Event, names: Names, spell: Spell) -> str:
    """Its sentence, with the cards written another way."""
    return event._words(names, spell)
