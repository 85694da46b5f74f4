"""The average crib for each throw from each six ranks, as `discard/values.py` reads it."""

import numpy as np

from cribscore.data import Array
from cribscore.discard import EXPERT, random_model, seating_for
from cribscore.discard.crib import DEALT
from cribscore.discard.values import RANDOM_THROWS, parts_of
from cribscore.game.rules import STANDARD_RULES
from cribscore.scoring.ranks import rank_sets
from cribscore.training.files import with_progress


def entry_of(thrower: int, six: int) -> dict[str, Array]:
    model = random_model(STANDARD_RULES) if thrower == RANDOM_THROWS else EXPERT
    return parts_of(seating_for(model, own_crib=thrower == 1), six)


def generate() -> dict[str, Array]:
    """The arrays of the table, by `[thrower, six ranks]`, in single bytes."""
    sets = len(rank_sets(DEALT))
    entries = list(np.ndindex(RANDOM_THROWS + 1, sets))
    found = [entry_of(*entry) for entry in with_progress(entries, len(entries))]
    arrays = {
        name: np.reshape([entry[name] for entry in found], (-1, sets, *first.shape))
        for name, first in found[0].items()
    }
    arrays["by_ranks"] = np.array(np.divmod(arrays["by_ranks"].swapaxes(1, 2), 256))
    return {name: np.ascontiguousarray(part, np.uint8) for name, part in arrays.items()}
