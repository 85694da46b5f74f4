"""Reads whole numbers, as spreadsheets and data frames hold them."""

import re
from decimal import Decimal

_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:[.,][0-9]{0,20})?(?:[eE][-+]?[0-9]{1,2})?")


def whole_number_in(text: str) -> int | None:
    """The number in 117, 117.00, 117,0 or 1.17E+02. None for a fraction, and for all else."""
    written = text.strip().replace("\N{MINUS SIGN}", "-")
    if not _NUMBER.fullmatch(written):
        return None
    number = Decimal(written.replace(",", "."))
    return int(number) if number == int(number) else None
