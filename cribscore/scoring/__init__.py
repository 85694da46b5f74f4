"""The show, the play, and the tables derived from them."""

from cribscore.scoring.pegging import (
    Pegging,
    PlayEvent,
    explain_pegging,
    list_hands,
    pegged_by_seat,
    score_pegging,
    seats_after,
)
from cribscore.scoring.piles import NO_CARD, Turn, lay_ranks, next_turn, pile_tables, tail_of
from cribscore.scoring.play import (
    HIGHEST_COUNT,
    SCORING_COUNTS,
    explain_count,
    explain_play,
    score_play,
)
from cribscore.scoring.play_events import CountEnded, Played, SaidGo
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
from cribscore.scoring.show import (
    HAND_SIZE,
    HEELS_POINTS,
    NOBS_POINTS,
    count_hand,
    explain_hand,
    fifteens,
    find_flush,
    find_nobs,
    flushes,
    heels,
    nobs,
    pairs,
    possible_suit_points,
    royal_pairs,
    runs,
    show_size,
    suit_points,
    take_show,
)
from cribscore.scoring.table import (
    CARDS,
    HIGHEST_HAND,
    IN_HAND,
    cell_offsets,
    deferred_score,
    flush_points,
    hand_ids,
    heels_points,
    keep_table,
    nobs_points,
    rows_of,
    score_hand,
    tables,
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
    variant_for,
)
from cribscore.scoring.without_hands import score_order
