"""The types of the arguments that have a value for each row."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np

from cribscore.cards import Card


class Tabular(Protocol):
    """A numpy array, or a column or a frame of pandas, polars or Arrow."""

    def __array__(self) -> Any: ...


CardColumn: TypeAlias = Tabular | Sequence[object] | str | Card | int
"""Cards for many rows: a list, a numpy array, or a column or frame of pandas, polars or Arrow.

A cell holds one card, as text, a `Card` or an id, or else a row's cards in one text. A lone card or
text stands for every row.
"""

FlagColumn: TypeAlias = Tabular | Sequence[object] | bool
"""True or False for every row, or a column with one for each.

A column may also hold 1 and 0, or words in any letter case: true and false, yes and no, or Y and N.
For `own_crib` it may hold dealer and pone, and for `crib` it may hold crib and hand.
"""

NumberColumn: TypeAlias = Tabular | Sequence[object] | float | np.number[Any]
"""A whole number for every row, or a column with one for each. A float such as 94.0 will do."""

Errors: TypeAlias = Literal["raise", "coerce"]
"""What a bad row does: `"raise"` stops the call, and `"coerce"` marks the row and goes on."""
