"""Where a player stands, how a game can end, and the chances from any score."""

from cribscore.strategy.outcomes.estimate import Batches, Estimate, Reply, averaged, replies_by
from cribscore.strategy.outcomes.position import (
    Position,
    or_zero,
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
    Goal,
    contest_chances,
    contests,
    first_wins,
    from_standpoint,
    log_odds,
    results_of,
    shifted,
    skunk_levels,
)
from cribscore.strategy.outcomes.routes import (
    ROUTES,
    WITHIN_REACH,
    Contest,
    Moment,
    Routes,
    by_play_and_show,
    main_contest,
    moments_of,
    searched_routes,
)
from cribscore.strategy.outcomes.table import result_table
from cribscore.strategy.outcomes.winning_chances import (
    NEAR_THE_END,
    Chances,
    chances,
    chances_at,
    first_home,
    results_for,
    win_probability,
)
