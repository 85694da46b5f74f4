"""Ready-made players. Their choices may improve from one version to the next."""

from cribscore.bots.expert import ExpertBot
from cribscore.bots.simple import GreedyBot, RandomBot

__all__ = ["ExpertBot", "GreedyBot", "RandomBot"]
