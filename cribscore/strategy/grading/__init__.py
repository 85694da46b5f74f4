"""Judges moves that have been made: a whole game, or one deal that a player remembers."""

from cribscore.game import has_choice
from cribscore.strategy.grading.decisions import Decision, gravity, is_mistake, judge
from cribscore.strategy.grading.one_deal import DealCheck, caveats_of, check_deal, check_written
from cribscore.strategy.grading.whole_game import (
    DealReview,
    Miscount,
    Review,
    chances_before,
    game_of,
    review,
    skill_of,
)
from cribscore.strategy.grading.written_game import (
    GameCheck,
    Step,
    chances_through,
    check_game,
    decisions_of,
    rules_of,
    steps_of,
)
