"""The base of all events, and how values become JSON data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from typing import Any

from cribscore.cards.card import Card

Names = Sequence[str]
_SEATS = ("Seat 0", "Seat 1", "Seat 2", "Seat 3")


def json_data(value: Any) -> Any:
    """A card, score, event, view or tuple of them, as data that `json.dumps` takes."""
    if isinstance(value, Card | Enum):
        return str(value)
    if isinstance(value, tuple):
        return [json_data(item) for item in value]
    if hasattr(value, "to_dict"):
        return value.to_dict()
    return fields_data(value) if is_dataclass(value) else value


def fields_data(value: Any) -> dict[str, Any]:
    return {field.name: json_data(getattr(value, field.name)) for field in fields(value)}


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
        kind = re.sub("(?<=.)(?=[A-Z])", "_", type(self).__name__).lower()
        return {"type": kind, **fields_data(self)}

    def describe(self, names: Sequence[str]) -> str:
        """The sentence, with the players' names, by seat.

        Examples:
            >>> SaidGo(seat=1).describe(["Ann", "Bob"])
            'Bob says go.'
        """
        raise NotImplementedError

    def __str__(self) -> str:
        return self.describe(_SEATS)
