"""How the play goes for each keep, when both seats follow the strategy for points."""

import numpy as np

from cribscore.data import Array
from cribscore.discard import EXPERT
from cribscore.scoring.ranks import COPIES, rank_counts
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.hidden import keep_weights
from cribscore.strategy.search.playouts import branches, lay, opening_playouts
from cribscore.strategy.search.tactics import Tactics
from cribscore.strategy.tables.hands import DEALER, PONE
from cribscore.strategy.tables.races import PEGGING_PARTS
from cribscore.training.files import with_progress
from cribscore.training.races import race_of

# Totals are tabled below this. The few that are higher count as the highest.
_TOTALS = 19


def generate() -> dict[str, Array]:
    """Each keep's net pegging and its `Race`, by `[seat, keep]`."""
    count = len(rank_counts(HAND_SIZE))
    entries = [(seat, keep) for seat in (PONE, DEALER) for keep in range(count)]
    found = [outcomes_of(*entry) for entry in with_progress(entries, len(entries))]
    return {
        name: np.reshape([entry[name] for entry in found], (2, count, *first.shape))
        for name, first in found[0].items()
    }


def outcomes_of(seat: int, keep: int) -> dict[str, Array]:
    """One keep's entry in each array, summed over every line of play."""
    tactics = Tactics(EXPERT)
    weights = keep_weights(tactics.keep_priors[1 - seat], COPIES - rank_counts(HAND_SIZE)[keep])
    playouts = opening_playouts(keep, weights / weights.sum(), i_lead=seat != DEALER)
    running = np.zeros((2, 1, len(playouts.weight)), np.int8)
    for _ in range(2 * HAND_SIZE):
        chosen = branches(tactics.card_probabilities(playouts, np.zeros(1, bool), None))
        playouts = lay(playouts, chosen)
        now = np.array([playouts.my_points, playouts.their_points])[:: -1 if seat == DEALER else 1]
        running = np.concatenate([running[..., chosen.playout], now[:, None]], axis=1)
    race = race_of(running, playouts.weight, (_TOTALS, _TOTALS))._asdict()
    return {
        "net": np.array(playouts.weight @ (playouts.my_points - playouts.their_points), np.float32),
        **{name: np.rint(part * PEGGING_PARTS).astype(np.uint16) for name, part in race.items()},
    }
