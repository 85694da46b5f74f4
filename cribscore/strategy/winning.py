"""The chance of winning from any score."""

from typing import NamedTuple

import numpy as np

from cribscore.checks import own_crib_flag, whole_number
from cribscore.data import Array, lazy_table, load
from cribscore.errors import CribbageError
from cribscore.game.rules import STANDARD_TARGET, Rules

# The most that the pone and the dealer are taken to gain in one deal, plus one.
GAINS = (50, 80)
# With a player this close to the target, the score changes what is kept and what is laid.
_ENDGAME = 10


class PointsToGo(NamedTuple):
    """How many points each player is short of the target, which is all that the score decides."""

    mine: int
    theirs: int

    def by_seat(self, own_crib: bool) -> tuple[int, int]:
        """The pone's, then the dealer's."""
        return (self.theirs, self.mine) if own_crib else (self.mine, self.theirs)


def is_endgame(needs: PointsToGo | None) -> bool:
    return needs is not None and min(needs) <= _ENDGAME


def win_probability(
    my_score: int, their_score: int, *, own_crib: bool, target: int = STANDARD_TARGET
) -> float:
    """My chance of winning a two-player game between experts, before the next deal.

    Args:
        my_score: Below the target.
        their_score: Below the target.
        own_crib: Whether I deal next.
        target: At most 121.

    Examples:
        >>> round(strategy.win_probability(0, 0, own_crib=True), 2)
        0.56
        >>> strategy.win_probability(115, 115, own_crib=True) < 0.5  # The other counts first.
        True
    """
    own_crib = own_crib_flag(own_crib)
    chance = float(
        dealer_wins()[read_points_to_go(my_score, their_score, target).by_seat(own_crib)]
    )
    return chance if own_crib else 1 - chance


def read_points_to_go(my_score: int, their_score: int, target: int) -> PointsToGo:
    target = whole_number("target", target, 1, STANDARD_TARGET)
    needs = []
    for name, score in (("my_score", my_score), ("their_score", their_score)):
        needs.append(target - whole_number(name, score, 0))
        if needs[-1] <= 0:
            raise CribbageError(f"{name} is at or past the target of {target}: the game is over")
    return PointsToGo(*needs)


def supports(rules: Rules) -> bool:
    return rules.players == 2 and rules.target <= STANDARD_TARGET


def require_supported(rules: Rules, what: str) -> None:
    if not supports(rules):
        raise CribbageError(
            f"{what} is for two players and a target of at most {STANDARD_TARGET}, not "
            f"{rules.players} players to {rules.target}; GreedyBot plays any game"
        )


@lazy_table
def dealer_wins() -> Array:
    """`[pone needs, dealer needs]`: the dealer's chance before the deal."""
    return load("winning")["dealer_wins"]


def after_gains(table: Array, pone_needs: int, dealer_needs: int) -> Array:
    """`[pone's gain, dealer's gain]`: the dealer's chance once the deal has been counted.

    The pone shows first, so wins when both get there. A dealer who goes out sooner, by his heels
    or in the play, is the one case that totals miss, and callers add it.
    """
    pone_left = np.maximum(pone_needs - np.arange(GAINS[0]), 0)
    dealer_left = np.maximum(dealer_needs - np.arange(GAINS[1]), 0)
    # The deal passes, so this deal's dealer is the next one's pone.
    chances: Array = 1 - table[dealer_left][:, pone_left].T
    chances[:, dealer_needs:] = 1
    chances[pone_needs:] = 0
    return chances
