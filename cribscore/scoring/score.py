"""Points with their reasons."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from math import prod
from typing import Any

from cribscore.cards import Card, card_text
from cribscore.json_data import fields_data
from cribscore.text import listed


class Kind(StrEnum):
    """The ways to score. Later versions may add members.

    Attributes:
        FIFTEEN: Cards that sum to 15.
        PAIR: Two of a rank.
        ROYAL_PAIR: Three of a rank.
        DOUBLE_ROYAL_PAIR: Four of a rank.
        RUN: Three or more ranks in a row.
        FLUSH: A hand of one suit.
        NOBS: The jack of the starter's suit.
        HEELS: A jack turned as the starter.
        THIRTY_ONE: A card that brings the count to 31.
        GO: The last card of a count that ends short of 31.
        LAST_CARD: The same, when it ends the whole play.
        THREE_FOR_LAST: The first non-dealer's head start, in five-card cribbage.

    See Also:
        Each `Combo` has one.

    Examples:
        >>> [str(combo.kind) for combo in explain_hand("5H 5D JS 2C", "9S").combos]
        ['fifteen', 'fifteen', 'pair', 'nobs']
    """

    FIFTEEN = "fifteen"
    PAIR = "pair"
    ROYAL_PAIR = "royal_pair"
    DOUBLE_ROYAL_PAIR = "double_royal_pair"
    RUN = "run"
    FLUSH = "flush"
    NOBS = "nobs"
    HEELS = "heels"
    THIRTY_ONE = "thirty_one"
    GO = "go"
    LAST_CARD = "last_card"
    THREE_FOR_LAST = "three_for_last"


@dataclass(frozen=True, slots=True)
class Combo:
    """One scoring combination.

    Attributes:
        kind: The kind of combination, such as a fifteen or a run.
        cards: The cards that make it.
        points: What it is worth.

    See Also:
        A `Score` lists them, and `Kind` names the ways to score.

    Examples:
        >>> pairs("5H 5D KC").combos
        (<Combo pair 5H 5D: 2>,)
    """

    kind: Kind
    cards: tuple[Card, ...]
    points: int

    def __repr__(self) -> str:
        return f"<Combo {self.kind} {card_text(self.cards)}: {self.points}>"


@dataclass(frozen=True, init=False)
class Score:
    """Points and the combinations that make them. Scores add, and `str()` counts aloud.

    A score of nothing is false.

    Attributes:
        points: The total.
        combos: Each combination, in the order it is counted.

    See Also:
        `explain_hand` and `explain_play` return one, and each of its parts is a `Combo`.

    Examples:
        >>> score = fifteens("5H 5D KC") + pairs("5H 5D KC")
        >>> score.points
        6
        >>> print(score)
        fifteen two, fifteen four and a pair is six
        >>> print(explain_hand("2H 3D 3H 4S", "KC"))
        fifteen two, fifteen four and a double run is twelve
        >>> print(runs("5H 5D KC"))
        no score
    """

    points: int
    combos: tuple[Combo, ...]
    _derived = ("points",)

    def __init__(self, combos: Iterable[Combo] = ()) -> None:
        found, points = tuple(combos), 0
        for combo in found:
            points += combo.points
        vars(self).update(points=points, combos=found)

    def __add__(self, other: Score) -> Score:
        return Score(self.combos + other.combos) if isinstance(other, Score) else NotImplemented

    def __radd__(self, other: int) -> Score:
        # The 0 that sum() starts from.
        return self if other == 0 else NotImplemented

    def __bool__(self) -> bool:
        return self.points > 0

    def __str__(self) -> str:
        calls = []
        total = 0
        for combo, name in _as_called(self.combos):
            total += combo.points
            calls.append(f"{name} is {_in_words(total)}" if name else _call(combo, total))
        return listed(calls) or "no score"

    def __repr__(self) -> str:
        return f"<Score {self.points}: {self}>"

    def to_dict(self) -> dict[str, Any]:
        """The score as JSON data.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> pairs("5H 5D").to_dict()
            {'points': 2, 'combos': [{'kind': 'pair', 'cards': ['5H', '5D'], 'points': 2}]}
        """
        return fields_data(self)


NO_SCORE = Score()


_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SETS = {Kind.PAIR, Kind.ROYAL_PAIR, Kind.DOUBLE_ROYAL_PAIR}
# By the sizes of the sets within the run.
_MULTIPLE_RUNS = {(2,): "a double run", (3,): "a triple run", (2, 2): "a double double run"}
_OCCASIONS = {
    Kind.NOBS: "his nobs",
    Kind.HEELS: "his heels",
    Kind.GO: "the go",
    Kind.LAST_CARD: "last card",
    Kind.THREE_FOR_LAST: "last",
}


def _in_words(number: int) -> str:
    if number < 20:
        return _UNITS[number]
    if number >= 100:
        return str(number)
    return _TENS[number // 10 - 2] + (f"-{_UNITS[number % 10]}" if number % 10 else "")


def _as_called(combos: tuple[Combo, ...]) -> list[tuple[Combo, str]]:
    """The combinations, with a run and its pairs taken together under their name."""
    called = [(combo, "") for combo in combos]
    for ranks in {frozenset(c.rank for c in run.cards) for run in combos if run.kind is Kind.RUN}:
        runs = [
            c for c in combos if c.kind is Kind.RUN and {card.rank for card in c.cards} == ranks
        ]
        cards = {card for run in runs for card in run.cards}
        sets = [c for c in combos if c.kind in _SETS and cards.issuperset(c.cards)]
        sizes = tuple(len(found.cards) for found in sets)
        if sizes in _MULTIPLE_RUNS and len(runs) == prod(sizes):
            whole = Combo(Kind.RUN, tuple(cards), sum(part.points for part in (*runs, *sets)))
            called[called.index((runs[0], ""))] = (whole, _MULTIPLE_RUNS[sizes])
            called = [(combo, name) for combo, name in called if combo not in (*runs, *sets)]
    return called


def _call(combo: Combo, total: int) -> str:
    """What a player says for one combination, given the running total."""
    points, so_far = _in_words(combo.points), _in_words(total)
    if combo.kind is Kind.FIFTEEN:
        return f"fifteen {so_far}"
    if combo.kind is Kind.RUN:
        return f"a run of {_in_words(len(combo.cards))} is {so_far}"
    if combo.kind is Kind.THIRTY_ONE:
        call = f"thirty-one for {points}"
    elif combo.kind in _OCCASIONS:
        call = f"{points} for {_OCCASIONS[combo.kind]}"
    else:
        return f"a {combo.kind.replace('_', ' ')} is {so_far}"
    return call if total == combo.points else f"{call} is {so_far}"
