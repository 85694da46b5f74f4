"""Ready-made players. Their choices may improve from one version to the next."""

from collections.abc import Callable
from functools import partial

from cribscore.bots.expert import ExpertBot
from cribscore.bots.quick import QuickBot
from cribscore.bots.simple import CasualBot, GreedyBot, RandomBot
from cribscore.game import Player

__all__ = ["CasualBot", "ExpertBot", "GreedyBot", "QuickBot", "RandomBot"]


# By the names that the command and the app give them, from the weakest up. The skills are those at
# which easy wins about 15% of its games against greedy, and medium about 35%.
BUILT_IN: dict[str, Callable[[], Player]] = {
    "random": RandomBot,
    "easy": partial(CasualBot, 0.35),
    "medium": partial(CasualBot, 0.6),
    "greedy": GreedyBot,
    "quick": QuickBot,
    "expert": ExpertBot,
}
