"""Which differences between two moves are too small to trust."""

from cribscore.discard import LEAST_POINTS
from cribscore.strategy.advice.choice import Choice, aim_of, will_count

# Smaller differences than these are within the error of the estimates.
LEAST_WIN, LEAST_SKUNK = 0.002, 0.01


def is_toss_up(choice: Choice, other: Choice) -> bool:
    if aim_of(choice) == "points":
        return abs(choice.points - other.points) < LEAST_POINTS
    if (choice.win in (0, 1) or other.win in (0, 1)) and choice.win != other.win:
        return False
    skunks = abs(choice.skunk - other.skunk), abs(choice.skunked - other.skunked)
    if abs(choice.win - other.win) >= LEAST_WIN or max(skunks) >= LEAST_SKUNK:
        return False
    # Where the game is all but decided, every chance is alike, and points tell moves apart.
    is_decided = min(choice.win, 1 - choice.win) < 5 * LEAST_WIN
    return not is_decided or abs(sum(gains_over(choice, other).values())) < 5 * LEAST_POINTS


def gains_over(choice: Choice, other: Choice) -> dict[str, float]:
    """In points, for each part that will be counted."""
    return {
        part: points - other.parts[part]
        for part, points in choice.parts.items()
        if will_count(choice, part) and will_count(other, part)
    }
