"""Winning chances, advice and review, for two players and any target up to 121.

The numbers are estimates, and may improve from one version to the next.
"""

from cribscore.strategy.advice import advise, advise_discard, advise_play
from cribscore.strategy.checking import DealCheck, check_deal
from cribscore.strategy.choice import Choice
from cribscore.strategy.explaining import explain_choice
from cribscore.strategy.reviewing import DealReview, Decision, Review, review
from cribscore.strategy.winning import win_probability

__all__ = [
    "Choice",
    "DealCheck",
    "DealReview",
    "Decision",
    "Review",
    "advise",
    "advise_discard",
    "advise_play",
    "check_deal",
    "explain_choice",
    "review",
    "win_probability",
]
