"""Between card text and ids."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore.columns import BARE, bad_row, numbering_for, read_cards, refuse_doubt, token_for
from cribscore.data import Array
from cribscore.scoring import RANKS, SUITS

_TEXTS = np.array([str(token_for(number)) for number in range(BARE + RANKS + 1)])


def card_ids(cards: Any, *, suits: bool | None = None) -> NDArray[np.int8]:
    """The ids of an array or column of cards, in the same shape.

    Args:
        cards: Text, `Card`s or ids. If each cell holds several, as "5H 6D" does, the result gains
            a last axis.
        suits: True says that integers in a list or a frame are ids, though none is over 13.

    Raises:
        InvalidCardError: For anything else, such as a bare rank or a missing value, naming the row.

    Examples:
        >>> batch.card_ids(["5H", "10d", Card("KS")]).tolist()
        [18, 37, 51]
        >>> batch.card_ids(["AC AD", "KH KS"]).tolist()
        [[0, 1], [50, 51]]
    """
    numbers = _read(cards, suits)
    for row in np.argwhere(numbers > BARE)[:1]:
        raise bad_row("cards", tuple(row), f"'{_TEXTS[numbers[*row]]}' has no suit, and so no id")
    return numbers


def card_text(ids: Any, *, suits: bool | None = None) -> NDArray[np.str_]:
    """The text of each card, such as "5H", in the same shape.

    Args:
        ids: All that `card_ids` takes, and bare ranks.
        suits: True says that integers are ids, and False that they are ranks from 1 to 13.

    Examples:
        >>> batch.card_text([[18, 37], [0, 51]]).tolist()
        [['5H', 'TD'], ['AC', 'KS']]
        >>> batch.card_text([5, 11], suits=False).tolist()
        ['5', 'J']
    """
    return np.asarray(_TEXTS[_read(ids, suits)])


def row_texts(ids: Array, has_suit: Array) -> Array:
    """One string for each row of `[row, card]`."""
    texts = _TEXTS[np.where(has_suit, ids, BARE + 1 + ids // SUITS)]
    return np.array(list(map(" ".join, texts.tolist())), str)


def _read(cards: Any, suits: bool | None) -> NDArray[np.int8]:
    numbering = numbering_for(suits)
    column = read_cards(cards, "cards", numbering, None)
    numbers = column.numbers
    if column.fault:
        raise column.fault
    if not column.has_bare:
        for row in np.argwhere((numbers < numbering.low) | (numbers > numbering.high))[:1]:
            raise bad_row("cards", tuple(row), numbering.out_of_range(numbers[*row]))
    if suits is None:
        refuse_doubt([(cards, column)])
    return numbers.astype(np.int8) + np.int8(BARE * (suits is False))
