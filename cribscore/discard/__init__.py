"""What to throw to the crib."""

from cribscore.discard.analysis import (
    LEAST_POINTS,
    PARTS_BY_MEASURE,
    TIE_DECIMALS,
    DiscardAnalysis,
    DiscardOption,
    Measure,
    analysis_of,
    analysis_table,
    analyze_discards,
    average_crib,
    cells_of,
    distinct_options,
    heading,
    measure_for,
    measure_of,
    option_thrown,
    parts_of_throws,
    read_dealt_hand,
    splits,
)
from cribscore.discard.by_ranks import keep_of, show_means
from cribscore.discard.crib import THROW_PLACES, THROWN, CribOutlook, crib_rank_points, split_places
from cribscore.discard.fitted_opponent import (
    OPPONENTS,
    FittedModel,
    Opponent,
    fitted_to,
    model_in,
    model_of,
    require_fittable,
)
from cribscore.discard.keeps import KeepAnalysis, analyze_keep, hand_points
from cribscore.discard.made import refuse_unless_clear, throws_meant
from cribscore.discard.opponent_model import (
    EXPERT,
    OpponentModel,
    Rates,
    Seating,
    expert_model,
    only_place,
    places_for,
    random_model,
    seating_for,
    shipped_for,
)
from cribscore.discard.values import Throws, seatings_of, throw_numbers
