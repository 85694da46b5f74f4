"""The table of winning chances: self-play for the odds of a deal, then dynamic programming."""

import numpy as np

from cribscore.bots.expert import ExpertBot
from cribscore.data import Array
from cribscore.game.game import Game, deals_of
from cribscore.game.rules import HIGHEST_TARGET, STANDARD_TARGET, Rules
from cribscore.game.state import SCORING_EVENTS
from cribscore.game.view import View
from cribscore.strategy.advice import rank_moves
from cribscore.strategy.choice import Choice
from cribscore.strategy.winning import GAINS, after_gains
from cribscore.training.keeps import pegged_out_first

DEALS_PER_SERIES = 20
# His heels, eight cards and a go for each at most, two hands and the crib, after a zero.
_MOMENTS = 21


class PointsBot(ExpertBot):
    """The expert, blind to the score. It needs no table of winning chances, so it can make one."""

    def _choices(self, view: View) -> tuple[Choice, ...]:
        return rank_moves(view, None)


def self_play(series: int) -> Array:
    """`[deal, seat, moment]`: the pone's and the dealer's running totals, in counting order."""
    game, bot = Game(Rules(target=HIGHEST_TARGET), seed=f"self-play {series}"), PointsBot()
    while len(deals_of(game)) <= DEALS_PER_SERIES:
        game.step(bot)
    points = np.zeros((DEALS_PER_SERIES, 2, _MOMENTS), np.uint8)
    for number, deal in enumerate(deals_of(game)[:-1]):
        scoring = (event for event in deal.events if isinstance(event, SCORING_EVENTS))
        for moment, event in enumerate(scoring, 1):
            points[number, int(event.seat == deal.dealer), moment] = event.score.points
    return points.cumsum(axis=2, dtype=np.uint8)


def count_deals(running: Array) -> dict[str, Array]:
    """What the dynamic programme needs to know of many deals."""
    pone = np.minimum(running[:, 0], GAINS[0] - 1).T.astype(np.intp)
    dealer = np.minimum(running[:, 1], GAINS[1] - 1).T.astype(np.intp)
    gains = np.zeros(GAINS, np.int32)
    np.add.at(gains, (pone[-1], dealer[-1]), 1)
    first = pegged_out_first(pone, dealer, np.ones(len(running)), GAINS)
    return {"gains": gains, "dealer_first": first.astype(np.int32)}


def solve_board(gains: Array, dealer_first: Array) -> Array:
    """`[pone needs, dealer needs]`: the dealer's chance.

    Somebody scores in every deal, so a position depends only on those nearer the end.
    """
    table = np.zeros((STANDARD_TARGET + 1, STANDARD_TARGET + 1))
    first = np.zeros_like(table)
    first[: GAINS[0], : GAINS[1]] = dealer_first
    positions = [(pone, dealer) for pone, dealer in np.ndindex(table.shape) if pone and dealer]
    for needs in sorted(positions, key=sum):
        table[needs] = ((gains * after_gains(table, *needs)).sum() + first[needs]) / gains.sum()
    return np.minimum(table, 1)
