"""Scoring. The rules are in `show`, `play` and `pegging`, and all else is derived from them."""

from cribscore.scoring.events import CountEnded, Played, PlayEvent, SaidGo, pegged_by_seat
from cribscore.scoring.hand_table import (
    CARDS,
    HIGHEST_HAND,
    IN_HAND,
    cell_offsets,
    flush_points,
    hand_ids,
    hand_tables,
    heels_points,
    keep_table,
    nobs_points,
    rows_of,
    show_points,
)
from cribscore.scoring.hands import (
    explain_hand,
    fifteens,
    flushes,
    nobs,
    pairs,
    possible_suit_points,
    royal_pairs,
    runs,
    score_hand,
    take_show,
)
from cribscore.scoring.pegging import Pegging, PlayCourse
from cribscore.scoring.pile_table import NO_CARD, Turn, lay_ranks, next_turn, pile_tables, tail_of
from cribscore.scoring.play import HIGHEST_COUNT, SCORING_COUNTS
from cribscore.scoring.plays import (
    explain_count,
    explain_pegging,
    explain_play,
    lay_written,
    list_hands,
    score_order,
    score_pegging,
    score_play,
)
from cribscore.scoring.ranks import (
    COPIES,
    RANKS,
    SUITS,
    index_of,
    joined_index,
    keep_rank_points,
    rank_counts,
    rank_points,
    rank_sets,
    set_index,
    subsets,
    unseen_counts,
    ways,
)
from cribscore.scoring.score import Combo, Kind, Score
from cribscore.scoring.seats import seats_after, without
from cribscore.scoring.show import (
    HAND_SIZE,
    HEELS_POINTS,
    NOBS_POINTS,
    by_rank,
    count_hand,
    find_flush,
    find_nobs,
    find_runs,
    find_sets,
    heels,
    suit_points,
)
from cribscore.scoring.variants import (
    CRIB_SIZE,
    FEWEST_PLAYERS,
    FIVE_CARD,
    MOST_PLAYERS,
    SIX_CARD,
    VARIANTS,
    Variant,
    VariantName,
    show_size,
    variant_for,
)
