"""Finds the throws that were made among the throws of their hands, for many rows at once."""

from functools import reduce
from itertools import permutations

import numpy as np

from cribscore.cards import splits_for, which_throw
from cribscore.columns import BARE, MISSING, Block, Rows, ranks_in, token_for
from cribscore.data import Bools, Ints
from cribscore.discard.crib import split_places
from cribscore.errors import InvalidCardError
from cribscore.game import Rules

_NO_FIT = 9


def throws_meant(rows: Rows, block: Block, dealt: Ints, rules: Rules) -> Bools:
    """`[throw, row]`: those that a row's `discards` could be, as `splits_for` finds them.

    `dealt` is the block's hands, in any order. A row whose hand lacks its throw is refused.
    """
    thrown = rows.part("discards", block)
    own, made = (np.ascontiguousarray(cards.T, np.int8) for cards in (dealt, thrown))
    # `[place in the hand, card thrown, row]`: 0 if written alike, and 1 if one lacks its suit.
    own = own[:, None]
    could_be = (ranks_in(own) == ranks_in(made)) & ((own > BARE) | (made > BARE))
    unlike = (own != made) * (_NO_FIT - could_be * np.int8(_NO_FIT - 1))
    places, each = split_places(rules).thrown, np.arange(len(made))
    by_order = (unlike[places, order].sum(axis=1, dtype=np.int8) for order in permutations(each))
    by_throw = reduce(np.minimum, by_order)
    fewest, is_given = by_throw.min(axis=0), made[0] != MISSING
    for row in np.flatnonzero(is_given & (fewest >= _NO_FIT)).tolist():
        refuse_unless_clear(rows, block.first + row, dealt[row], thrown[row])
    return np.asarray((by_throw == fewest) & (is_given & (fewest < _NO_FIT)))


def refuse_unless_clear(rows: Rows, row: int, dealt: Ints, thrown: Ints) -> None:
    """Unless there is just one way to take the throw from the hand."""
    hand, throw = (list(map(token_for, cards.tolist())) for cards in (dealt, thrown))
    try:
        ways = splits_for(hand, throw)
    except InvalidCardError as error:
        rows.refuse("discards", row, error)
    else:
        if len(ways) > 1:
            rows.refuse("discards", row, which_throw(ways))
