"""Values a move in the two-player game, against every hand that the opponent may hold."""

from cribscore.strategy.search.discards import ThrowSearch
from cribscore.strategy.search.plays import search_plays
from cribscore.strategy.search.tactics import BEST_CARD
