"""Reads arrays, lists and data frames of cards, a row a hand."""

from cribscore.columns.aliases import CardColumn, Errors, FlagColumn, NumberColumn
from cribscore.columns.cells import Column
from cribscore.columns.frames import as_array
from cribscore.columns.numbering import (
    BARE,
    MISSING,
    TEXTS,
    UNREAD,
    has_repeat,
    is_mixed,
    number_for,
    ranks_in,
    row_texts,
    sorted_places,
    stand_ins,
    token_for,
)
from cribscore.columns.numbers import whole_number_in
from cribscore.columns.plain import plain_numbers
from cribscore.columns.rows import Block, Rows, bad_row, read_loose_cards
