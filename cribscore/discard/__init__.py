"""What to throw to the crib."""

from cribscore.discard.analysis import (
    COLUMNS,
    LEAST_POINTS,
    OPPONENTS,
    TIE_DECIMALS,
    DiscardAnalysis,
    analyze_discards,
    distinct_options,
    heading,
    option_thrown,
    read_dealt_hand,
    splits,
    table_row,
)
from cribscore.discard.by_ranks import keep_of, show_means
from cribscore.discard.crib import CribOutlook, crib_rank_points, expert_probabilities
from cribscore.discard.keeps import KeepAnalysis, analyze_keep, hand_points
from cribscore.discard.opponent import DEALT, KEEP_PLACES, THROW_PLACES, THROWN, average_crib
from cribscore.discard.option import DiscardOption
