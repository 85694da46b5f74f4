"""Games on arrays, and the value of a move in any game, by sampling."""

from cribscore.strategy.rollouts.arrays import EMPTY, Pegs, values_of, wrapped
from cribscore.strategy.rollouts.deals import Deals
from cribscore.strategy.rollouts.drawing import draw_deals, sample_game
from cribscore.strategy.rollouts.hidden import Known
from cribscore.strategy.rollouts.merits import best_slots, options_for, shipped_weights
from cribscore.strategy.rollouts.plays import Plays
from cribscore.strategy.rollouts.quick import quick_moves, quick_throws, solved_slots
from cribscore.strategy.rollouts.trials import Trials
