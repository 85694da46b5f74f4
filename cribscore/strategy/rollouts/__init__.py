"""Games on arrays, and the value of a move in any game, by sampling."""

from cribscore.strategy.rollouts.engine import EMPTY, Deals, Plays, Scores, values_of, wrapped
from cribscore.strategy.rollouts.monte_carlo import sample_discards, sample_plays
from cribscore.strategy.rollouts.policy import (
    best_slots,
    options_for,
    quick_moves,
    quick_throws,
    shipped_weights,
    solved_slots,
)
from cribscore.strategy.rollouts.sampling import draw_deals, sample_game
