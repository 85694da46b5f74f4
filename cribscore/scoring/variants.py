"""The kinds of cribbage, as data."""

from typing import Literal, NamedTuple, TypeAlias

from cribscore.arguments import one_of
from cribscore.errors import CribbageError

VariantName: TypeAlias = Literal["six-card", "five-card"]
"""The kind of cribbage, by the cards dealt to each of two: `"six-card"` or `"five-card"`."""
CRIB_SIZE = 4
FEWEST_PLAYERS, MOST_PLAYERS = 2, 6


class Variant(NamedTuple):
    """What differs between the kinds. Each player is dealt what they keep and what they throw."""

    name: VariantName
    kept: int
    one_count: bool  # Whether the play ends with its first count, leaving cards in hand.
    head_start: int  # What the first non-dealer pegs before the first deal.
    target: int
    players: tuple[int, ...]


SIX_CARD = Variant(
    "six-card", kept=4, one_count=False, head_start=0, target=121, players=(2, 3, 4, 5, 6)
)
FIVE_CARD = Variant("five-card", kept=3, one_count=True, head_start=3, target=61, players=(2,))
VARIANTS = {variant.name: variant for variant in (SIX_CARD, FIVE_CARD)}


def variant_for(name: VariantName, players: int = 2) -> Variant:
    one_of("variant", name, VARIANTS)
    if players not in VARIANTS[name].players:
        raise CribbageError(f"{name} cribbage is for two players, not {players}")
    return VARIANTS[name]


def show_size(variant: VariantName, crib: bool) -> int:
    kept = variant_for(variant).kept
    return CRIB_SIZE if crib else kept
