"""Checks on the plain arguments of public functions."""

from collections.abc import Collection
from typing import cast

import numpy as np

from cribscore.errors import Argument, CribbageError, Message, quote


def whole_number(name: str, value: object, low: int, high: int | None = None) -> int:
    """`value` as an int within the inclusive bounds. A bool is not a number here."""
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        number = int(value)
        if number >= low and (high is None or number <= high):
            return number
    bounds = f"of at least {low}" if high is None else f"from {low} to {high}"
    raise _must_be(name, f"a whole number {bounds}", value)


def whole_score(name: str, value: object, low: int = 0, high: int | None = None) -> int:
    """As `whole_number`, but 94.0 will do: pandas makes floats of a column that has blanks."""
    is_whole = isinstance(value, float | np.floating) and value.is_integer()
    return whole_number(name, int(cast(float, value)) if is_whole else value, low, high)


def flag(name: str, value: object) -> bool:
    """`value` as a bool. Merely truthy values are refused, since "no" is one."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise _must_be(name, "True or False", value)


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise _must_be(name, f"one of {', '.join(choices)}", value)


def own_crib_flag(value: object) -> bool:
    """The `own_crib` argument, which is easily mistaken for the dealer's seat."""
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        problem = f" must be True or False, not a seat number ({quote(value)})"
        raise CribbageError(
            Message(Argument("own_crib"), problem, ": pass own_crib=(seat == dealer)")
        )
    return flag("own_crib", value)


def _must_be(name: str, wanted: str, value: object) -> CribbageError:
    """`name` is that of an argument, or else words such as "a card id"."""
    subject = Argument(name) if name.isidentifier() else name
    return CribbageError(Message(subject, f" must be {wanted}, not {quote(value)}"))
