"""A short cut for pandas and polars columns that hold one card's text in each cell.

Turning a million cells into Python strings costs more than scoring them. Both libraries can list
a column's distinct values themselves, which leaves about 52 strings to read. Neither is imported.
"""

from typing import Any

import numpy as np

from cribscore.cards.card import Card
from cribscore.data import Array
from cribscore.errors import InvalidCardError


def frame_ids(table: Any) -> Array | None:
    """The ids of a series or frame, or None if it needs reading cell by cell."""
    library = type(table).__module__.partition(".")[0]
    shape = getattr(table, "shape", ()) if library in ("pandas", "polars") else ()
    if not shape or 0 in shape:
        return None
    if len(shape) == 1:
        columns = [table]
    else:
        columns = [c for _, c in table.items()] if library == "pandas" else table.get_columns()
    try:
        ids = [(_pandas_ids if library == "pandas" else _polars_ids)(c) for c in columns]
    except InvalidCardError:
        return None
    return np.stack(ids, axis=-1).reshape(shape)


def _ids(spellings: Any) -> Array:
    return np.array([Card(spelling).id for spelling in spellings], np.int8)


def _pandas_ids(column: Any) -> Array:
    Card(column.take([0]).tolist()[0])  # Gives up at once on ids, and on whole hands.
    try:
        codes, spellings = column.factorize(use_na_sentinel=False)
    except TypeError as error:
        raise InvalidCardError(str(error)) from None
    return np.asarray(_ids(spellings).take(codes))


def _polars_ids(column: Any) -> Array:
    if str(column.dtype).partition("(")[0] not in ("String", "Categorical", "Enum"):
        raise InvalidCardError("not text")
    Card(column[0])
    column = column.cast(str)
    spellings = column.unique()
    return np.asarray(column.replace_strict(spellings, _ids(spellings)), np.int8)
