"""Reads a column of hands whose cards may or may not have suits."""

from typing import Any

import numpy as np

from cribscore.arguments import whole_number
from cribscore.cards import Token, assign_suits, read_tokens, require_count
from cribscore.columns.cells import Column, bad_row, is_missing
from cribscore.columns.frames import as_array, plain
from cribscore.columns.rows import numbering_for, refuse_doubt
from cribscore.errors import CribbageError, InvalidCardError, quote


def read_rows(hands: Any, what: str, size: int, suits: bool | None) -> list[list[Token]]:
    """Each row's `size` cards."""
    numbering = numbering_for(suits)
    is_listed = isinstance(hands, list | tuple)
    cells = list(map(plain, hands)) if is_listed else as_array(hands, what).tolist()
    if not isinstance(cells, list):
        raise InvalidCardError(f"{what} must have a row for each deal, not be {quote(hands)}")
    rows = []
    ids: list[int] = []
    for number, cell in enumerate(cells):
        try:
            if is_missing(cell):
                raise InvalidCardError("a value is missing")
            if isinstance(cell, list | tuple) and all(type(item) is int for item in cell):
                ids += cell
                name, low, high = numbering[:3]
                tokens = [numbering.name_of(whole_number(f"a {name}", n, low, high)) for n in cell]
            else:
                tokens = read_tokens(cell)
            require_count(tokens, size, "each row")
            assign_suits(tokens)
        except CribbageError as error:
            raise bad_row(what, (number,), error) from None
        rows.append(tokens)
    if suits is None:
        refuse_doubt([(hands, Column(what, np.array(ids), were_integers=True))])
    return rows
