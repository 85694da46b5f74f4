"""Values a card exactly in the two-player game, against every hand that the opponent may hold."""

from cribscore.strategy.search.beliefs import BEST_CARD
from cribscore.strategy.search.discards import ThrowSearch
from cribscore.strategy.search.play_position import (
    Laid,
    PlayPosition,
    from_view,
    position_after,
    with_each_cut,
)
from cribscore.strategy.search.plays import search_plays
