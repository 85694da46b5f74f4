"""Ranks the moves in one position, and says why."""

from cribscore.strategy.advice.advising import (
    advise,
    advise_discard,
    advise_play,
    expert_moves,
    rank_moves,
    rank_throws,
    rank_typed_cards,
)
from cribscore.strategy.advice.causes import MistakeKind, kind_of_loss
from cribscore.strategy.advice.choice import (
    LEAST_WIN,
    Choice,
    aim_of,
    by_total,
    grounds_of,
    is_as_good,
    is_toss_up,
    lead_over,
    name_of,
    sampling_margins,
    will_count,
)
from cribscore.strategy.advice.explain import (
    TO_THE_MOVER,
    Voice,
    explain_choice,
    explanation,
    headline,
)
from cribscore.strategy.advice.reconstruct import (
    SIDE_NAMES,
    Hints,
    Reading,
    Remembered,
    at_card,
    at_only_place,
    hands_seen,
    only_reading,
    replay_of,
    seat_names,
    stand_in_starter,
    view_of_the_throw,
)
from cribscore.strategy.outcomes import Reply
