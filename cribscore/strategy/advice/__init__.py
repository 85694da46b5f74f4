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
from cribscore.strategy.advice.choice import LEAST_WIN, Choice, name_of
from cribscore.strategy.advice.explain import (
    TO_THE_MOVER,
    Voice,
    explain_choice,
    explanation,
    headline,
)
from cribscore.strategy.advice.ranking import by_total, renamed
from cribscore.strategy.advice.readings import (
    SIDE_NAMES,
    Hints,
    Reading,
    Remembered,
    at_card,
    only_reading,
    seat_names,
)
from cribscore.strategy.advice.replay import hands_seen, replay_of, view_of_the_throw
from cribscore.strategy.advice.typed_play import at_only_place, stand_in_starter
from cribscore.strategy.outcomes import Reply
