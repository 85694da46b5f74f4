"""The base of all events, and the events of the play."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from typing import Any

from cribscore.cards.card import Card
from cribscore.scoring.score import Score

Names = Sequence[str]
_SEATS = ("Seat 0", "Seat 1", "Seat 2", "Seat 3")


def json_data(value: Any) -> Any:
    """A card, score, event, view or tuple of them, as data that `json.dumps` takes."""
    if isinstance(value, Card | Enum):
        return str(value)
    if isinstance(value, tuple):
        return [json_data(item) for item in value]
    if isinstance(value, Score | Event):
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


@dataclass(frozen=True, slots=True)
class Played(Event):
    """A seat laid a card, which brought the count to `count`.

    Examples:
        >>> print(Played(1, Card("8D"), 15, explain_play("7C", "8D")))
        Seat 1 plays 8D for 15: fifteen two.
    """

    seat: int
    card: Card
    count: int
    score: Score

    def describe(self, names: Names) -> str:
        call = f": {self.score}" if self.score else ""
        return f"{names[self.seat]} plays {self.card} for {self.count}{call}."


@dataclass(frozen=True, slots=True)
class SaidGo(Event):
    """A seat holds cards but cannot play. It says so once in a count.

    The player of a count's last card does not say go: they take the point instead.

    Examples:
        >>> explain_pegging(["K-Q-9-8", "J-7-6-5"], "K-J-Q")[3]
        SaidGo(seat=1)
    """

    seat: int

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} says go."


@dataclass(frozen=True, slots=True)
class CountEnded(Event):
    """The count is over. `seat` laid its last card, and scores the go or last card.

    After 31 the score is empty, because the card itself scored the two.

    Examples:
        >>> print(explain_pegging(["K-Q-9-8", "J-7-6-5"], "K-J-Q")[4])
        Seat 0 scores one for the go.
    """

    seat: int
    score: Score

    def describe(self, names: Names) -> str:
        if self.score:
            return f"{names[self.seat]} scores {self.score}."
        return "The count ends at thirty-one."
