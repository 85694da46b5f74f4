"""What one card scores when it is laid on the count."""

from cribscore.cards import Card
from cribscore.errors import IllegalMoveError
from cribscore.scoring.score import (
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
    return Score(find_count(pile, count) + find_pair(pile) + find_run(pile))


def find_count(pile: tuple[Card, ...], count: int) -> list[Combo]:
    """Fifteen, or thirty-one."""
    if count not in SCORING_COUNTS:
        return []
    kind, points = SCORING_COUNTS[count]
    return [Combo(kind, pile, points)]


def find_pair(pile: tuple[Card, ...]) -> list[Combo]:
    """The last two, three or four cards, if they are of one rank."""
    size = 1
    while size < len(pile) and pile[-size - 1].rank == pile[-1].rank:
        size += 1
    if size == 1:
        return []
    kind, points = OF_A_KIND[size]
    return [Combo(kind, pile[-size:], points)]


def find_run(pile: tuple[Card, ...]) -> list[Combo]:
    """The longest run that the last cards make, in whatever order they were laid."""
    for size in range(len(pile), SHORTEST_RUN - 1, -1):
        ranks = {card.rank for card in pile[-size:]}
        if len(ranks) == size and max(ranks) - min(ranks) == size - 1:
            return [Combo(Kind.RUN, pile[-size:], size)]
    return []


def past_the_limit(written: object, value: int, count: int) -> IllegalMoveError:
    return IllegalMoveError(
        f"{written} would take the count from {count} to {count + value}, past {HIGHEST_COUNT}"
    )
