"""Between card text and ids."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribscore.cards import DECK
from cribscore.columns import IDS, bad_row, read_cards, warn_of_ranks


def card_ids(cards: Any) -> NDArray[np.int8]:
    """The ids of an array or column of cards, in the same shape.

    Cells may be text, `Card`s or ids. If they hold several cards each, as "5H 6D" does, the
    result gains a last axis.

    Raises:
        InvalidCardError: For anything else, such as a float or a missing value, naming the row.

    Examples:
        >>> batch.card_ids(["5H", "10d", Card("KS")]).tolist()
        [18, 37, 51]
        >>> batch.card_ids(["AC AD", "KH KS"]).tolist()
        [[0, 1], [50, 51]]
    """
    column = read_cards(cards, "cards", IDS, None)
    ids = column.numbers
    if column.fault:
        raise column.fault
    if ids.size and (ids.min() < IDS.low or ids.max() > IDS.high):
        row = np.unravel_index(((ids < IDS.low) | (ids > IDS.high)).argmax(), ids.shape)
        raise bad_row("cards", row, IDS.out_of_range(ids[row]))
    warn_of_ranks([(cards, column)], stacklevel=3)
    return ids.astype(np.int8)


def card_text(ids: Any) -> NDArray[np.str_]:
    """The text of each id, such as "5H", in the same shape. It takes all that `card_ids` does.

    Examples:
        >>> batch.card_text([[18, 37], [0, 51]]).tolist()
        [['5H', 'TD'], ['AC', 'KS']]
    """
    return np.asarray(np.array([str(card) for card in DECK])[card_ids(ids)])
