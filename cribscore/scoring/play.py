"""What one card scores when it is laid on the count."""

from collections.abc import Sequence

from cribscore.cards import Card
from cribscore.errors import IllegalMoveError
from cribscore.scoring.score import (
    NO_SCORE,
    Combo,
    Kind,
    Score,
)
from cribscore.scoring.show import FIFTEEN, FIFTEEN_POINTS, OF_A_KIND, SHORTEST_RUN

HIGHEST_COUNT = 31
GO_POINTS = 1
SCORING_COUNTS = {FIFTEEN: (Kind.FIFTEEN, FIFTEEN_POINTS), HIGHEST_COUNT: (Kind.THIRTY_ONE, 2)}


def count_play(pile: tuple[Card, ...], count: int) -> Score:
    """The score of the last card of a pile that is known to be sound."""
    combos = []
    if count in SCORING_COUNTS:
        kind, points = SCORING_COUNTS[count]
        combos.append(Combo(kind, pile, points))
    tail_kind, length, points = find_tail(pile)
    if tail_kind is not None:
        combos.append(Combo(tail_kind, pile[-length:], points))
    return Score(combos) if combos else NO_SCORE


def find_tail(pile: Sequence[Card]) -> tuple[Kind | None, int, int]:
    """The kind, length and points of the pair or run that ends a pile. It cannot end in both."""
    size = len(pile)
    low = high = last = pile[-1].rank
    length = 1
    while length < size and pile[-length - 1].rank == last:
        length += 1
    if length > 1:
        kind, points = OF_A_KIND[length]
        return kind, length, points
    longest = 0
    seen = 1 << last
    while length < size:
        length += 1
        rank = pile[-length].rank
        if seen >> rank & 1:
            break
        seen |= 1 << rank
        if rank < low:
            low = rank
        elif rank > high:
            high = rank
        if high - low + 1 == length:
            longest = length
    return (Kind.RUN, longest, longest) if longest >= SHORTEST_RUN else (None, 0, 0)


def past_the_limit(written: object, value: int, count: int) -> IllegalMoveError:
    return IllegalMoveError(
        f"{written} would take the count from {count} to {count + value}, past {HIGHEST_COUNT}"
    )
