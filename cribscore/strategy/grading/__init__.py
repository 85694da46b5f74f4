"""Judges moves that have been made: a whole game, or one deal that a player remembers."""

from cribscore.game import has_choice
from cribscore.strategy.grading.counting import Step
from cribscore.strategy.grading.deal_check import (
    DealCheck,
    caveats_of,
    check_deal,
    check_parsed,
    held_in,
    show_of,
)
from cribscore.strategy.grading.decisions import Decision, gravity, is_mistake, judge
from cribscore.strategy.grading.game_check import (
    GameCheck,
    chances_through,
    check_game,
    steps_of,
)
from cribscore.strategy.grading.game_review import (
    DealReview,
    Miscount,
    Review,
    chances_before,
    review,
    skill_of,
)
from cribscore.strategy.grading.written_show import shown_points
