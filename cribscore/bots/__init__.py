"""Ready-made players. Their choices may improve from one version to the next."""

from cribscore.bots.casual import CasualBot
from cribscore.bots.expert import ExpertBot
from cribscore.bots.named import BUILT_IN
from cribscore.bots.quick import QuickBot
from cribscore.bots.simple import GreedyBot, RandomBot

__all__ = ["CasualBot", "ExpertBot", "GreedyBot", "QuickBot", "RandomBot"]
