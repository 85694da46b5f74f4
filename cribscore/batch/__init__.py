"""Many hands or games at once, as numpy arrays of card ids."""

from cribscore.batch.games import Games
from cribscore.batch.hands import all_hands, hand_index, hand_table, score_hands
from cribscore.batch.ids import card_ids, card_text
from cribscore.batch.observation import observe

__all__ = [
    "Games",
    "all_hands",
    "card_ids",
    "card_text",
    "hand_index",
    "hand_table",
    "observe",
    "score_hands",
]
