"""Pictures as SVG text, which also displays in a notebook. Their look may improve."""

from cribscore.svg.boards import board, board_picture
from cribscore.svg.charts import discards
from cribscore.svg.graphs import chance_graph, luck_graph
from cribscore.svg.hands import cards

__all__ = ["board", "cards", "discards"]
