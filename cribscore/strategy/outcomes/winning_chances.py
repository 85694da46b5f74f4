"""The chance of each result from any score, before a deal.

The searched game reads it from a table. The others are a race, in which each side scores by itself
as it does in self-play. That gives the chance that it is still short of any need at each *moment*:
the cut, each card and each count, deal after deal. The side that arrives first wins, and it gives a
skunk if the others are then short of the line.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, SupportsInt

import numpy as np

from cribscore.data import Floats, Ints
from cribscore.discard import shipped_for
from cribscore.game import STANDARD_TARGET, Rules, evaluator_for, is_searched
from cribscore.scoring import VariantName
from cribscore.strategy.outcomes.position import Position, position_at
from cribscore.strategy.outcomes.results import (
    LEAST_CHANCE,
    LEVELS,
    RESULTS,
    Goal,
    first_wins,
    from_standpoint,
)
from cribscore.strategy.outcomes.table import result_table

_NEGLIGIBLE = 1e-7
# With any side this near the end, the play may decide the game, so players keep cards that peg.
NEAR_THE_END = 6


def first_home(kind: Rules, needs: Ints, goal: Goal) -> Floats:
    """`[side, level, case]`: that it wins, at least by a skunk, and by a double skunk.

    `needs[side, case]` are before a deal in which side 0 leads.
    """
    chances, is_near = (
        np.zeros((len(needs), LEVELS, needs.shape[1])),
        needs.min(axis=0) <= NEAR_THE_END,
    )
    for near in set(is_near.tolist()):
        short = _still_short(kind, max(goal.target, STANDARD_TARGET), near)
        chances[..., is_near == near] = _race(short, needs[:, is_near == near], goal)
    return chances


def _race(short: Floats, needs: Ints, goal: Goal) -> Floats:
    # Only the moments at which the game may end matter, and only the needs that occur.
    lowest, highest, sides = needs.min(axis=1), needs.max(axis=1), range(len(needs))
    may_be_over = (short[sides, lowest] < 1 - _NEGLIGIBLE).any(axis=0)
    may_go_on = (short[sides, highest] > _NEGLIGIBLE).all(axis=0)
    moments = slice(may_be_over.argmax() - 1, may_go_on.argmin() + 1)
    spans = [np.arange(low, high + 1) for low, high in zip(lowest, highest, strict=True)]
    rows = needs - lowest[:, None]

    chances = np.zeros((len(needs), LEVELS, needs.shape[1]))
    for side in sides:
        arrives = -np.diff(short[side, spans[side], moments])
        others = [other for other in sides if other != side]
        for level, line in enumerate((goal.target, *goal.lines)):
            margin = goal.target - line
            if (highest[others] > margin).all():
                is_first = arrives[rows[side]]
                for other in others:
                    waits = short[other, (spans[other] - margin).clip(0), moments]
                    # Two that arrive at the same moment are each first half the time.
                    is_first *= ((waits[:, 1:] + waits[:, :-1]) / 2)[rows[other]]
                chances[side, level] = is_first.sum(axis=1)
    return np.asarray(chances / chances[:, 0].sum(axis=0))


def results_for(side: int, chances: Floats) -> Floats:
    """`[case, result]`, with that side's wins first, from `first_home`."""
    at_least = np.array([chances[side], chances.sum(axis=0) - chances[side]])
    return np.asarray(-np.diff(at_least, axis=1, append=0).reshape(RESULTS, -1).T.clip(max=0))


@lru_cache(maxsize=6)
def _still_short(kind: Rules, most: int, is_near: bool) -> Floats:
    """`[side, need, moment]`, where moment 0 is before the first cut."""
    usual, near_the_end = shipped_for(kind, "gains")
    gains = near_the_end if is_near else usual
    so_far = np.eye(1, most).repeat(len(gains), axis=0)
    below = [so_far.cumsum(axis=1).astype(np.float32)]
    while so_far.sum() > _NEGLIGIBLE / 10:
        for gain in gains.swapaxes(0, 1):
            now = np.array([np.convolve(*two)[:most] for two in zip(so_far, gain, strict=True)])
            below.append(now.cumsum(axis=1).astype(np.float32))
        # The deal passes, so each side takes the part of the one on its right.
        so_far = now
        gains = usual = np.roll(usual, 1, axis=0)
    return np.pad(np.stack(below, axis=-1), ((0, 0), (1, 0), (0, 0)))


class Chances(NamedTuple):
    """One side's chances before a deal.

    Attributes:
        win: The chance that this side wins the game.
        skunk: The chance that this side wins by a skunk or a double skunk.
        skunked: The chance that another side wins by a skunk or a double skunk.

    See Also:
        `chances` gives them.

    Examples:
        >>> strategy.chances(100, 100, own_crib=True).skunk
        0.0
    """

    win: float
    skunk: float
    skunked: float


def chances(
    my_score: SupportsInt,
    their_score: SupportsInt | Sequence[SupportsInt],
    *,
    own_crib: bool | np.bool_,
    target: int | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: int | None = None,
    partners: bool | None = None,
    skunk_lines: Sequence[int] | None = None,
) -> Chances:
    """Your chances of winning and of a skunk, in a game between experts, before the next deal.

    Args:
        my_score: Your score before the deal.
        their_score: The opponent's score before the deal. Against several sides, give a score for
            each, going to your left.
        own_crib: Whether the next crib is your side's.
        target: The score that wins. The default is 121, or 61 for five-card.
        players: The number of players: 2, 3 or 4.
        variant: The game: `"six-card"`, or `"five-card"` for two players.
        from_dealer: Your place at the table: 0 is the dealer, and 1 is on their left. With three
            or four players, give it if the other arguments do not show your place.
        partners: Whether four play as two partnerships, as they do by default.
        skunk_lines: The lowest scores that escape a skunk and a double skunk, if not the usual.

    Returns:
        The chances to win, to skunk and to be skunked, each from 0 to 1.

    Raises:
        CribbageError: If a score is at or past the target, or the place is needed and not given.

    See Also:
        `win_probability` gives the first of these alone, and `advise` gives them for each move.

    Examples:
        >>> round(strategy.chances(100, 70, own_crib=True).skunk, 1)
        0.8
        >>> strategy.chances(80, (70, 60), own_crib=True, players=3).win > 0.5
        True
    """
    rules = Rules(
        players=players, variant=variant, target=target, partners=partners, skunk_lines=skunk_lines
    )
    return chances_at(position_at(rules, own_crib, from_dealer, my_score, their_score))


def win_probability(
    my_score: SupportsInt,
    their_score: SupportsInt | Sequence[SupportsInt],
    *,
    own_crib: bool | np.bool_,
    target: int | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: int | None = None,
    partners: bool | None = None,
) -> float:
    """Your chance of winning, in a game between experts, before the next deal.

    Args:
        my_score: Your score before the deal.
        their_score: The opponent's score before the deal. Against several sides, give a score for
            each, going to your left.
        own_crib: Whether the crib is your side's.
        target: The score that wins. The default is 121, or 61 for five-card.
        players: The number of players: 2, 3 or 4.
        variant: The game: `"six-card"`, or `"five-card"` for two players.
        from_dealer: Your place at the table: 0 is the dealer, and 1 is on their left. With three
            or four players, give it if the other arguments do not show your place.
        partners: Whether four play as two partnerships, as they do by default.

    Returns:
        The chance, from 0 to 1.

    Raises:
        CribbageError: If a score is at or past the target, or the place is needed and not given.

    See Also:
        `chances` adds the chances of a skunk.

    Examples:
        >>> round(strategy.win_probability(0, 0, own_crib=True), 2)
        0.56
        >>> strategy.win_probability(115, 115, own_crib=True) < 0.5  # The other counts first.
        True
    """
    rules = Rules(players=players, variant=variant, target=target, partners=partners)
    return chances_at(position_at(rules, own_crib, from_dealer, my_score, their_score)).win


def chances_at(at: Position) -> Chances:
    if is_searched(at.rules):
        results = from_standpoint(result_table(at.goal)[at.needs], at.own_crib)
    else:
        side = int(at.own_crib) if at.rules.sides == 2 else at.place
        from_the_lead = at.rules.target - np.roll(at.scores, side)[:, None]
        by_side = first_home(evaluator_for(at.rules).kind, from_the_lead, at.goal)
        (results,) = results_for(side, by_side)
    can_skunk, can_be_skunked = at.skunks_possible()
    return Chances(
        float(first_wins(results).round(12).clip(LEAST_CHANCE, 1 - LEAST_CHANCE)),
        max(float(results[1:LEVELS].sum()), LEAST_CHANCE * can_skunk),
        max(float(results[LEVELS + 1 :].sum()), LEAST_CHANCE * can_be_skunked),
    )
