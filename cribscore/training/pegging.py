"""Solves the keeps and the play together for points, which is the strategy for most of a game."""

import numpy as np

from cribscore.data import Array
from cribscore.discard import EXPERT
from cribscore.discard.by_ranks import show_means
from cribscore.game.rules import STANDARD_RULES
from cribscore.strategy.tables.policy import Policy
from cribscore.training.files import with_progress
from cribscore.training.packing import as_strategy, pack
from cribscore.training.solver import Solver
from cribscore.training.walk import PeggingGame, net_points

_ITERATIONS, _WARM_UP = 40, 5
_RANDOM_KEEPS = 0.05
# This strategy meets every kind of opponent, so it must know the answers to bad play too.
_TREMBLE = 1e-4


def generate() -> dict[str, Array]:
    solver = Solver(
        PeggingGame(net_points()),
        show_means(STANDARD_RULES, EXPERT.average_cribs),
        _RANDOM_KEEPS,
        _WARM_UP,
        _TREMBLE,
    )
    for _ in with_progress(range(_ITERATIONS), _ITERATIONS):
        solver.iterate()
    priors = np.array([solver.priors(seat) for seat in range(2)], np.float32)
    arrays = pack(solver.game, solver.strategy, priors) | {"solved_for": priors}
    for name, strategy in (("solved", solver.strategy), ("shipped", as_strategy(Policy(arrays)))):
        arrays["keep_values"] = solver.best_responses(strategy).astype(np.float32)
        bounds = solver.bounds(arrays["keep_values"])
        print(
            f"  {name}: the dealer nets {bounds.value:.4f} a deal; the play is exploitable by "
            f"{bounds.exploitability:.4f}, and the keeps by "
            f"{solver.loss_by_keeps(arrays['keep_values']):.4f}"
        )
        arrays[f"{name}_bounds"] = np.array(bounds)
    return arrays
