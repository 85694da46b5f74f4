"""Turns lists, masked arrays, and pandas, polars and Arrow objects into plain numpy arrays.

Each library has its own way to mark a missing value, and `np.asarray` loses some of them. Here
every gap comes out as None or NaN. None of the libraries is imported.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from cribscore.data import Array, Ints
from cribscore.errors import InvalidCardError

# Reads one cell's text as a number, or raises `InvalidCardError`.
ReadText = Callable[[str], int]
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


def read_by_spelling(table: Any, read: ReadText) -> Array | None:
    """A short cut for text with one card in each cell, or None if it needs reading cell by cell.

    Turning a million cells into Python strings costs more than scoring them. pandas and polars can
    list a column's distinct values themselves, which leaves about 52 strings to read.
    """
    column_reader = {"pandas": _pandas_text, "polars": _polars_text}.get(library_of(table) or "")
    if column_reader is None or not len(table):
        return None

    def read_all(spellings: Any) -> Ints:
        if not all(isinstance(spelling, str) for spelling in spellings):
            raise InvalidCardError("not text")
        return np.array([read(spelling) for spelling in spellings], np.int8)

    try:
        return _by_column(table, lambda column: column_reader(column, read_all))
    except Exception:  # Whatever it was, reading cell by cell will name it and its row.
        return None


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
        is_whole = all(array.dtype.kind in "iu" for array in arrays)
        arrays = [array.astype(np.int64 if is_whole else object) for array in arrays]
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
        is_direct = isinstance(column.dtype, np.dtype) or not np.asarray(column.isna()).any()
        is_direct, listed = is_direct and "dictionary" not in str(column.dtype), column.tolist
    return np.asarray(column) if is_direct else np.fromiter(listed(), object, len(column))


def _pandas_text(column: Any, read_all: Callable[[Any], Array]) -> Ints:
    read_all(column.take([0]).tolist())  # Gives up at once on ids, and on whole hands.
    codes, spellings = column.factorize(use_na_sentinel=False)
    if column.isna().any():
        raise InvalidCardError("a value is missing")
    return np.asarray(read_all(spellings.tolist()).take(codes))


def _polars_text(column: Any, read_all: Callable[[Any], Array]) -> Ints:
    read_all([column[0]])
    column = column.cast(str)
    spellings = column.unique()
    return np.asarray(column.replace_strict(spellings, read_all(spellings)), np.int8)
