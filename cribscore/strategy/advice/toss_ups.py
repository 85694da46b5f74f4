"""Which differences between two moves are too small to trust."""

import numpy as np

from cribscore.data import Array
from cribscore.discard import LEAST_POINTS
from cribscore.strategy.advice.choice import Choice, aim_of, grounds_of, lead_over, will_count

# Smaller differences than these are within the error of the estimates.
LEAST_WIN, LEAST_SKUNK = 0.002, 0.01
# So is a sampled difference within this many of its standard errors.
_ERRORS = 2.5


def is_toss_up(choice: Choice, other: Choice) -> bool:
    if aim_of(choice) == "points":
        return abs(choice.points - other.points) < LEAST_POINTS
    if (choice.win in (0, 1) or other.win in (0, 1)) and choice.win != other.win:
        return False
    gaps = (
        abs(getattr(choice, name) - getattr(other, name)) for name in ("win", "skunk", "skunked")
    )
    least = np.maximum((LEAST_WIN, LEAST_SKUNK, LEAST_SKUNK), sampling_margins(choice, other))
    if (list(gaps) >= least).any() or abs(lead_over(choice, other)) >= least[0]:
        return False
    # Where the game is all but decided, every chance is alike, and points tell moves apart.
    is_decided = min(choice.win, 1 - choice.win) < 5 * LEAST_WIN
    return not is_decided or abs(sum(gains_over(choice, other).values())) < 5 * LEAST_POINTS


def sampling_margins(choice: Choice, other: Choice) -> Array:
    """How far the luck of the draws may part their chances to win, to skunk and to be skunked."""
    ours, theirs = grounds_of(choice).batches, grounds_of(other).batches
    if not (ours and theirs):
        return np.zeros(3)
    return np.asarray(_ERRORS * np.subtract(ours, theirs).std(axis=1, ddof=1) / len(ours[0]) ** 0.5)


def gains_over(choice: Choice, other: Choice) -> dict[str, float]:
    """In points, for each part that will be counted."""
    return {
        part: points - other.parts[part]
        for part, points in choice.parts.items()
        if will_count(choice, part) and will_count(other, part)
    }
