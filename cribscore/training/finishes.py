"""Solves the close finishes, outwards from (1, 1).

A finish (p, d) is a deal begun with the pone needing p points and the dealer d, in which no jack
is turned. The solver knows neither the starter nor the suits, so it is paid by each keep's chances
in the show.
"""

import gc
from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import groupby

import numpy as np

from cribscore.cards.card import JACK
from cribscore.data import Array, load, path_of
from cribscore.discard import EXPERT, THROWN
from cribscore.discard.by_ranks import throw_of
from cribscore.discard.crib import crib_rank_points
from cribscore.game import Rules
from cribscore.scoring.ranks import COPIES, RANKS, rank_counts, rank_points
from cribscore.scoring.show import HAND_SIZE, NOBS_POINTS
from cribscore.strategy.hidden import (
    SCORES,
    by_starter,
    convolution_matrix,
    flush_chances,
    jacks_in,
    keep_weights,
    nobs_by_ranks,
    with_bonus,
    with_flush_and_nobs,
)
from cribscore.strategy.outcomes.results import Counting, first_wins, goal_of, log_odds
from cribscore.strategy.outcomes.table import ResultTable
from cribscore.strategy.tables.finishes import (
    INNER_FINISHES,
    OUTER_FINISHES,
    STEPS,
    Needs,
    finish_name,
)
from cribscore.strategy.tables.hands import DEALER, PONE
from cribscore.strategy.tables.races import deal_race, pegging_race
from cribscore.training.files import save
from cribscore.training.packing import FinishPacker
from cribscore.training.solver import Bounds, Solver
from cribscore.training.walk import Payoffs, PeggingGame
from cribscore.training.winning import SUREST, dealer_wins, solved_chances

_ITERATIONS, _WARM_UP = 10, 3
_RANDOM_KEEPS = 0.01


def generate(pool: Executor) -> Iterator[str]:
    """Solve each finish that has no file yet, and yield a line about it."""
    # An inner finish leads only to those with a smaller total, and no other leans on an outer one.
    rounds = [list(same) for _, same in groupby(sorted(INNER_FINISHES, key=sum), key=sum)]
    for finishes in (*rounds, OUTER_FINISHES):
        missing = [needs for needs in finishes if not path_of(finish_name(needs)).exists()]
        yield from pool.map(_solve_and_save, missing)


def solve(needs: Needs) -> dict[str, Array]:
    """The arrays of one finish's file."""
    counting, by_keep = counting_at(needs), keep_shows()
    usual = [_usual_keeps(seat) @ by_keep[seat] for seat in (PONE, DEALER)]
    estimates = _estimates(counting, by_keep, usual)
    one_more = _estimates(counting, by_keep, [usual[PONE], np.roll(usual[DEALER], 1)])
    point_in_crib = _usual_keeps(PONE) @ (one_more - estimates)[PONE]
    cribs = EXPERT.average_cribs[:, throw_of()] * np.reshape(
        [-point_in_crib, point_in_crib], (2, 1, 1)
    )

    paid = payoffs(counting, by_keep, usual[PONE])
    solver = Solver(PeggingGame(paid), cribs, _RANDOM_KEEPS, _WARM_UP)
    for _ in range(_ITERATIONS):
        solver.iterate()
    packer = FinishPacker(solver, needs)
    responses = solver.best_responses(solver.strategy, packer.note)
    bounds = solver.bounds(responses)
    priors = np.array([solver.priors(seat) for seat in (PONE, DEALER)])
    return packer.arrays() | {
        "log_priors": _in_steps(np.log(priors)),
        "shifts": _in_steps(shifts(responses, bounds, paid, estimates[DEALER])),
        "bounds": np.array(bounds),
        "loss_by_keeps": np.array(solver.loss_by_keeps(responses)),
    }


def shifts(responses: Array, bounds: Bounds, paid: Payoffs, dealer_for_points: Array) -> Array:
    """`[seat, keep]`: what playing to the score adds to the log-odds that the dealer wins."""
    solved = log_odds(responses * [[-1], [1]], SUREST)
    # A best response is a little too good, so each seat's values are brought to the game's.
    excess = log_odds(np.array(bounds), SUREST) - log_odds(bounds.value, SUREST)
    for_points = log_odds(np.array([pone_for_points(paid), dealer_for_points]), SUREST)
    return np.asarray(solved - excess[:, None] - for_points)


def counting_at(needs: Needs) -> Counting:
    wins = dealer_wins(max(needs), deal_race(load("deals")), solved_chances(INNER_FINISHES).get)
    return ResultTable(goal_of(Rules(target=max(needs))), wins).counting(needs)


def pone_for_points(paid: Payoffs) -> Array:
    """`[pone's keep]`: the dealer's chance under these payoffs, when both play for points.

    The payoffs value every pone who falls short alike. A shift must be measured from the same
    payoffs, or it would take away what the keep's own points are worth in the next deal.
    """
    pone_to_go, dealer_to_go, keeps = paid.dealer_worth.shape
    play, worth = pegging_race(PONE, np.arange(keeps)), paid.dealer_worth @ _usual_keeps(DEALER)
    pegged = play.totals[:, :pone_to_go, :dealer_to_go]
    _, pone, dealer = pegged.shape
    pegs_out = play.reaching[:, DEALER, dealer_to_go : dealer_to_go + 1, :pone_to_go].sum((1, 2))
    later = np.einsum("kpd,pk,pd->k", pegged, paid.pone_short[:pone], worth[:pone, :dealer])
    return np.asarray(pegs_out + later)


def keep_shows() -> tuple[Array, Array]:
    """`[keep, points]` for the pone's hand, and for the dealer's hand with an average crib."""
    counts, ranks = rank_counts(HAND_SIZE), np.arange(RANKS)
    starters = np.maximum(COPIES - counts, 0) * (ranks != JACK - 1)
    nobs = nobs_by_ranks(jacks_in()[:, None], ranks)
    by_ranks = np.eye(SCORES)[rank_points()]
    hand = with_flush_and_nobs(by_ranks, flush_chances((), EXPERT.rates)[:, None], nobs)
    hand *= (starters / starters.sum(axis=1, keepdims=True))[..., None]

    pone, dealer = (EXPERT.rest_of_crib((), other) for other in (DEALER, PONE))
    throws = (pone[:, None] * dealer).reshape(-1, RANKS)
    crib = by_starter(crib_rank_points(THROWN).reshape(-1, RANKS), throws)
    jacks = (pone + dealer).sum(axis=1) @ jacks_in(THROWN)
    crib = with_bonus(crib, NOBS_POINTS, nobs_by_ranks(jacks, ranks))
    return hand.sum(axis=1), np.tensordot(hand, convolution_matrix(crib, SCORES))


def payoffs(counting: Counting, by_keep: tuple[Array, Array], usual_hand: Array) -> Payoffs:
    """The dealer wins if the pone's keep falls short, and then by the show or in a later deal."""
    pone_to_go, dealer_to_go = counting.needs
    wins, scores = first_wins(counting.counted), by_keep[DEALER].shape[1]
    short, worth = [], []
    for pegged in range(pone_to_go):
        short.append(by_keep[PONE][:, : pone_to_go - pegged].sum(axis=1))
        too_low = usual_hand[: pone_to_go - pegged]
        by_gain = too_low @ wins[pegged:pone_to_go] / too_low.sum()
        worth.append([by_keep[DEALER] @ by_gain[own : own + scores] for own in range(dealer_to_go)])
    return Payoffs(np.array(short), np.array(worth))


def _solve_and_save(needs: Needs) -> str:
    arrays = solve(needs)
    gc.collect()  # The walk's closures refer to themselves, and hold gigabytes until then.
    low, high = arrays["bounds"]
    size = save(finish_name(needs), arrays)
    return (
        f"{needs}: the dealer wins {low:.2%} to {high:.2%}, "
        f"and keeps lose {arrays['loss_by_keeps']:.2%}; {size:,} bytes"
    )


def _usual_keeps(seat: int) -> Array:
    weights = keep_weights(EXPERT.keep_priors[seat], np.full(RANKS, COPIES))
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


def _in_steps(values: Array) -> Array:
    return np.asarray(np.clip(np.rint(values * STEPS), -127, 127), np.int8)
