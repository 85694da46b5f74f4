"""Winning chances, advice and review, for every game that the library runs.

The numbers are estimates, and may improve from one version to the next.
"""

from cribscore.strategy.advice import (
    Choice,
    MistakeKind,
    advise,
    advise_discard,
    advise_play,
    explain_choice,
)
from cribscore.strategy.grading import (
    DealCheck,
    DealReview,
    Decision,
    GameCheck,
    Miscount,
    Review,
    check_deal,
    check_game,
    review,
)
from cribscore.strategy.outcomes import Chances, Reply, chances, win_probability

__all__ = [
    "Chances",
    "Choice",
    "DealCheck",
    "DealReview",
    "Decision",
    "GameCheck",
    "Miscount",
    "MistakeKind",
    "Reply",
    "Review",
    "advise",
    "advise_discard",
    "advise_play",
    "chances",
    "check_deal",
    "check_game",
    "explain_choice",
    "review",
    "win_probability",
]
