"""How a game can end, what hands are likely to score, and the chances from any score."""

from cribscore.strategy.outcomes.estimate import (
    Batches,
    Estimate,
    Objective,
    Reply,
    averaged,
    objective_for,
    replies_by,
)
from cribscore.strategy.outcomes.position import (
    Position,
    position_at,
    position_in_game,
    position_with,
    read_scores,
)
from cribscore.strategy.outcomes.results import (
    GAINS,
    LEAST_CHANCE,
    LEVELS,
    RESULTS,
    ROUTES,
    WITHIN_REACH,
    Contest,
    Goal,
    Moment,
    PointsToGo,
    Routes,
    by_play_and_show,
    contest_chances,
    contests,
    first_wins,
    from_standpoint,
    moments_of,
    results_of,
    routes_of,
    shifted,
    skunk_levels,
    skunks_possible,
)
from cribscore.strategy.outcomes.shows import (
    SCORES,
    by_starter,
    convolution_matrix,
    flush_probabilities,
    histograms,
    nobs_probabilities,
    unpaired,
    unseen_hand,
    with_bonus,
)
from cribscore.strategy.outcomes.table import main_contest, result_table
from cribscore.strategy.outcomes.winning_chances import (
    NEAR_THE_END,
    Chances,
    chances,
    chances_at,
    first_home,
    results_for,
    win_probability,
)
