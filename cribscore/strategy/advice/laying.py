"""Values each card that may be laid. One piece of advice goes through these steps:

1. `beliefs` weighs every keep that the opponent may hold.
2. `search` plays out the rest of the pegging against each, by the `Tactics`.
3. `endings` counts the hands and the crib, and looks up the results from the scores then.
4. `choice.ranked` orders the cards by the `Objective`.
"""

import numpy as np

from cribscore.data import Array
from cribscore.scoring import RANKS, lay_ranks
from cribscore.strategy.advice.choice import Choice, Estimate, Reply, ranked
from cribscore.strategy.advice.objective import POINT_WEIGHT, Objective
from cribscore.strategy.outcomes import LEAST_CHANCE, RESULTS, first_wins
from cribscore.strategy.search import (
    Playouts,
    Position,
    Showdown,
    Tactics,
    cards_left,
    ends_of_play,
    present_playouts,
    proved_results,
    systematic_sample,
    tactics_in,
)
from cribscore.strategy.tables import MOST_PEGGED, AfterCard, card_in

# Before the lead the opponent may hold any of 1,820 keeps. Rarer ones than this are sampled.
_LEAST_SHARE = 1 / 700


def rank_plays(
    position: Position, objective: Objective, model: Tactics | None = None
) -> tuple[Choice, ...]:
    """Best first. The model is by default the one that fits the score."""
    to_go = objective.to_go
    model = model or tactics_in(position, to_go)
    start = present_playouts(position, model, to_go)
    endings = to_go and Showdown(position, to_go)

    def worth(ends: Playouts) -> Array:
        points: Array = POINT_WEIGHT * (ends.my_points - ends.their_points)
        return points + endings.worth(ends, objective.worth()) if endings else points

    # A first card is valued with both players following the model after it. Planning my later
    # cards from so far off would be slow, and would count on the model's every small flaw.
    has_played = any(laid.mine for laid in position.laid)
    is_sampled = not position.laid and model.finish is None
    ends = ends_of_play(
        systematic_sample(start, _LEAST_SHARE) if is_sampled else start,
        model,
        to_go if to_go and min(to_go.mine, to_go.theirs) <= MOST_PEGGED else None,
        worth if has_played else None,
    )

    ranks = sorted({card.rank - 1 for card in position.legal})
    first, after = card_in(ends.history, cards_left(start) - 1)
    group = np.searchsorted(ranks, first)
    total = np.bincount(group, ends.weight)
    points = np.bincount(group, ends.weight * (ends.my_points - ends.their_points)) / total
    results, proved = np.zeros((len(ranks), RESULTS)), np.zeros(RANKS)
    if to_go and endings:
        results = endings.results(ends, group, len(ranks)) / total[:, None]
        if (np.abs(first_wins(results) - 0.5) > 0.5 - LEAST_CHANCE).any():
            proved = proved_results(position, start, to_go)

    tail, count, now = lay_ranks(start.tail[0], start.pile_count[0], np.array(ranks))
    answers = np.zeros((len(ranks), RANKS))
    if cards_left(start) > 1:
        cells = group * RANKS + card_in(ends.history, cards_left(start) - 2)[0]
        is_answered = ends.weight * (after == AfterCard.OTHER_PLAYS)
        answers = (
            np.bincount(cells, is_answered, answers.size).reshape(answers.shape) / total[:, None]
        )
    estimates = []
    for card in position.legal:
        place = ranks.index(card.rank - 1)
        wins_at_once = to_go is not None and bool(now[place] >= to_go.mine)
        estimates.append(
            Estimate(
                (card,),
                {"now": float(now[place]), "later": float(points[place] - now[place])},
                results[place],
                () if wins_at_once else _replies(answers[place], tail[place], count[place]),
                is_certain=wins_at_once or bool(proved[card.rank - 1]),
                wins_at_once=wins_at_once,
            )
        )
    return ranked(estimates, objective)


def _replies(chances: Array, tail: Array, count: Array) -> tuple[Reply, ...]:
    (ranks,) = chances.nonzero()
    points = lay_ranks(tail, count, ranks)[2]
    return tuple(map(Reply, (ranks + 1).tolist(), chances[ranks].tolist(), points.tolist()))
