"""Values a card exactly in the two-player game, against every hand that the opponent may hold."""

from cribscore.strategy.search.beliefs import keep_weights, tactics_in
from cribscore.strategy.search.lines import POINT_WEIGHT, Lines, net_pegging
from cribscore.strategy.search.playouts import Playouts
from cribscore.strategy.search.position import Laid, Position, from_view, position_after
from cribscore.strategy.search.proof import proved_results
from cribscore.strategy.search.showdown import Showdown
from cribscore.strategy.search.tactics import BEST_CARD
