"""The long runs: how strong the bots are, and whether their estimates hold up. All are seeded."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from itertools import pairwise
from typing import TypeVar

import numpy as np

from benchmarks.timing import Figure
from cribscore import Game, Phase, Player, arena, play_game, strategy
from cribscore.arena.results import Tally, count_game, per_deal
from cribscore.bots import ExpertBot, GreedyBot, RandomBot
from cribscore.game.game import deals_of
from cribscore.strategy.reviewing import chance_before
from cribscore.training.winning import PointsBot

# Between experts. The totals are Colvert's; the parts come from other published counts.
PUBLISHED = {
    "dealer_pegging": 3.5,
    "dealer_hand": 7.95,
    "dealer_crib": 4.65,
    "dealer_total": 16.2,
    "pone_pegging": 2.1,
    "pone_hand": 8.10,
    "pone_total": 10.2,
}
# A big hand late in a game often ends it before the crib, so complete deals lean to small hands.
# Deals begun with both players on this score or less all but never end the game.
_EARLY = 75
T = TypeVar("T")


def _duel(a: Player, b: Player, games: int, at_least: float | None = None) -> Figure:
    result = arena.duel(a, b, games=games, workers=os.cpu_count() or 1)
    return Figure(f"{a} against {b}, % won", 100 * result.win_rate, str(result), at_least)


def _in_parallel(work: Callable[[int], T], games: int) -> list[T]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(work, range(games), chunksize=10))


def _mean(work: str, values: list[float], *, should_be: tuple[float, float] | None) -> Figure:
    """A mean in percent, whose 95% interval should meet the range `should_be`."""
    mean, margin = 100 * np.mean(values), 196 * np.std(values) / np.sqrt(len(values))
    bounds = (should_be[0] - margin, should_be[1] + margin) if should_be else ()
    detail = f"+-{margin:.2f} over {len(values):,} games"
    return Figure(work, mean, detail, *(round(bound, 2) for bound in bounds))


def against_greedy() -> Iterator[Figure]:
    yield _duel(GreedyBot(), RandomBot(), 2_000)
    yield _duel(ExpertBot(), GreedyBot(), 20_000, at_least=58)


def against_points() -> Iterator[Figure]:
    yield _duel(ExpertBot(), PointsBot(), 4_000)


def _expert_game(number: int) -> tuple[Tally, list[tuple[int, int]], list[float], bool]:
    """The points, those of early deals, the first dealer's chances, and whether they won."""
    game = play_game([ExpertBot(), ExpertBot()], seed=f"check {number}", dealer=0)
    tally: Tally = Counter()
    for side in (0, 1):
        count_game(tally, game, side)
    early = []
    for deal, following in pairwise(deals_of(game)):
        if max(deal.opening_board.scores) <= _EARLY:
            gains = np.subtract(following.opening_board.scores, deal.opening_board.scores)
            early.append((gains[deal.dealer], gains[1 - deal.dealer]))
    return tally, early, [chance_before(deal) for deal in deals_of(game)], game.winner == 0


def _points(work: str, name: str, mean: float) -> Figure:
    bounds = PUBLISHED[name] - 0.25, PUBLISHED[name] + 0.25
    return Figure(f"{work}: {name.replace('_', ' ')}", mean, f"{mean:.3f}", *bounds)


def self_play() -> Iterator[Figure]:
    tallies, early, chances, won = zip(*_in_parallel(_expert_game, 10_000), strict=True)
    means = asdict(per_deal(sum(tallies, Counter()), 0))
    for role in ("dealer", "pone"):
        means[f"{role}_total"] = sum(mean for name, mean in means.items() if name.startswith(role))
    for name in PUBLISHED:
        yield _points("Points a complete deal", name, means[name])
    early_means = np.mean([deal for game in early for deal in game], axis=0)
    for name, mean in zip(("dealer_total", "pone_total"), early_means, strict=True):
        yield _points(f"Points a deal begun at {_EARLY} or less", name, mean)
    yield _mean("The first dealer, % won", list(won), should_be=(55, 57))

    predicted = np.concatenate(chances)
    observed = np.repeat(won, [len(game) for game in chances])
    tenths = np.minimum(predicted * 10, 9).astype(int)
    for tenth in range(10):
        said, seen = predicted[tenths == tenth], observed[tenths == tenth]
        work = f"Chances of {tenth * 10}% to {tenth * 10 + 10}%: observed less predicted"
        detail = f"{seen.mean():.1%} against {said.mean():.1%}, {len(said):,} deals"
        yield Figure(work, 100 * (seen.mean() - said.mean()), detail, -2, 2)


def _ending(score: int, number: int) -> tuple[bool, float]:
    """Whether the dealer won, and their chance by the advice for their first card."""
    game, advised = Game(seed=f"ending {number}", dealer=0, scores=(score, score)), None
    while game.turn is not None:
        if advised is None and game.turn == 0 and game.phase is Phase.PLAY:
            advised = strategy.advise(game.view(0))[0].win
        game.step(ExpertBot())
    won = game.winner == 0
    return won, float(won) if advised is None else advised


def endings() -> Iterator[Figure]:
    """Where the estimates are weakest, since they suppose an opponent who plays for points."""
    for score in (115, 118, 120):
        predicted = strategy.win_probability(score, score, own_crib=True)
        won, advised = zip(*_in_parallel(partial(_ending, score), 2_000), strict=True)
        estimates = f"table {predicted:.1%}, advice {np.mean(advised):.1%}"
        yield _mean(f"The dealer at {score} all, % won ({estimates})", list(won), should_be=None)


def _reviewed_game(number: int) -> tuple[float, float]:
    game = play_game([GreedyBot(), ExpertBot()], seed=f"luck {number}")
    found = strategy.review(game)
    return found.luck[0], found.errors[0]


def luck() -> Iterator[Figure]:
    lucks, errors = zip(*_in_parallel(_reviewed_game, 3_000), strict=True)
    yield _mean("GreedyBot's luck against ExpertBot, % a game", list(lucks), should_be=(0, 0))
    yield _mean("GreedyBot's errors, % a game", list(errors), should_be=None)
