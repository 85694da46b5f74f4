"""What a game is played to, by how many, and what a win is worth."""

from dataclasses import dataclass, fields
from functools import cache, cached_property
from math import ceil
from typing import Literal, TypeAlias, get_args

from cribscore.arguments import one_of, whole_number
from cribscore.cards import Sizes
from cribscore.errors import CribbageError, quote
from cribscore.scoring import (
    CRIB_SIZE,
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    SIX_CARD,
    VARIANTS,
    Variant,
    VariantName,
    seats_after,
    variant_for,
)

STANDARD_TARGET = SIX_CARD.target
HIGHEST_TARGET = 1000

WhoCounts: TypeAlias = Literal["automatic", "manual", "muggins"]
"""Who counts the hands: the game, or the players. See `Rules`."""
COUNTINGS = get_args(WhoCounts)
MatchScoring: TypeAlias = Literal["lurch", "skunk", "acc", "plain"]
"""What a win and a skunk are worth in a match."""

# For a plain win, a skunk, and a double skunk.
MATCH_POINTS = {"lurch": (1, 1, 2), "skunk": (1, 2, 4), "acc": (2, 3, 3), "plain": (1, 1, 1)}


@dataclass(frozen=True, kw_only=True, init=False)
class Rules:
    """The terms of a game.

    Attributes:
        players: 2, 3, or 4 in partnerships (seats 0 and 2 against 1 and 3).
        target: The score that wins, from 1 to 1,000. The default is 121, or 61 for five-card.
        match_scoring: What a win is worth in a match: `"lurch"`, `"skunk"`, `"acc"` or `"plain"`.
        variant: `"six-card"`, or `"five-card"` for two players.
        counting: `"automatic"` counts every hand for the players. With `"manual"` they claim their
            own, and lose what they miss. With `"muggins"` the opponent takes it.

    Examples:
        >>> rules = Rules(players=4, target=61)
        >>> rules.sides, rules.side_of(3), rules.cards_dealt, rules.cards_discarded
        (2, 1, 5, 1)
    """

    players: int
    target: int
    match_scoring: MatchScoring
    variant: VariantName
    counting: WhoCounts

    def __init__(
        self,
        *,
        players: int = 2,
        target: int | None = None,
        match_scoring: MatchScoring = "lurch",
        variant: VariantName = "six-card",
        counting: WhoCounts = "automatic",
    ) -> None:
        players = whole_number("players", players, FEWEST_PLAYERS, MOST_PLAYERS)
        usual = variant_for(variant, players).target
        target = whole_number("target", usual if target is None else target, 1, HIGHEST_TARGET)
        one_of("match_scoring", match_scoring, MATCH_POINTS)
        one_of("counting", counting, COUNTINGS)
        values = players, target, match_scoring, variant, counting
        for field, value in zip(fields(Rules), values, strict=True):
            object.__setattr__(self, field.name, value)

    @cached_property
    def sides(self) -> int:
        """How many scores there are. Partners share one."""
        return 2 if self.players == 4 else self.players

    @cached_property
    def cards_discarded(self) -> int:
        """How many cards each player gives to the crib."""
        return CRIB_SIZE // self.players

    @cached_property
    def cards_dealt(self) -> int:
        """How many cards each player is dealt."""
        return variant_of(self).kept + self.cards_discarded

    def side_of(self, seat: int) -> int:
        """The side that a seat scores for.

        Examples:
            >>> Rules(players=3).side_of(2), Rules(players=4).side_of(2)
            (2, 0)
        """
        return seat % self.sides


STANDARD_RULES = Rules()


def variant_of(rules: Rules) -> Variant:
    return VARIANTS[rules.variant]


def require_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise CribbageError(f"rules must be a Rules, such as Rules(players=3), not {quote(rules)}")
    return rules


def deals_extra_card(rules: Rules) -> bool:
    """Whether the discards leave the crib short, so that a card is dealt straight to it."""
    return rules.players * rules.cards_discarded < CRIB_SIZE


def skunk_lines(target: int) -> tuple[int, int]:
    """The scores that escape a skunk and a double skunk: three quarters of the target, and half."""
    return ceil(3 * target / 4), ceil(target / 2)


def skunk_level(rules: Rules, scores: tuple[int, ...]) -> int:
    """For a finished game: 0 for a plain win, 1 for a skunk and 2 for a double skunk."""
    best_loser = sorted(scores)[-2]
    return sum(best_loser < line for line in skunk_lines(rules.target))


def match_points(rules: Rules, scores: tuple[int, ...]) -> int:
    return MATCH_POINTS[rules.match_scoring][skunk_level(rules, scores)]


def scores_crib(rules: Rules, place: int) -> bool:
    """Whether the crib is that of a place's side. Places go in the order of play, from 0."""
    return rules.side_of(place) == rules.side_of(rules.players - 1)


def place_of(rules: Rules, seat: int, dealer: int) -> int:
    return (seat - dealer - 1) % rules.players


def left_of(rules: Rules, seat: int) -> int:
    """The dealer's left leads the play, deals next, and in five-card has the three for last."""
    return (seat + 1) % rules.players


@cache
def show_order(players: int, dealer: int) -> tuple[tuple[int, bool], ...]:
    """Each seat that counts, in turn, and whether it is the crib: the hands, and then that."""
    return (*((seat, False) for seat in seats_after(dealer, players)), (dealer, True))


def starting_scores(rules: Rules, dealer: int) -> tuple[int, ...]:
    """By side, as the first deal begins, with any three for last."""
    pone = rules.side_of(left_of(rules, dealer))
    return tuple(variant_of(rules).head_start * (side == pone) for side in range(rules.sides))


def sizes_of(rules: Rules) -> Sizes:
    return Sizes(variant_of(rules).kept, rules.cards_discarded, rules.players)
