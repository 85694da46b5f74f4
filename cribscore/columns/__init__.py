"""Reads arrays, lists and data frames of cards, a row a hand."""

from cribscore.columns.cells import BARE, bad_row, read_cards, read_flags, token_for
from cribscore.columns.frames import as_array
from cribscore.columns.numbers import whole_number_in
from cribscore.columns.rows import (
    Rows,
    numbering_for,
    ranks_in,
    read_rows,
    refuse_doubt,
    require_same_index,
    sorted_places,
    stand_ins,
)
