"""Reads a column of hands whose cards may or may not have suits."""

import warnings
from typing import Any

from cribscore.arguments import whole_number
from cribscore.cards import DECK, Token, assign_suits, read_tokens, require_count
from cribscore.columns.cells import bad_row, is_missing
from cribscore.columns.frames import as_array, plain
from cribscore.errors import CribbageError, InvalidCardError, quote
from cribscore.scoring import CARDS, HAND_SIZE, RANKS


def read_rows(hands: Any, what: str, size: int) -> list[list[Token]]:
    """Each row's `size` cards. Integers are ids."""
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
                cell = [DECK[whole_number("a card id", id, 0, CARDS - 1)] for id in cell]
            tokens = read_tokens(cell)
            require_count(tokens, size, "each row")
            assign_suits(tokens)
        except CribbageError as error:
            raise bad_row(what, (number,), error) from None
        rows.append(tokens)
    if size > HAND_SIZE and ids and 1 <= min(ids) <= max(ids) <= RANKS:
        message = "every integer here is from 1 to 13, as ranks are, but integers are card ids"
        warnings.warn(f"{message}: write ranks as text", stacklevel=4)
    return rows
