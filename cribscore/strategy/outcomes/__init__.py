"""How a game can end, what hands are likely to score, and the chances from any score."""

from cribscore.strategy.outcomes.chances import (
    ADVICE,
    Contest,
    chances_before_deal,
    main_contest,
    read_points_to_go,
    result_table,
    supports,
    win_probability,
)
from cribscore.strategy.outcomes.results import (
    GAINS,
    LEAST_CHANCE,
    RESULTS,
    PointsToGo,
    contest_chances,
    contest_stakes,
    contests,
    first_wins,
    from_standpoint,
    results_of,
    shifted,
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
