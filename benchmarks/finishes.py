"""Whether the advice holds up near the end of a game. All runs are seeded."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.timing import Figure, in_parallel
from cribscore import Game, Phase, parse_cards, strategy
from cribscore.cards.parse import rank_text
from cribscore.strategy import Choice

CASES = Path(__file__).parents[2] / "shared" / "cases" / "finishes.jsonl"


def stated_totals(to_go: tuple[int, int], deals: int = 150) -> tuple[float, float, float, float]:
    """The two seats' mean chances added up, for discards and first cards, and their errors."""
    totals = []
    for number in range(deals):
        scores = [121 - needed for needed in to_go]
        game = Game(seed=f"{to_go} {number}", dealer=1, scores=scores)
        stated = {}
        while game.turn is not None and len(stated) < 4:
            seat, phase = game.turn, game.phase
            best = strategy.advise(game.view(seat))[0]
            stated[phase, seat] = best.win
            (game.discard if phase is Phase.DISCARD else game.play)(best.cards)
        # His heels can end the game before a card is laid, and then the two chances make 1.
        totals.append(
            [sum(stated.get((phase, s), 0.5) for s in (0, 1)) for phase in ("discard", "play")]
        )
    return (*np.mean(totals, axis=0), *(np.std(totals, axis=0) / np.sqrt(deals)))


def both_seats(most: int = 25) -> Iterator[Figure]:
    """Each pair of needs gets a small sample. One that looks out is tried again on a large one."""
    cells = [(pone, dealer) for pone in range(1, most + 1) for dealer in range(1, most + 1)]
    found = dict(zip(cells, in_parallel(_small_sample, cells), strict=True))
    for place, name in enumerate(("discards", "first cards")):
        totals = {cell: 100 * figures[place] for cell, figures in found.items()}
        yield Figure(f"Both seats' chances for {name}, mean of all", np.mean([*totals.values()]))
    doubtful = sorted(cells, key=lambda cell: -_strangeness(cell, found))[:10]
    again = dict(zip(doubtful, in_parallel(_large_sample, doubtful), strict=True))
    for place, name in enumerate(("discards", "first cards")):
        cell = max(again, key=lambda cell: abs(again[cell][place] - 1))
        detail = f"at {cell}, +-{196 * again[cell][place + 2]:.1f}"
        yield Figure(
            f"Both seats' chances for {name}, worst", 100 * again[cell][place], detail, 98, 102
        )


def _small_sample(to_go: tuple[int, int]) -> tuple[float, ...]:
    return stated_totals(to_go, 15)


def _large_sample(to_go: tuple[int, int]) -> tuple[float, ...]:
    return stated_totals(to_go, 1_000)


def _strangeness(cell: tuple[int, int], found: dict[tuple[int, int], tuple[float, ...]]) -> float:
    """How far a pair of needs and its neighbours are from 100%, as one sample is too noisy."""
    near = [v[:2] for (p, d), v in found.items() if max(abs(p - cell[0]), abs(d - cell[1])) <= 1]
    return float(np.abs(np.mean(near, axis=0) - 1).max())


def advice_for(case: dict) -> tuple[Choice, ...]:
    standpoint = {name: case[name] for name in ("own_crib", "my_score", "their_score")}
    if "cards" in case:
        # The solutions value a keep by its ranks, and give nothing for a flush.
        return strategy.advise_discard([card[0] for card in case["cards"].split()], **standpoint)
    known = {"starter": case["starter"], "discards": case["discards"]}
    return strategy.advise_play(case["keep"], case["played"], **known, **standpoint)


def against_solutions(cases: Iterable[dict]) -> Iterator[Figure]:
    losses, errors, seats = defaultdict(float), defaultdict(list), defaultdict(int)
    for case in cases:
        finish, best = tuple(case["finish"]), advice_for(case)[0]
        truth = {rank_text(sorted(parse_cards(text))): win for text, win in case["win"].items()}
        win = truth[rank_text(best.cards)]
        losses[finish] += max(truth.values()) - win
        if "cards" in case:
            seats[finish] += 1
        else:
            errors[finish].append(abs(best.win - win))
    for finish, count in seats.items():
        yield Figure(
            f"{finish}: % lost by a seat in a deal", 100 * losses[finish] / count, at_most=0.7
        )
        yield Figure(
            f"{finish}: error in a card's chance", 100 * np.mean(errors[finish]), at_most=5
        )


def outside_solutions() -> Iterator[Figure]:
    if CASES.exists():
        yield from against_solutions(map(json.loads, CASES.read_text().splitlines()))
