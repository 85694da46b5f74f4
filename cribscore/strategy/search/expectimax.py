"""Expectimax over the rest of the play, against every hand that the opponent may hold.

Going forward, my turns branch on every card and the opponent's on those that their model lays.
Going back, I take my best card at each turn. I cannot see their hand, so playouts with one history
must all take the same card: the one with the best total over them.

Say that I hold 5 and 9, and they hold a last card that is a king or a 2. There are two playouts at
first and four at the end, and the 5 is worth the mean of its two, weighted by those hands' chances.
"""

from collections.abc import Callable

import numpy as np

from cribscore.data import Array
from cribscore.strategy.outcomes import PointsToGo
from cribscore.strategy.search.playouts import Branches, Playouts, branches, cards_left, lay
from cribscore.strategy.search.tactics import Tactics
from cribscore.strategy.tables import SLOTS, all_hands


def ends_of_play(
    start: Playouts,
    tactics: Tactics,
    to_go: PointsToGo | None,
    worth: Callable[[Playouts], Array] | None,
) -> Playouts:
    """How the play ends after each card that I may lay now. It must be my turn.

    `worth` values the end of a playout, and my later cards are the best by that. With None, they
    follow the model, as the opponent's do.
    """
    playouts, steps = start, []
    for step in range(cards_left(start)):
        has_choice = all_hands().size.take(playouts.hand) > 1
        if step and not has_choice.any():
            playouts = lay(playouts, None, to_go)
            continue
        is_free = playouts.my_turn & (worth is not None or step == 0)
        chosen = branches(tactics.card_probabilities(playouts, is_free, to_go))
        steps.append((chosen, has_choice & is_free & (playouts.pegged_out == 0), playouts.history))
        playouts = lay(playouts, chosen, to_go)
    later = steps[1:]
    if worth is None or not any(deciding.any() for _, deciding, _ in later):
        return playouts

    values, taken_at = playouts.weight * worth(playouts), []
    for chosen, deciding, history in reversed(later):
        is_taken = np.ones(len(values), bool)
        if deciding.any():
            is_taken[_worse_choices(chosen, deciding, history, values)] = False
        taken_at.append(is_taken)
        values = np.bincount(chosen.playout, values * is_taken, len(history))
    is_reached = np.ones(len(values), bool)
    for (chosen, _, _), is_taken in zip(later, reversed(taken_at), strict=True):
        is_reached = is_reached.take(chosen.playout) & is_taken
    return playouts.select(np.flatnonzero(is_reached))


def _worse_choices(chosen: Branches, deciding: Array, history: Array, values: Array) -> Array:
    """The branches that I would not take."""
    mine = np.flatnonzero(deciding.take(chosen.playout))
    _, situation = np.unique(history[deciding], return_inverse=True)
    situation = situation.take((np.cumsum(deciding) - 1).take(chosen.playout.take(mine)))
    slot = chosen.slot.take(mine)
    cells, size = situation * SLOTS + slot, (situation.max() + 1) * SLOTS
    totals = np.bincount(cells, values.take(mine), size)
    totals[np.bincount(cells, minlength=size) == 0] = -np.inf
    worse: Array = mine[slot != totals.reshape(-1, SLOTS).argmax(axis=1).take(situation)]
    return worse
