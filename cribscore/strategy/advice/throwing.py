"""Values each discard by all that follows from it: both hands, the crib and the pegging."""

from collections.abc import Sequence

from cribscore.cards import Card
from cribscore.discard import (
    CribOutlook,
    Seating,
    hand_points,
    splits,
)
from cribscore.scoring import (
    index_of,
)
from cribscore.strategy.advice.choice import Choice, Estimate, ranked
from cribscore.strategy.advice.objective import Objective
from cribscore.strategy.advice.prospects import Prospects
from cribscore.strategy.outcomes import (
    WITHIN_REACH,
    Routes,
    from_standpoint,
    main_contest,
    routes_of,
)


def search_discards(
    hand: tuple[Card, ...], objective: Objective, seating: Seating
) -> tuple[Choice, ...]:
    """Best first, for a sorted hand."""
    own_crib, habits = seating.own_crib, seating.habits
    outlook = seating.outlook(hand)
    parts = parts_of_throws(hand, seating, outlook)
    prospects = Prospects(hand, own_crib, objective.to_go, outlook, habits)
    results, contest = (
        prospects.results(),
        main_contest(objective.to_go, own_crib, objective.stakes()),
    )
    routes: Sequence[Routes | None] = [None] * len(parts)
    if min(contest.needs) <= WITHIN_REACH:
        routes = routes_of(contest, own_crib, results, prospects.by_route(contest))
    mine_first = from_standpoint(results, own_crib)
    estimates = (
        Estimate(throw, parts[throw], mine_first[row], routes[row], keep=keep)
        for row, (keep, throw) in enumerate(zip(*splits(hand), strict=True))
    )
    return ranked(estimates, objective)


def parts_of_throws(
    hand: tuple[Card, ...], seating: Seating, outlook: CribOutlook
) -> dict[tuple[Card, ...], dict[str, float]]:
    """The mean points that each throw leads to, as in `Choice.parts`."""
    keeps, throws = splits(hand, seating.rules.cards_discarded)
    hands = hand_points(keeps, outlook.starters()).mean(axis=1).tolist()
    cribs = (outlook.means(throws) * seating.crib_share).tolist()
    peggings = seating.keep_pegging[[index_of(keep) for keep in keeps]].tolist()
    return {
        throw: {"hand": kept, "crib": crib, "pegging": pegging}
        for throw, kept, crib, pegging in zip(throws, hands, cribs, peggings, strict=True)
    }
