"""The solved strategies, in the form that ships, and the steps of the play that index them."""

from cribscore.strategy.tables.finishes import SOLVED_SIZES, Finish, Needs, finish_at, keep_shifts
from cribscore.strategy.tables.hands import (
    DEALER,
    MOST_PEGGED,
    PONE,
    SLOTS,
    all_hands,
    slots_of_ranks,
)
from cribscore.strategy.tables.policy import (
    DECIDING_SIZES,
    AfterCard,
    after_card,
    card_in,
    extend_history,
    history_of,
    solved_policy,
)
from cribscore.strategy.tables.races import Race, deal_race, pegging_race
from cribscore.strategy.tables.step import lay_card
