"""Solves the close finishes, outwards from (1, 1), and makes the table of winning chances.

A finish (p, d) is a deal begun with the pone needing p points and the dealer d, in which no jack
is turned. The solver knows neither the starter nor the suits, so it is paid by each keep's chances
in the show.
"""

import gc
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import groupby

import numpy as np

from cribscore.cards.card import JACK
from cribscore.data import Array, load, path_of
from cribscore.discard.by_ranks import crib_means
from cribscore.discard.crib import crib_rank_points
from cribscore.discard.habits import EXPERT
from cribscore.discard.throwers import THROWN
from cribscore.game.rules import STANDARD_TARGET
from cribscore.scoring.ranks import COPIES, RANKS, rank_counts, rank_points, ways
from cribscore.scoring.show import HAND_SIZE, HEELS_POINTS, NOBS_POINTS
from cribscore.strategy.outcomes.chances import solve_results
from cribscore.strategy.outcomes.results import Counting, ResultTable, first_wins
from cribscore.strategy.outcomes.shows import (
    SCORES,
    by_starter,
    convolution_matrix,
    flush_probabilities,
    nobs_probabilities,
    with_bonus,
    with_flush_and_nobs,
)
from cribscore.strategy.tables.finishes import STEPS, finish_name
from cribscore.strategy.tables.hands import DEALER, PONE
from cribscore.strategy.tables.races import deal_race, pegging_race
from cribscore.training.packing import FinishPacker
from cribscore.training.saving import save
from cribscore.training.solver import Solver
from cribscore.training.walk import Payoffs, PeggingGame

# For each number of points that the pone needs, from 1 up, the least and most that the dealer
# needs in a solved finish. Outside these, one seat is far ahead, or fewer than about one deal in
# ten ends in the play.
_DEALER_TO_GO = (
    *((1, 6), (1, 7), (1, 7), (1, 8), (1, 9), (2, 10), (2, 10), (2, 10), (2, 10), (2, 10)),
    *((2, 8), (2, 7), (3, 6), (3, 5)),
)
SOLVED = tuple(
    (pone, dealer)
    for pone, (least, most) in enumerate(_DEALER_TO_GO, 1)
    for dealer in range(least, most + 1)
)
_ITERATIONS, _WARM_UP = 10, 3
_RANDOM_KEEPS = 0.01
# Chances nearer to 0 or 1 than this are too rough to correct by their ratio.
_SUREST = 0.002


def generate(pool: Executor, finishes: Sequence[tuple[int, int]] = SOLVED) -> Iterator[str]:
    """Solve each finish that has no file yet, and yield a line about it."""
    missing = [to_go for to_go in finishes if not path_of(finish_name(*to_go)).exists()]
    # Finishes with the same total do not depend on each other.
    for _, group in groupby(sorted(missing, key=sum), key=sum):
        yield from pool.map(_solve_and_save, list(group))


def winning_table() -> dict[str, Array]:
    finishes = solved_chances()
    board, to_go = _board(STANDARD_TARGET, finishes), np.arange(1, STANDARD_TARGET + 1)
    return {"finishes": finishes, "results": board[to_go[:, None], to_go].astype(np.float32)}


def solved_chances() -> Array:
    """`[pone's to go, dealer's to go]`: the dealer's chance, heels included, or NaN if unsolved."""
    values = {
        to_go: load(finish_name(*to_go))["bounds"].mean()
        for to_go in SOLVED
        if path_of(finish_name(*to_go)).exists()
    }
    chances = np.full(np.max(SOLVED, axis=0) + 1, np.nan)
    unsolved = _board(max(chances.shape), chances)
    for (pone, dealer), value in values.items():
        after = pone, dealer - HEELS_POINTS
        after_heels = values.get(after, first_wins(unsolved[after])) if after[DEALER] > 0 else 1
        chances[pone, dealer] = value + (after_heels - value) / RANKS
    return chances


def solve(to_go: tuple[int, int]) -> dict[str, Array]:
    """The arrays of one finish's file."""
    counting = _board(max(to_go), solved_chances()).counting(*to_go)
    by_keep = keep_shows()
    usual = [_usual_keeps(seat) @ by_keep[seat] for seat in (PONE, DEALER)]
    estimates = _estimates(counting, by_keep, usual)
    one_more = _estimates(counting, by_keep, [usual[PONE], np.roll(usual[DEALER], 1)])
    point_in_crib = _usual_keeps(PONE) @ (one_more - estimates)[PONE]
    cribs = crib_means() * np.reshape([-point_in_crib, point_in_crib], (2, 1, 1))

    solver = Solver(
        PeggingGame(payoffs(counting, by_keep, usual[PONE])), cribs, _RANDOM_KEEPS, _WARM_UP
    )
    for _ in range(_ITERATIONS):
        solver.iterate()
    packer = FinishPacker(solver, to_go)
    responses = solver.best_responses(solver.strategy, packer.note)
    bounds = solver.bounds(responses)
    # A best response is a little too good, so each seat's values are brought to the game's.
    excess = _log_odds(np.array(bounds)) - _log_odds(np.array(bounds.value))
    shifts = _log_odds(responses * [[-1], [1]]) - excess[:, None] - _log_odds(estimates)
    priors = np.array([solver.priors(seat) for seat in (PONE, DEALER)])
    return packer.arrays() | {
        "log_priors": _in_steps(np.log(priors)),
        "shifts": _in_steps(shifts),
        "bounds": np.array(bounds),
        "loss_by_keeps": np.array(solver.loss_by_keeps(responses)),
    }


def keep_shows() -> tuple[Array, Array]:
    """`[keep, points]` for the pone's hand, and for the dealer's hand with an average crib."""
    counts, ranks = rank_counts(HAND_SIZE), np.arange(RANKS)
    starters = np.maximum(COPIES - counts, 0) * (ranks != JACK - 1)
    nobs = nobs_probabilities(counts[:, JACK - 1, None], ranks)
    by_ranks = np.eye(SCORES)[rank_points()]
    hand = with_flush_and_nobs(by_ranks, flush_probabilities((), EXPERT.rates)[:, None], nobs)
    hand *= (starters / starters.sum(axis=1, keepdims=True))[..., None]

    pone, dealer = (EXPERT.throw_probabilities((), thrower_deals=deals) for deals in (False, True))
    throws = (pone[:, None] * dealer).reshape(-1, RANKS)
    crib = by_starter(crib_rank_points(THROWN).reshape(-1, RANKS), throws)
    jacks = (pone + dealer).sum(axis=1) @ rank_counts(THROWN)[:, JACK - 1]
    crib = with_bonus(crib, NOBS_POINTS, nobs_probabilities(jacks, ranks))
    return hand.sum(axis=1), np.tensordot(hand, convolution_matrix(crib, SCORES))


def payoffs(counting: Counting, by_keep: tuple[Array, Array], usual_hand: Array) -> Payoffs:
    """The dealer wins if the pone's keep falls short, and then by the show or in a later deal."""
    pone_to_go, dealer_to_go = counting.to_go
    wins, scores = first_wins(counting.counted), by_keep[DEALER].shape[1]
    short, worth = [], []
    for pegged in range(pone_to_go):
        short.append(by_keep[PONE][:, : pone_to_go - pegged].sum(axis=1))
        too_low = usual_hand[: pone_to_go - pegged]
        by_gain = too_low @ wins[pegged:pone_to_go] / too_low.sum()
        worth.append([by_keep[DEALER] @ by_gain[own : own + scores] for own in range(dealer_to_go)])
    return Payoffs(np.array(short), np.array(worth))


def _solve_and_save(to_go: tuple[int, int]) -> str:
    arrays = solve(to_go)
    gc.collect()  # The walk's closures refer to themselves, and hold gigabytes until then.
    low, high = arrays["bounds"]
    size = save(finish_name(*to_go), arrays)
    return (
        f"{to_go}: the dealer wins {low:.2%} to {high:.2%}, "
        f"and keeps lose {arrays['loss_by_keeps']:.2%}; {size:,} bytes"
    )


def _board(target: int, finishes: Array) -> ResultTable:
    return solve_results(target, deal_race(load("deals")), finishes)


def _usual_keeps(seat: int) -> Array:
    weights: Array = EXPERT.keep_priors[seat] * ways(HAND_SIZE, np.full(RANKS, COPIES))
    return np.asarray(weights / weights.sum())


def _estimates(counting: Counting, by_keep: tuple[Array, Array], usual: list[Array]) -> Array:
    """`[seat, keep]`: the dealer's chance as the advice works it out, before its correction."""
    keeps = np.arange(len(by_keep[PONE]))
    by_seat = (
        by_keep[PONE][..., None] * usual[DEALER],
        usual[PONE][:, None] * by_keep[DEALER][:, None],
    )
    return np.array(
        [
            first_wins(counting.after_play_and_show(pegging_race(seat, keeps), show))
            for seat, show in enumerate(by_seat)
        ]
    )


def _log_odds(chances: Array) -> Array:
    chances = np.clip(chances, _SUREST, 1 - _SUREST)
    return np.asarray(np.log(chances / (1 - chances)))


def _in_steps(values: Array) -> Array:
    return np.asarray(np.clip(np.rint(values * STEPS), -127, 127), np.int8)
