"""What a player is playing for, and what is worked out for each move."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array, Floats
from cribscore.game import MatchScoring, scheme_points
from cribscore.scoring import lay_ranks
from cribscore.strategy.outcomes.position import Position
from cribscore.strategy.outcomes.results import (
    Goal,
    PointsToGo,
    Routes,
    contest_stakes,
    first_wins,
    goal_of,
)

# Among equal moves, the better result comes first.
_RESULT_WEIGHT = 1e-8


# Once a game is all but decided, an opponent plays for the skunk even where it counts for nothing.
_PRIDE = 0.01


class Objective(NamedTuple):
    """The scheme "plain" makes it the win."""

    needs: tuple[int, ...]  # By side, from mine.
    goal: Goal
    match_scoring: MatchScoring = "plain"

    @property
    def to_go(self) -> PointsToGo:
        """For two sides."""
        return PointsToGo(self.needs[0], self.needs[1], self.goal)

    def worth(self) -> Floats:
        """What each result is worth to me, with my wins first."""
        return signed_points(self.match_scoring) + _RESULT_WEIGHT * signed_points("skunk")

    def stakes(self) -> Floats:
        """What hangs on each contest."""
        return contest_stakes(signed_points(self.match_scoring) + _PRIDE * signed_points("skunk"))


def objective_for(at: Position) -> Objective:
    return Objective(at.needs, goal_of(at.rules), at.rules.match_scoring)


def signed_points(match_scoring: MatchScoring) -> Floats:
    """My match points less theirs, for each result."""
    points = np.array(scheme_points(match_scoring), float)
    return np.concatenate([points, -points])


# For a move that was sampled: its chances to win, to skunk and to be skunked, in each batch.
Batches = tuple[tuple[float, ...], ...]


class Reply(NamedTuple):
    """A rank that may be laid straight after a card, on the same count.

    Attributes:
        rank: From 1 for an ace to 13 for a king.
        chance: The chance that it is laid.
        points: What it would score.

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
    """One move, over several things that may be so."""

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
    (ranks,) = chances.nonzero()
    points = lay_ranks(tail, count, ranks)[2]
    return tuple(map(Reply, (ranks + 1).tolist(), chances[ranks].tolist(), points.tolist()))
