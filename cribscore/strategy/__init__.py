"""Winning chances, advice and review, for two players and any target up to 121.

The numbers are estimates, and may improve from one version to the next.
"""

from cribscore.strategy.advice import Choice, advise, advise_discard, advise_play, explain_choice
from cribscore.strategy.grading import (
    DealCheck,
    DealReview,
    Decision,
    Miscount,
    Review,
    check_deal,
    review,
)
from cribscore.strategy.outcomes import win_probability

__all__ = [
    "Choice",
    "DealCheck",
    "DealReview",
    "Decision",
    "Miscount",
    "Review",
    "advise",
    "advise_discard",
    "advise_play",
    "check_deal",
    "explain_choice",
    "review",
    "win_probability",
]
