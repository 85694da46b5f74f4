"""Says whether a call's integers are ranks or ids, where `suits` does not, or refuses the call."""

import math
from typing import Any

import numpy as np

from cribscore.columns.cells import Column
from cribscore.columns.frames import library_of
from cribscore.data import Array
from cribscore.errors import InvalidCardError
from cribscore.scoring import RANKS

_IN_DOUBT = (
    "the integers here are {} from 1 to 13, so they could be ranks or card ids: "
    "pass suits=False for ranks, or suits=True for ids"
)
_NEARLY_ALL = 3 / 4


def integers_are_ranks(hands: Column, *others: Column) -> bool:
    """They are if the other cards of the call are all bare ranks."""
    return hands.is_all_bare or (
        hands.has_integers
        and any(column.is_all_bare for column in others)
        and _share_of_ranks([hands.numbers]) == 1
    )


def refuse_doubt(arguments: list[tuple[Any, Column]], is_coerced: bool = False) -> None:
    """Integers that could all be ranks are ids only in one row of numpy's. The hands come first."""
    integers = [column.numbers for _, column in arguments if column.has_integers]
    is_doubtful = integers and (
        arguments[0][1].is_text
        or any(column.has_bare for _, column in arguments)
        or any(
            isinstance(given, list | tuple | range) or library_of(given) or math.prod(at.shape) > 1
            for given, at in arguments
            if at.has_integers
        )
    )
    # One mistyped rank must not turn a table into ids, where its faults would be passed over.
    least = _NEARLY_ALL if is_coerced else 1
    if (
        is_doubtful
        and all(  # The first rows nearly always settle it.
            _share_of_ranks(part) >= least for part in ([n.flat[:1000] for n in integers], integers)
        )
    ):
        raise InvalidCardError(_IN_DOUBT.format("nearly all" if is_coerced else "all"))


def _share_of_ranks(arrays: list[Array]) -> float:
    ranks = sum(np.count_nonzero((numbers >= 1) & (numbers <= RANKS)) for numbers in arrays)
    return float(ranks / max(sum(np.count_nonzero(numbers >= 0) for numbers in arrays), 1))
