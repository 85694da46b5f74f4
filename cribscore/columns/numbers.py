"""Reads whole numbers, as spreadsheets and data frames hold them."""

import re
from decimal import Decimal

import numpy as np

_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:[.,][0-9]{0,20})?(?:[eE][-+]?[0-9]{1,2})?")


def whole_number_in(text: str) -> int | None:
    """The number in 117, 117.00, 117,0 or 1.17E+02. None for a fraction, and for all else."""
    written = text.strip().replace("\N{MINUS SIGN}", "-")
    if not _NUMBER.fullmatch(written):
        return None
    number = Decimal(written.replace(",", "."))
    return int(number) if number == int(number) else None


def whole_number_of(cell: object) -> int | None:
    """The same for a cell of any type. One blank turns a frame's integers into floats."""
    if isinstance(cell, str):
        return whole_number_in(cell)
    if isinstance(cell, float | np.floating):
        return int(cell) if float(cell).is_integer() else None
    return int(cell) if isinstance(cell, int | np.integer) and not isinstance(cell, bool) else None
