"""The quick way from plainly written cards to ids, for a million rows at a time."""

from collections.abc import Sequence
from operator import itemgetter

from cribscore.cards.parse import PLAIN_SPELLINGS

_IDS = {text: card.id for text, card in PLAIN_SPELLINGS.items()}
# The id of each rank's club. A small "a" may be a word.
_BARE = {text[:-1]: card.id for text, card in PLAIN_SPELLINGS.items() if text.endswith("C")}


def plain_ids(words: Sequence[str], size: int) -> tuple[list[int], bool] | None:
    """The ids of `size` cards that all have suits, or all have none, and whether they have.

    Bare ranks get the suits that `assign_suits` would give them. Anything else, or any fault, gives
    None, and is left to the grammar.
    """
    if len(words) != size:
        return None
    try:
        suited = words[0] in _IDS
        ids = list(itemgetter(*words)(_IDS if suited else _BARE))
    except KeyError:
        return None
    if not suited:
        for nth, place in enumerate(sorted(range(size), key=ids.__getitem__)):
            ids[place] += nth % 4
    return (ids, suited) if len(set(ids)) == size else None
