"""What is worked out for each move."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array, Floats
from cribscore.scoring import lay_ranks
from cribscore.strategy.outcomes.results import first_wins
from cribscore.strategy.outcomes.routes import Routes

# For a move that was sampled: its chances to win, to skunk and to be skunked, in each batch.
Batches = tuple[tuple[float, ...], ...]


class Reply(NamedTuple):
    """A rank that may be laid straight after a card, on the same count.

    Attributes:
        rank: From 1 for an ace to 13 for a king.
        chance: The chance that the opponent lays this rank next.
        points: The points that the opponent would score with it.

    See Also:
        `Choice` lists the replies to a card.

    Examples:
        >>> strategy.Reply(rank=10, chance=0.3, points=2).points
        2
    """

    rank: int
    chance: float
    points: int


class Estimate(NamedTuple):
    """What was worked out for a move, before it is rounded and ranked."""

    cards: tuple[Card, ...]
    parts: dict[str, float]
    results: Floats  # With my wins first.
    routes: Routes | None
    replies: tuple[Reply, ...] = ()
    is_certain: bool = False  # Whether it is proved who wins.
    wins_at_once: bool = False
    keep: tuple[Card, ...] = ()
    batches: Batches = ()
    weight: float = 0  # How often to lay it, where cards are mixed.


def averaged(cases: Sequence[Estimate], chances: Sequence[float]) -> Estimate:
    """One move's mean over several cases, such as the cuts, weighted by their chances."""

    def mean(values: Iterable[object]) -> Any:
        return np.average(np.array(list(values)), 0, chances)

    first, replies = cases[0], Counter[tuple[int, int]]()
    for case, chance in zip(cases, chances, strict=True):
        replies.update({(r.rank, r.points): r.chance * chance / sum(chances) for r in case.replies})
    routes, races = first.routes, [case.routes for case in cases if case.routes]
    if routes and len(races) == len(cases):
        routes = routes._replace(
            chance=float(mean(race.chance for race in races)),
            this_deal={
                moment: float(mean(race.this_deal[moment] for race in races))
                for moment in routes.this_deal
            },
        )
    return first._replace(
        parts={part: float(mean(case.parts[part] for case in cases)) for part in first.parts},
        results=mean(case.results for case in cases),
        routes=routes,
        replies=tuple(
            Reply(rank, odds, points) for (rank, points), odds in sorted(replies.items())
        ),
        is_certain=all(
            c.is_certain and np.allclose(first_wins(c.results), first_wins(first.results))
            for c in cases
        ),
        batches=first.batches and tuple(map(tuple, mean(case.batches for case in cases).tolist())),
        weight=0,
    )


def replies_by(chances: Floats, tail: Array, count: Array) -> tuple[Reply, ...]:
    """The replies to a pile, from the chance that each rank is laid on it."""
    (ranks,) = chances.nonzero()
    points = lay_ranks(tail, count, ranks)[2]
    return tuple(map(Reply, (ranks + 1).tolist(), chances[ranks].tolist(), points.tolist()))
