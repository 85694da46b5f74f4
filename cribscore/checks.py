"""Checks on the plain arguments of public functions."""

from collections.abc import Collection

import numpy as np

from cribscore.errors import CribbageError, quote


def whole_number(name: str, value: object, low: int, high: int | None = None) -> int:
    """`value` as an int within the inclusive bounds. A bool is not a number here."""
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        number = int(value)
        if number >= low and (high is None or number <= high):
            return number
    bounds = f"of at least {low}" if high is None else f"from {low} to {high}"
    raise CribbageError(f"{name} must be a whole number {bounds}, not {quote(value)}")


def flag(name: str, value: object) -> bool:
    """`value` as a bool. Merely truthy values are refused, since "no" is one."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise CribbageError(f"{name} must be True or False, not {quote(value)}")


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise CribbageError(f"{name} must be one of {', '.join(choices)}, not {quote(value)}")


def own_crib_flag(value: object) -> bool:
    """The `own_crib` argument, which is easily mistaken for the dealer's seat."""
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        raise CribbageError(
            f"own_crib must be True or False, not a seat number ({quote(value)}): "
            "pass own_crib=(seat == dealer)"
        )
    return flag("own_crib", value)
