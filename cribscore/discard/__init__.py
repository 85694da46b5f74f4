"""What to throw to the crib."""

from cribscore.discard.analysis import (
    LEAST_POINTS,
    TIE_DECIMALS,
    DiscardAnalysis,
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
    read_dealt_hand,
    splits,
)
from cribscore.discard.by_ranks import keep_of, show_means, throw_of
from cribscore.discard.crib import CribOutlook, crib_rank_points
from cribscore.discard.fitted import FittedHabits
from cribscore.discard.habits import EXPERT, Habits, expert_habits, random_habits, shipped_for
from cribscore.discard.keeps import KeepAnalysis, analyze_keep, hand_points
from cribscore.discard.opponent import Opponent, fitted_to, habits_in
from cribscore.discard.option import PARTS_BY_MEASURE, DiscardOption, Measure
from cribscore.discard.rates import Rates
from cribscore.discard.seating import (
    OPPONENTS,
    Seating,
    habits_of,
    only_place,
    places_for,
    require_fittable,
    seating_for,
)
from cribscore.discard.throwers import THROW_PLACES, THROWN, draws, split_places
