"""Ranks the moves in one position, and says why."""

from cribscore.strategy.advice.choice import (
    Choice,
    Reply,
    aim_of,
    by_total,
    is_as_good,
    lead_over,
    name_of,
    will_count,
)
from cribscore.strategy.advice.explaining import TO_THE_MOVER, Voice, explain_choice, explanation
from cribscore.strategy.advice.questions import advise, advise_discard, advise_play, rank_moves
from cribscore.strategy.advice.readings import (
    ME,
    SEAT_NAMES,
    Hints,
    Impossible,
    Reading,
    Remembered,
    at_card,
    furthest,
    hands_in,
    only_reading,
    play_through,
)
from cribscore.strategy.advice.toss_ups import LEAST_WIN, is_toss_up, sampling_margins
from cribscore.strategy.advice.typed_position import at_only_place
