"""Many hands or games at once, as numpy arrays of card ids."""

from cribscore.batch.discards import best_discards, discard_values
from cribscore.batch.games import Games
from cribscore.batch.ids import all_hands, card_ids, card_text, hand_index, hand_table
from cribscore.batch.observation import SIZE, observe, require_encodable
from cribscore.batch.scoring import PARTS, score_hands, score_parts
from cribscore.columns import CardColumn, Errors, FlagColumn, NumberColumn

__all__ = [
    "CardColumn",
    "Errors",
    "FlagColumn",
    "Games",
    "NumberColumn",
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
