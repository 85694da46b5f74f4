"""How whole deals go, counted over the expert's play against itself."""

from concurrent.futures import Executor

import numpy as np

from cribscore.cards.card import Card
from cribscore.data import Array
from cribscore.discard import EXPERT, seating_for
from cribscore.discard.analysis import TIE_DECIMALS, parts_of_throws
from cribscore.game.events import Shown, StarterTurned
from cribscore.game.game import Game
from cribscore.game.rules import HIGHEST_TARGET, Rules
from cribscore.game.view import View
from cribscore.scoring import CountEnded, Played
from cribscore.strategy.hidden import from_view
from cribscore.strategy.outcomes.results import GAINS
from cribscore.strategy.search.expectimax import points_of_cards
from cribscore.strategy.search.tactics import Tactics
from cribscore.training.files import with_progress
from cribscore.training.races import race_of

_SERIES, _DEALS_PER_SERIES = 2_000, 20
# His heels, eight cards and a go for each at most, two hands and the crib, after a zero.
_MOMENTS = 21


class PointsBot:
    """The expert, blind to the score. It needs no table of winning chances, so it can make one."""

    def discard(self, view: View) -> tuple[Card, ...]:
        hand = tuple(sorted(view.hand))
        seating = seating_for(EXPERT, view.own_crib)
        parts = parts_of_throws(hand, seating, seating.outlook(hand))
        return max(parts, key=lambda throw: round(sum(parts[throw].values()), TIE_DECIMALS))

    def play(self, view: View) -> Card:
        if len({card.rank for card in view.legal}) == 1:
            return min(view.legal)
        points = points_of_cards(from_view(view), Tactics(EXPERT))
        return max(sorted(points), key=lambda card: round(points[card], TIE_DECIMALS))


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
