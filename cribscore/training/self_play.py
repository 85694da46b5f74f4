"""How whole deals go, counted over the expert's play against itself."""

from concurrent.futures import Executor

import numpy as np

from cribscore.bots.expert import ExpertBot
from cribscore.data import Array
from cribscore.game.events import Shown, StarterTurned
from cribscore.game.game import Game
from cribscore.game.rules import HIGHEST_TARGET, Rules
from cribscore.game.view import View
from cribscore.scoring.play_events import CountEnded, Played
from cribscore.strategy.advice.choice import Choice
from cribscore.strategy.advice.objective import POINTS
from cribscore.strategy.advice.questions import rank_moves
from cribscore.strategy.outcomes.results import GAINS
from cribscore.training.progress import with_progress
from cribscore.training.races import race_of

_SERIES, _DEALS_PER_SERIES = 2_000, 20
# His heels, eight cards and a go for each at most, two hands and the crib, after a zero.
_MOMENTS = 21


class PointsBot(ExpertBot):
    """The expert, blind to the score. It needs no table of winning chances, so it can make one."""

    def _choices(self, view: View) -> tuple[Choice, ...]:
        return rank_moves(view, POINTS)


def self_play(series: int) -> Array:
    """`[deal, seat, moment]`: the pone's and the dealer's running totals, in counting order."""
    game, bot = Game(Rules(target=HIGHEST_TARGET), seed=f"self-play {series}"), PointsBot()
    while len(game.deals) <= _DEALS_PER_SERIES:
        game.step(bot)
    points = np.zeros((_DEALS_PER_SERIES, 2, _MOMENTS), np.uint8)
    for number, deal in enumerate(game.deals[:-1]):
        scoring = (
            e for e in deal.events if isinstance(e, StarterTurned | Played | CountEnded | Shown)
        )
        for moment, event in enumerate(scoring, 1):
            points[number, int(event.seat == deal.dealer), moment] = event.score.points
    return points.cumsum(axis=2, dtype=np.uint8)


def count_deals(running: Array) -> dict[str, Array]:
    """The fields of a `Race`, as numbers of deals."""
    race = race_of(running.transpose(1, 2, 0), np.ones(len(running)), GAINS)
    return {name: counts.astype(np.int32) for name, counts in race._asdict().items()}


def generate(pool: Executor) -> dict[str, Array]:
    played = list(with_progress(pool.map(self_play, range(_SERIES), chunksize=10), _SERIES))
    return {"first_series": played[0], **count_deals(np.concatenate(played))}
