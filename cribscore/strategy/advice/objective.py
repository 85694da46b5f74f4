"""What a player is playing for: the win, or match points."""

from typing import NamedTuple

import numpy as np

from cribscore.arguments import one_of
from cribscore.data import Array
from cribscore.game import MATCH_POINTS, MatchScoring
from cribscore.strategy.outcomes import PointsToGo, Standpoint, contest_stakes

# Among equal moves, the better result comes first.
_RESULT_WEIGHT = 1e-8
# Once a game is all but decided, an opponent plays for the skunk even where it counts for nothing.
_PRIDE = 0.01


class Objective(NamedTuple):
    """The scheme "plain" makes it the win."""

    needs: tuple[int, ...]  # By side, from mine.
    target: int
    match_scoring: MatchScoring = "plain"

    @property
    def to_go(self) -> PointsToGo:
        """For two sides."""
        return PointsToGo(self.needs[0], self.needs[1], self.target)

    def worth(self) -> Array:
        """What each result is worth to me, with my wins first."""
        return signed_points(self.match_scoring) + _RESULT_WEIGHT * signed_points("skunk")

    def stakes(self) -> Array:
        """What hangs on each contest."""
        return contest_stakes(signed_points(self.match_scoring) + _PRIDE * signed_points("skunk"))


def objective_for(standpoint: Standpoint, match_scoring: MatchScoring = "plain") -> Objective:
    one_of("match_scoring", match_scoring, MATCH_POINTS)
    return Objective(standpoint.needs, standpoint.rules.target, match_scoring)


def signed_points(match_scoring: MatchScoring) -> Array:
    """My match points less theirs, for each result."""
    points = np.array(MATCH_POINTS[match_scoring], float)
    return np.concatenate([points, -points])
