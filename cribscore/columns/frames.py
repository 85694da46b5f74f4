"""Turns lists, masked arrays, and pandas, polars and Arrow objects into plain numpy arrays.

Each library has its own way to mark a missing value, and `np.asarray` loses some of them. Here
every gap comes out as None or NaN. None of the libraries is imported.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from cribscore.data import Array, Ints
from cribscore.errors import InvalidCardError

_PLAIN_TYPES = {str, int, float, bool, type(None)}


def library_of(values: Any) -> str | None:
    """The library of a column or frame, or None for anything else."""
    for kind in type(values).__mro__:
        library = kind.__module__.partition(".")[0]
        if library in ("pandas", "polars", "pyarrow"):
            return library if hasattr(values, "__len__") and not hasattr(values, "as_py") else None
    return None


def as_array(values: Any, what: str) -> Array:
    """An array that has changed no value: numpy would turn `[5, "5H"]` into text, say."""
    try:
        if library_of(values):
            return _by_column(values, _column_cells)
        if isinstance(values, np.ndarray) and not np.ma.is_masked(values):
            return np.asarray(values)
        if isinstance(values, list | tuple | str | bytes | np.ndarray) or hasattr(values, "as_py"):
            return np.array(plain(values), dtype=object)
        return np.asarray(values)
    except Exception as error:  # Each library has exceptions of its own.
        raise InvalidCardError(f"{what} is not a rectangular array: {error}") from None


def plain(value: Any) -> Any:
    """Nested lists of Python's own values, with None for each gap."""
    if isinstance(value, list | tuple):
        return value if set(map(type, value)) <= _PLAIN_TYPES else list(map(plain, value))
    if isinstance(value, np.ndarray):
        return value.tolist()
    if hasattr(value, "as_py"):
        return value.as_py()
    return _by_column(value, _column_cells).tolist() if library_of(value) else value


def distinct_cells(table: Any) -> tuple[Array, Ints] | None:
    """For a table with a card's text in each cell: its distinct cells, and which each cell is.

    Turning a million cells into Python strings costs more than scoring them. pandas and polars can
    list a column's distinct values themselves, which leaves about 52 strings to read.
    """
    factorize = {"pandas": _pandas_distinct, "polars": _polars_distinct}.get(
        library_of(table) or ""
    )
    if factorize is None or not hasattr(table, "head"):
        return None
    first = [cell for cell in as_array(table.head(), "the table").flat if isinstance(cell, str)]
    if not first or sorted(map(len, first))[len(first) // 2] > len("10H"):
        return None
    cells: list[object] = []

    def numbered(column: Any) -> Ints:
        places, distinct = factorize(column)
        places = np.add(places, len(cells), dtype=np.int32)
        cells.extend(distinct)
        return np.asarray(places)

    try:
        places = _by_column(table, numbered)
    except Exception:  # Whatever it was, reading cell by cell will name it and its row.
        return None
    return np.fromiter(cells, object, len(cells)), places


def _pandas_distinct(column: Any) -> tuple[Any, list[object]]:
    places, distinct = column.factorize()
    gaps = [None] if places.min() < 0 else []
    return places + len(gaps), gaps + distinct.tolist()


def _polars_distinct(column: Any) -> tuple[Any, list[object]]:
    column = column if column.dtype.is_numeric() else column.cast(str)
    distinct = column.unique()
    places = column.replace_strict(distinct, np.arange(len(distinct), dtype=np.int32))
    return np.asarray(places), distinct.to_list()


def index_of(table: Any) -> Any:
    """The labels of a pandas object's rows, or None."""
    index = getattr(table, "index", None) if library_of(table) == "pandas" else None
    return index if hasattr(index, "equals") else None


def _by_column(table: Any, convert: Callable[[Any], Array]) -> Array:
    if not hasattr(table, "columns"):
        return convert(table)
    library = library_of(table)
    if library == "pandas":
        columns = [column for _, column in table.items()]
    else:
        columns = table.get_columns() if library == "polars" else table.columns
    arrays = [convert(column) for column in columns]
    if len({array.dtype.kind for array in arrays}) > 1:
        kinds = {array.dtype.kind for array in arrays}
        common = np.int64 if kinds <= set("iu") else float if kinds <= set("iuf") else object
        arrays = [array.astype(common) for array in arrays]
    return np.stack(arrays, axis=1) if arrays else np.empty((len(table), 0), object)


def _column_cells(column: Any) -> Array:
    library = library_of(column)
    if library == "pyarrow":
        is_number = str(column.type).startswith(("int", "uint", "bool"))
        is_direct, listed = is_number and not column.null_count, column.to_pylist
    elif library == "polars":
        is_number = column.dtype.is_numeric() or str(column.dtype) == "Boolean"
        is_direct, listed = is_number and not column.null_count(), column.to_list
    else:
        keeps_gaps = isinstance(column.dtype, np.dtype) or str(column.dtype) in ("str", "string")
        is_direct = keeps_gaps or not np.asarray(column.isna()).any()
        is_direct, listed = is_direct and "dictionary" not in str(column.dtype), column.tolist
    return np.asarray(column) if is_direct else np.fromiter(listed(), object, len(column))
