"""Turns card text into ids and back, and finds a hand's row in the table of all hands."""

import numpy as np
from numpy.typing import NDArray

from cribscore.arguments import flag
from cribscore.columns import BARE, TEXTS, CardColumn, Rows, bad_row, read_loose_cards
from cribscore.data import Array, Ints
from cribscore.errors import InvalidCardError
from cribscore.scoring import CARDS, HAND_SIZE, hand_ids, hand_tables


def card_ids(cards: CardColumn, *, suits: bool | None = None) -> NDArray[np.int8]:
    """The ids of an array or column of cards, in the same shape.

    Args:
        cards: Text, `Card`s or ids. If each cell holds several, as "5H 6D" does, the result gains a
            last axis.
        suits: True says that integers are card ids, even though all are from 1 to 13.

    Returns:
        An array of ids, from 0 to 51.

    Raises:
        InvalidCardError: For anything else, such as a bare rank or a missing value, naming the row.

    See Also:
        `batch.card_text` turns ids back into text, and each `Card` has its own id.

    Examples:
        >>> batch.card_ids(["5H", "10d", Card("KS")]).tolist()
        [18, 37, 51]
        >>> batch.card_ids(["AC AD", "KH KS"]).tolist()
        [[0, 1], [50, 51]]
    """
    numbers = read_loose_cards(cards, suits).astype(np.int8)
    for row in np.argwhere(numbers > BARE)[:1]:
        raise bad_row("cards", tuple(row), f"'{TEXTS[numbers[*row]]}' has no suit, and so no id")
    return numbers


def card_text(ids: CardColumn, *, suits: bool | None = None) -> NDArray[np.str_]:
    """The text of each card, such as "5H", in the same shape.

    Args:
        ids: An array or column of card ids. Text, `Card`s and bare ranks work too.
        suits: True says that integers are card ids, and False that they are ranks from 1 to 13. It
            is needed where they could be either.

    Returns:
        An array of texts.

    Raises:
        InvalidCardError: If a number is not a card's id. It names the row.

    See Also:
        `batch.card_ids` turns text into ids, and `Card.from_id` makes one card from its id.

    Examples:
        >>> batch.card_text([[18, 37], [0, 51]]).tolist()
        [['5H', 'TD'], ['AC', 'KS']]
        >>> batch.card_text([5, 11], suits=False).tolist()
        ['5', 'J']
    """
    return np.asarray(TEXTS[read_loose_cards(ids, suits)])


def hand_table(*, crib: bool = False) -> NDArray[np.int8]:
    """The read-only table of every hand (270,725 rows) with every starter (52 columns, by id).

    A cell is -1 where the starter is in the hand. Cells are single bytes, so widen them before
    multiplying.

    Args:
        crib: Give the scores of cribs, in which four cards make no flush.

    Returns:
        The array itself, and not a copy.

    Raises:
        CribbageError: If `crib` is neither True nor False.

    See Also:
        `batch.all_hands` has each row's cards, and `batch.hand_index` finds a hand's row.

    Examples:
        >>> table = batch.hand_table()
        >>> round(float(table[table >= 0].mean()), 6)
        4.769152
    """
    return hand_tables()[flag("crib", crib)].view()


def all_hands() -> NDArray[np.int8]:
    """The ascending ids of all 270,725 hands, read-only, in the order of the table's rows.

    Returns:
        An array of shape (270725, 4).

    See Also:
        `batch.hand_table` has their points with each starter.

    Examples:
        >>> batch.all_hands()[:2].tolist()
        [[0, 1, 2, 3], [0, 1, 2, 4]]
    """
    return hand_ids().view()


def hand_index(hands: CardColumn, *, suits: bool | None = None) -> NDArray[np.intp]:
    """Each hand's row in the table of all hands.

    Args:
        hands: A row for each hand: ids or texts with a card in each cell, or one text for the whole
            hand.
        suits: True says that integers are card ids, even though all are from 1 to 13.

    Returns:
        An array of row numbers, for `hand_table`.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    See Also:
        `batch.all_hands` has each row's cards, and `batch.score_hands` gives points directly.

    Examples:
        >>> row = batch.hand_index("5H 5D 5C JS")
        >>> int(batch.hand_table()[row, Card("5S").id])
        29
    """
    rows = Rows(hands, HAND_SIZE, suits=suits)
    if rows.has_bare:
        raise InvalidCardError("a card has no suit, so its hand has no row in the table")
    index = np.empty(rows.shape, np.intp)
    for block in rows.blocks():
        found = table_rows(rows["hands"][block.at])
        if found is None:
            rows.fail()
        block.fill(index, found)
    return index


def narrow_ids(ids: Ints) -> Array | None:
    """Ids as single bytes, or None if any is out of range."""
    # Read as unsigned, a negative id is a huge one, so one pass checks both ends.
    unsigned = ids.view(ids.dtype.str.replace("i", "u"))
    return ids.astype(np.uint8, order="C") if unsigned.max() < CARDS else None


def table_rows(hands: Ints) -> Array | None:
    """The table's rows for a chunk of hands, or None if any hand is faulty."""
    narrow = narrow_ids(hands)
    if narrow is None:
        return None
    # A sorting network: np.sort on rows this short costs more than all the rest together. Its
    # first step also splits the columns, by reading each hand as one word of four bytes.
    words = narrow.reshape(-1).view(np.uint32)
    left, right = (half.astype(np.uint16).view(np.uint8) for half in (words, words >> 16))
    lows, highs = np.minimum(left, right).view(np.uint16), np.maximum(left, right).view(np.uint16)
    a, b, c, d = lows & 255, highs & 255, lows >> 8, highs >> 8
    a, c, b, d = np.minimum(a, c), np.maximum(a, c), np.minimum(b, d), np.maximum(b, d)
    b, c = np.minimum(b, c), np.maximum(b, c)
    if ((a == b) | (b == c) | (c == d)).any():
        return None
    # C(a, 1) + C(b, 2) + C(c, 3) + C(d, 4). Arithmetic in narrow types beats looking these up.
    outer = (d * (d - 3) >> 1).astype(np.uint32)
    rows: Array = outer * (outer + 1) // 6
    rows += a + (b * (b - 1) >> 1) + (c * (c - 1) >> 1) * (c - 2) // 3
    return rows.view(np.int32)  # A 32-bit platform takes no unsigned index.
