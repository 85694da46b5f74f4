"""What the benchmarks share: timing, the OpenSpiel baseline, and the report."""

import random
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cribscore.arena import usable_cores

T = TypeVar("T")
# Code for a process of its own, so that the other benchmarks' memory does not count. Linux only.
PEAK_KILOBYTES = 'next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]'


class Figure(NamedTuple):
    """One measured number and the bounds that it should lie within."""

    work: str
    value: float
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )

    def __str__(self) -> str:
        bounds = [
            f"{sign} {bound:,g}"
            for sign, bound in ((">=", self.at_least), ("<=", self.at_most))
            if bound is not None
        ]
        verdict = f"{'ok' if self.met else 'MISSED'} ({', '.join(bounds)})" if bounds else ""
        value = f"{self.value:,.0f}" if abs(self.value) >= 100 else f"{self.value:.3g}"
        return f"{self.work:<62} {value:>8}  {verdict:<22} {self.detail}".rstrip()


def fastest(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each work's best time in seconds. They take turns, so a busy spell hits all alike."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for place, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[place] = min(best[place], time.perf_counter() - start)
    return best


def in_parallel(work: Callable[[Any], T], cases: Iterable[Any]) -> list[T]:
    with ProcessPoolExecutor(usable_cores()) as pool:
        return list(pool.map(work, cases, chunksize=2))


def margin_of(values: Any) -> float:
    """Half the 95% interval of their mean."""
    return 1.96 * np.std(values) / np.sqrt(len(values))


def mean_figure(work: str, values: Any, should_be: tuple[float, float] | None = None) -> Figure:
    """A mean, whose 95% interval should meet the range `should_be`."""
    margin = margin_of(values)
    bounds = (should_be[0] - margin, should_be[1] + margin) if should_be else ()
    detail = f"+-{margin:.3f} over {len(values):,}"
    return Figure(work, np.mean(values), detail, *(round(bound, 3) for bound in bounds))


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def open_spiel_games(games: int) -> Callable[[], None]:
    """The work of playing random games of OpenSpiel, driven from Python."""
    import pyspiel

    game = pyspiel.load_game("cribbage", {"players": 2})
    choose = random.Random(0).choice

    def play() -> None:
        for _ in range(games):
            state = game.new_initial_state()
            # Chance nodes are uniform, and legal_actions is the quickest way to list them.
            while not state.is_terminal():
                state.apply_action(choose(state.legal_actions()))

    return play


def beside_open_spiel(work: Callable[[], object]) -> tuple[float, float]:
    """The time of `work`, and of one random game of OpenSpiel."""
    games = 500
    ours, theirs = fastest(work, open_spiel_games(games), rounds=3)
    return ours, theirs / games
