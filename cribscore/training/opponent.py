"""Derives the expert opponent, by Hessel's method.

Each place chooses the best discard for every set of ranks, given a table of average cribs.
Those choices give new averages, and so on until nothing moves.
"""

import numpy as np

from cribscore.data import Array
from cribscore.discard import random_model
from cribscore.discard.by_ranks import show_means
from cribscore.discard.opponent_model import ExpertModel
from cribscore.game import is_searched
from cribscore.game.rules import STANDARD_RULES, Rules

_MOST_ROUNDS = 100
# Six-card cribbage for two settles exactly, but in the other games near ties flip for ever. After
# these rounds, a hand there changes its throw only for a gain that grows by this much a round.
_EXACT_ROUNDS, _SLACK = 12, 0.005


def generate(rules: Rules = STANDARD_RULES) -> dict[str, Array]:
    """The expert's throws and the average cribs, each by the thrower's place."""

    def nets_for(cribs: Array) -> Array:
        # Rounded, so that ties fall the same way on every machine.
        return show_means(rules, cribs).round(9)

    choices = nets_for(random_model(rules).average_cribs).argmax(axis=2)
    for done in range(_MOST_ROUNDS):
        model = ExpertModel(rules)
        model.choices = choices
        cribs = model.count_average_cribs()
        nets = nets_for(cribs)
        behind = nets.max(axis=2) - np.take_along_axis(nets, choices[..., None], 2)[..., 0]
        stays = behind < (0 if is_searched(rules) else _SLACK * (done - _EXACT_ROUNDS))
        previous, choices = choices, np.where(stays, choices, nets.argmax(axis=2))
        if np.array_equal(previous, choices):
            return {"choices": choices.astype(np.uint8), "average_cribs": cribs}
    raise RuntimeError(f"the discards did not settle in {_MOST_ROUNDS} rounds")
