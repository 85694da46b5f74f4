"""How a game can end, what hands are likely to score, and the chances from any score."""

from cribscore.strategy.outcomes.arrivals import NEAR_THE_END, first_home, results_for
from cribscore.strategy.outcomes.before_deals import (
    Chances,
    Contest,
    chances,
    chances_at,
    main_contest,
    result_table,
    win_probability,
)
from cribscore.strategy.outcomes.results import (
    GAINS,
    LEAST_CHANCE,
    LEVELS,
    RESULTS,
    PointsToGo,
    contest_chances,
    contest_stakes,
    contests,
    first_wins,
    from_standpoint,
    results_of,
    shifted,
    skunk_levels,
    skunks_possible,
)
from cribscore.strategy.outcomes.routes import (
    ROUTES,
    WITHIN_REACH,
    Routes,
    by_play_and_show,
    routes_of,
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
from cribscore.strategy.outcomes.standpoint import (
    Standpoint,
    read_scores,
    read_standpoint,
    standpoint_in,
)
