"""Values a card exactly in the two-player game, against every hand that the opponent may hold."""

from cribscore.strategy.search.beliefs import keep_weights, present_playouts, tactics_in
from cribscore.strategy.search.expectimax import ends_of_play
from cribscore.strategy.search.playouts import Playouts, cards_left, systematic_sample
from cribscore.strategy.search.position import Position, from_view, play_so_far
from cribscore.strategy.search.proof import proved_results
from cribscore.strategy.search.showdown import Showdown
from cribscore.strategy.search.tactics import BEST_CARD, Tactics, points_tactics
