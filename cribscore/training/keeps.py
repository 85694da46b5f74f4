"""How the play goes for each keep, when both seats follow the solved strategy."""

import numpy as np

from cribscore.data import Array
from cribscore.scoring.ranks import COPIES, rank_counts, ways
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy import playout
from cribscore.strategy.discards import PEGGING_TOTALS, KeepOutcomes
from cribscore.strategy.hands import DEALER
from cribscore.training.preferences import keep_preferences


def outcomes_of(seat: int, keep: int) -> KeepOutcomes:
    """One entry of each array in keeps.npz, from every line of play."""
    weights = keep_preferences()[1 - seat] * ways(HAND_SIZE, COPIES - rank_counts(HAND_SIZE)[keep])
    lines = playout.opening_lines(keep, weights / weights.sum(), i_lead=seat != DEALER)
    # [seat, cards laid, line]: the running totals.
    running = np.zeros((2, 1, len(lines.weight)), np.int8)
    for _ in range(2 * HAND_SIZE):
        chosen = playout.branches(playout.card_odds(lines))
        lines = playout.lay(lines, chosen)
        now = np.array([lines.my_points, lines.their_points])[:: -1 if seat == DEALER else 1]
        running = np.concatenate([running[..., chosen.line], now[:, None]], axis=1)
    pone, dealer = np.minimum(running, PEGGING_TOTALS - 1).astype(np.intp)

    totals = np.zeros((PEGGING_TOTALS, PEGGING_TOTALS))
    np.add.at(totals, (pone[-1], dealer[-1]), lines.weight)
    both_reach = totals[::-1, ::-1].cumsum(axis=0).cumsum(axis=1)[::-1, ::-1]
    first = pegged_out_first(pone, dealer, lines.weight, totals.shape)
    return KeepOutcomes(
        net=np.asarray((lines.weight * (lines.my_points - lines.their_points)).sum(), np.float32),
        totals=np.rint(totals * np.iinfo(np.uint16).max).astype(np.uint16),
        dealer_first=np.rint(255 * first / np.maximum(both_reach, 1e-9)).astype(np.uint8),
    )


def pegged_out_first(pone: Array, dealer: Array, weight: Array, shape: tuple[int, ...]) -> Array:
    """`[pone needs, dealer needs]`: the weight of deals in which both get there, the dealer first.

    `pone` and `dealer` are running totals, by `[moment, deal]`, that start from 0.
    """
    changes = np.zeros((shape[0] + 1, shape[1]))
    for needs in range(1, min(shape[1], dealer.max() + 1)):
        deals = np.flatnonzero(dealer[-1] >= needs)
        moment = (dealer[:, deals] >= needs).argmax(axis=0)
        # The pone was short of anything above their total then, up to their final total.
        np.add.at(changes[:, needs], pone[moment, deals] + 1, weight[deals])
        np.subtract.at(changes[:, needs], pone[-1, deals] + 1, weight[deals])
    first: Array = np.maximum(changes.cumsum(axis=0)[:-1], 0)
    return first
