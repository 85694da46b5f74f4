"""The mean crib for every discard from every set of six ranks, in parts that `batch` adds up."""

import numpy as np

from cribscore.batch.discards import PARTS, RANDOM_THROWS
from cribscore.cards.card import JACK
from cribscore.data import Array
from cribscore.discard.crib import crib_rank_points
from cribscore.discard.habits import EXPERT
from cribscore.discard.throwers import DEALT, THROW_PLACES, THROWN, draws, random_probabilities
from cribscore.scoring.ranks import COPIES, RANKS, rank_counts, rank_sets, set_index
from cribscore.scoring.table import flush_points
from cribscore.training.progress import with_progress


def generate() -> dict[str, Array]:
    """Arrays by `[thrower, six ranks]`."""
    sets = len(rank_sets(DEALT))
    entries = list(np.ndindex(RANDOM_THROWS + 1, sets))
    found = [parts_of(*entry) for entry in with_progress(entries, len(entries))]
    arrays = {
        name: np.reshape([entry[name] for entry in found], (-1, sets, *first.shape))
        for name, first in found[0].items()
    }
    return arrays | {
        "by_ranks": np.array(np.divmod(arrays["by_ranks"].swapaxes(1, 2), 256), np.uint8, order="C")
    }


def parts_of(thrower: int, six: int) -> dict[str, Array]:
    """One entry of each array.

    `by_ranks[throw]` is the crib without my nobs or a flush, and with the opponent's nobs as if I
    held none of an unseen jack's suit. `jack_thrown` is what each card of such a suit takes off.
    `flush[bits]` is the flush for a throw in a suit of which I hold the ranks with those bits.
    """
    hand, counts = rank_sets(DEALT)[six], rank_counts(DEALT)[six]
    unseen = np.maximum(COPIES - counts, 0)
    if thrower == RANDOM_THROWS:
        probabilities = random_probabilities(THROWN, unseen)
    else:
        probabilities = EXPERT.throwers[1 - thrower].probabilities(unseen)
    by_ranks = np.tensordot(crib_rank_points(THROWN)[set_index(hand[THROW_PLACES])], probabilities)

    # [starter's rank]: the chance that one given jack is thrown, and one given card is turned.
    jacks, others = unseen[JACK - 1], np.arange(RANKS) != JACK - 1
    both = rank_counts(THROWN)[:, JACK - 1] @ probabilities / np.maximum(jacks * unseen, 1)
    usual = both[others & (unseen > 0)].mean()
    both = np.where(unseen > 0, both, usual)
    held = both[hand[hand != JACK - 1]]

    each, distinct = probabilities / np.maximum(draws(THROWN, unseen), 1), np.unique(hand)
    is_held = np.arange(1 << len(distinct))[:, None] >> np.arange(len(distinct)) & 1
    in_suit = np.tile(unseen > 0, (len(is_held), 1)).astype(float)
    in_suit[:, distinct] *= 1 - is_held
    low, high = rank_sets(THROWN).T
    each *= (low != high)[:, None] & (rank_counts(THROWN) == 0)
    flush = np.zeros(1 << DEALT)
    flush[: len(is_held)] = (in_suit[:, low] * in_suit[:, high] @ each * in_suit).sum(axis=1)
    flush[: len(is_held)] *= (is_held.sum(axis=1) >= THROWN) * flush_points().max()

    points = {
        "by_ranks": by_ranks + jacks * both[others].sum(),
        "jack_thrown": np.asarray(held.mean() if len(held) else 0.0),
        "flush": flush,
    }
    return {
        name: np.asarray(np.rint(part * PARTS[name]), np.uint16 if name == "by_ranks" else np.uint8)
        for name, part in points.items()
    }
