"""Many hands or games at once, as numpy arrays of card ids."""

from cribscore.batch.discards import (
    best_discards,
    best_throws,
    discard_values,
    sorted_values,
    throw_numbers,
)
from cribscore.batch.games import Games
from cribscore.batch.hands import all_hands, hand_index, hand_table, score_hands
from cribscore.batch.ids import card_ids, card_text
from cribscore.batch.observation import ENCODING, SIZE, observe
from cribscore.batch.parts import score_parts

__all__ = [
    "Games",
    "all_hands",
    "best_discards",
    "card_ids",
    "card_text",
    "discard_values",
    "hand_index",
    "hand_table",
    "observe",
    "score_hands",
    "score_parts",
]
