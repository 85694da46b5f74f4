"""Reads arrays, lists and data frames of cards, a row a hand."""

from cribscore.columns.cells import IDS, bad_row, read_cards, read_flags
from cribscore.columns.frames import as_array
from cribscore.columns.rows import Rows, warn_of_ranks
from cribscore.columns.tokens import read_rows
