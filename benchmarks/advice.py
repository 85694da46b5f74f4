"""What the expert and a review cost, against OpenSpiel's random games."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.games import game_cost
from benchmarks.timing import PEAK_KILOBYTES, Figure, beside_open_spiel, duration, fastest
from cribscore import Game, Played, play_game, strategy
from cribscore.bots import ExpertBot, GreedyBot

_PEAK_MEMORY = f"""
from cribscore import bots, play_game
for seed in range(10):
    play_game([bots.ExpertBot(), bots.ExpertBot()], seed=seed)
print({PEAK_KILOBYTES})
"""


def slowest_answer() -> Figure:
    """Over whole games, and over endgames, where the search is widest."""
    games = [Game(seed=seed) for seed in range(3)]
    games += [Game(seed=seed, scores=(112 + seed % 8, 115)) for seed in range(60)]
    views = []
    for game in games:
        while game.turn is not None:
            views.append(game.view(game.turn))
            game.step(ExpertBot(len(game.events)))
    times = fastest(*(partial(strategy.advise, view) for view in views), rounds=2)
    slowest = views[times.index(max(times))]
    ours, theirs = beside_open_spiel(lambda: strategy.advise(slowest))
    work = f"The slowest of {len(views)} answers, in OpenSpiel games"
    return Figure(work, ours / theirs, duration(ours), at_most=125)


def review_cost() -> Figure:
    seeds = range(100, 108)
    played = [play_game([GreedyBot(), ExpertBot()], seed=seed) for seed in seeds]
    reviewing, playing = fastest(
        lambda: [strategy.review(game) for game in played],
        lambda: [play_game([ExpertBot(), ExpertBot()], seed=seed) for seed in seeds],
        rounds=1,
    )
    detail = duration(reviewing / len(seeds))
    return Figure("A review, in games of two ExpertBots", reviewing / playing, detail, at_most=3)


def check_cost() -> Figure:
    deals = [d for seed in range(4) for d in play_game([GreedyBot()] * 2, seed=seed).deals[:5]]
    checks = [
        partial(
            strategy.check_deal,
            deal.dealt[0],
            own_crib=deal.dealer == 0,
            discards=deal.discards[0],
            starter=deal.starter,
            played=[event.card for event in deal.events if isinstance(event, Played)],
        )
        for deal in deals
    ]
    views = [decision.view for check in checks for decision in check().decisions]
    checking, advising = fastest(
        lambda: [check() for check in checks], lambda: list(map(strategy.advise, views))
    )
    detail = duration(checking / len(deals))
    return Figure(
        "A check, over the advice for its decisions", checking / advising, detail, at_most=1.1
    )


def idle_threads() -> Figure:
    start = time.process_time()
    (seconds,) = fastest(
        lambda: [play_game([ExpertBot(), ExpertBot()], seed=seed) for seed in range(20)], rounds=1
    )
    ratio = (time.process_time() - start) / seconds
    return Figure("  its CPU time on all threads, over the clock's", ratio, at_most=1.02)


def run() -> Iterator[Figure]:
    cost, detail = game_cost(ExpertBot, 1)
    yield Figure("A game of two ExpertBots, in OpenSpiel games", cost, detail, at_most=350)
    yield idle_threads()
    yield slowest_answer()
    yield review_cost()
    yield check_cost()
    if sys.platform == "linux":
        kilobytes = int(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY]))
        yield Figure("Peak memory of ten expert games, MB", kilobytes / 1000, at_most=300)
