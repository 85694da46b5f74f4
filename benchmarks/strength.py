"""The long runs: how strong the bots are, and whether their estimates hold up. All are seeded."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from benchmarks.timing import Figure, in_parallel, mean_figure
from cribscore import Game, Phase, Player, arena, play_game, strategy
from cribscore.arena import usable_cores
from cribscore.arena.results import Tally
from cribscore.bots import BUILT_IN, ExpertBot, GreedyBot, QuickBot, RandomBot
from cribscore.game.rules import STANDARD_TARGET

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
_SELF_PLAY_GAMES = 3_000


def _duel(a: Player, b: Player, games: int, *bounds: float) -> Figure:
    result = arena.duel(a, b, games=games, workers=usable_cores())
    return Figure(f"{a} against {b}, % won", 100 * result.win_rate, str(result), *bounds)


def expert() -> Iterator[Figure]:
    yield _duel(ExpertBot(), GreedyBot(), 6_000, 59.5)


def other_bots() -> Iterator[Figure]:
    yield _duel(RandomBot(), GreedyBot(), 2_000)
    yield _duel(BUILT_IN["easy"](), GreedyBot(), 2_000, 12, 18)
    yield _duel(BUILT_IN["medium"](), GreedyBot(), 2_000, 32, 38)
    yield _duel(QuickBot(), GreedyBot(), 20_000, 56)


class Claim(NamedTuple):
    """What advice stated at one move, and what came of the game."""

    deals: bool  # Whether the crib was the mover's.
    is_a_throw: bool
    win: float
    has_won: bool
    skunked: float
    was_skunked: bool


def claims_in(game: Game) -> list[Claim]:
    """Plays a game out by the advice."""
    stated = []
    while (seat := game.turn) is not None:
        view = game.view(seat)
        if len(view.legal) == 1:
            game.play(view.legal[0])
            continue
        best = strategy.advise(view)[0]
        stated.append((view, best))
        game.apply(best.move, seat)
    return [
        Claim(
            deals=view.own_crib,
            is_a_throw=view.phase is Phase.DISCARD,
            win=best.win,
            has_won=view.seat == game.winner,
            skunked=best.skunked,
            was_skunked=view.seat != game.winner and game.skunk_level > 0,
        )
        for view, best in stated
    ]


def _expert_game(number: int) -> tuple[Tally, list[tuple[int, int]], list[Claim], bool]:
    """The points, those of early deals, each move's chances with what came, and who won."""
    game = Game(seed=f"check {number}", dealer=0)
    moves = claims_in(game)
    tally = Tally(sides=2)
    for side in (0, 1):
        tally.count(number, number, game, side)
    early = []
    for deal, following in pairwise(game.deals):
        if max(deal.opening_scores) <= _EARLY:
            gains = np.subtract(following.opening_scores, deal.opening_scores)
            early.append((gains[deal.dealer], gains[1 - deal.dealer]))
    return tally, early, moves, game.winner == 0


def _points(work: str, name: str, mean: float) -> Figure:
    bounds = PUBLISHED[name] - 0.25, PUBLISHED[name] + 0.25
    return Figure(f"{work}: {name.replace('_', ' ')}", mean, f"{mean:.3f}", *bounds)


def self_play() -> Iterator[Figure]:
    tallies, early, moves, won = zip(
        *in_parallel(_expert_game, range(_SELF_PLAY_GAMES)), strict=True
    )
    total = Tally(sides=2)
    for tally in tallies:
        total.add(tally)
    means = asdict(total.result().per_deal[0])
    for role in ("dealer", "pone"):
        means[f"{role}_total"] = sum(mean for name, mean in means.items() if name.startswith(role))
    for name in PUBLISHED:
        yield _points("Points a complete deal", name, means[name])
    early_means = np.mean([deal for game in early for deal in game], axis=0)
    for name, mean in zip(("dealer_total", "pone_total"), early_means, strict=True):
        yield _points(f"Points a deal begun at {_EARLY} or less", name, mean)
    yield mean_figure("The first dealer, % won", 100 * np.array(won), should_be=(55, 57))

    *_, win, has_won, skunked, was_skunked = np.concatenate(moves).T
    yield from _by_tenths("Win", win, has_won)
    yield from _by_tenths("Skunked", skunked, was_skunked)


def _by_tenths(name: str, stated: np.ndarray, observed: np.ndarray) -> Iterator[Figure]:
    tenths = np.minimum(stated * 10, 9).astype(int)
    for tenth in range(10):
        said, seen = stated[tenths == tenth], observed[tenths == tenth]
        work = f"{name}, {tenth * 10}% to {tenth * 10 + 10}%: observed less stated"
        detail = f"{seen.mean():.1%} against {said.mean():.1%}, {len(said):,} moves"
        yield Figure(work, 100 * (seen.mean() - said.mean()), detail, -3, 3)


def lopsided_game(number: int) -> list[Claim]:
    """Experts take over at the first score, in QuickBots' games, where a skunk is over 30%."""
    for attempt in count():
        for deal in play_game([QuickBot()] * 2, seed=f"lopsided {number} {attempt}").deals:
            scores = deal.opening_scores
            chances = strategy.chances(*scores, own_crib=deal.dealer == 0, target=STANDARD_TARGET)
            if max(chances.skunk, chances.skunked) > 0.3:
                return claims_in(Game(seed=f"lopsided {number}", dealer=deal.dealer, scores=scores))
    raise AssertionError


def lopsided() -> Iterator[Figure]:
    """Whole games come near a skunk too seldom to test its chance closely."""
    *_, skunked, was_skunked = np.concatenate(in_parallel(lopsided_game, range(5_000))).T
    yield from _by_tenths("Skunked", skunked, was_skunked)


def _reviewed_game(number: int) -> tuple[float, float]:
    game = play_game([GreedyBot(), ExpertBot()], seed=f"luck {number}")
    found = strategy.review(game)
    return found.luck[0], found.errors[0]


def luck() -> Iterator[Figure]:
    lucks, errors = 100 * np.array(in_parallel(_reviewed_game, range(400))).T
    yield mean_figure("GreedyBot's luck against ExpertBot, % a game", lucks, should_be=(0, 0))
    yield mean_figure("GreedyBot's errors, % a game", errors)
