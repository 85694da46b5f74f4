"""What a game is played to, by how many, and what a win is worth."""

from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from cribscore.checks import whole_number
from cribscore.errors import CribbageError, quote
from cribscore.scoring.pegging import FEWEST_PLAYERS, MOST_PLAYERS
from cribscore.scoring.show import HAND_SIZE

STANDARD_TARGET = 121
HIGHEST_TARGET = 1000

MatchScoring = Literal["lurch", "skunk", "acc", "plain"]
# For a plain win, a skunk, and a double skunk.
MATCH_POINTS = {"lurch": (1, 1, 2), "skunk": (1, 2, 4), "acc": (2, 3, 3), "plain": (1, 1, 1)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The terms of a game.

    Attributes:
        players: 2, 3, or 4 in partnerships (seats 0 and 2 against 1 and 3).
        target: The score that wins, from 1 to 1,000.
        match_scoring: What a win is worth in a match: `"lurch"`, `"skunk"`, `"acc"` or `"plain"`.

    Examples:
        >>> rules = Rules(players=4, target=61)
        >>> rules.sides, rules.side_of(3), rules.cards_dealt, rules.cards_discarded
        (2, 1, 5, 1)
    """

    players: int = 2
    target: int = STANDARD_TARGET
    match_scoring: MatchScoring = "lurch"

    def __post_init__(self) -> None:
        players = whole_number("players", self.players, FEWEST_PLAYERS, MOST_PLAYERS)
        object.__setattr__(self, "players", players)
        object.__setattr__(self, "target", whole_number("target", self.target, 1, HIGHEST_TARGET))
        if not isinstance(self.match_scoring, str) or self.match_scoring not in MATCH_POINTS:
            raise CribbageError(
                f"match_scoring must be one of {', '.join(MATCH_POINTS)}, "
                f"not {quote(self.match_scoring)}"
            )

    @property
    def sides(self) -> int:
        """How many scores there are. Partners share one."""
        return 2 if self.players == 4 else self.players

    @property
    def cards_discarded(self) -> int:
        """How many cards each player gives to the crib."""
        return HAND_SIZE // self.players

    @property
    def cards_dealt(self) -> int:
        """How many cards each player is dealt."""
        return HAND_SIZE + self.cards_discarded

    def side_of(self, seat: int) -> int:
        """The side that a seat scores for.

        Examples:
            >>> Rules(players=3).side_of(2), Rules(players=4).side_of(2)
            (2, 0)
        """
        return seat % self.sides


STANDARD_RULES = Rules()


class Support(NamedTuple):
    """The rules that some part of the library can handle."""

    players: tuple[int, ...]
    highest_target: int
    advice: str

    def covers(self, rules: Rules) -> bool:
        return rules.players in self.players and rules.target <= self.highest_target

    def require(self, rules: Rules, what: str) -> None:
        if not self.covers(rules):
            raise CribbageError(
                f"{what} is for two players and a target of at most {self.highest_target}, not "
                f"{rules.players} players to {rules.target}; {self.advice}"
            )


def require_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise CribbageError(f"rules must be a Rules, such as Rules(players=3), not {quote(rules)}")
    return rules


def deals_extra_card(rules: Rules) -> bool:
    """Whether the discards leave the crib short, so that a card is dealt straight to it."""
    return rules.players * rules.cards_discarded < HAND_SIZE


def skunk_lines(rules: Rules) -> tuple[int, int]:
    """The scores that escape a skunk and a double skunk: three quarters of the target, and half."""
    return ceil(3 * rules.target / 4), ceil(rules.target / 2)


def skunk_level(rules: Rules, scores: tuple[int, ...]) -> int:
    """For a finished game: 0 for a plain win, 1 for a skunk and 2 for a double skunk."""
    best_loser = sorted(scores)[-2]
    return sum(best_loser < line for line in skunk_lines(rules))


def match_points(rules: Rules, scores: tuple[int, ...]) -> int:
    return MATCH_POINTS[rules.match_scoring][skunk_level(rules, scores)]
