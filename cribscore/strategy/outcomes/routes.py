"""Which contest a deal is played for, and how each move may settle it. Reasons come from this."""

from collections.abc import Callable
from itertools import takewhile
from typing import Literal, NamedTuple, get_args

import numpy as np

from cribscore.data import Floats
from cribscore.strategy.outcomes.position import Position
from cribscore.strategy.outcomes.results import LEAST_CHANCE, THE_GAME, contest_chances, contests
from cribscore.strategy.outcomes.table import result_table
from cribscore.strategy.tables import DEALER, PONE, Needs, Race

Route = Literal["pegging", "hand", "crib"]
ROUTES: tuple[Route, ...] = get_args(Route)
# With both players further off than this, a deal too seldom settles anything.
WITHIN_REACH = 40


class Moment(NamedTuple):
    """A point in a deal at which a side may get home."""

    is_mine: bool  # Whether it is my side that may.
    route: Route
    place: int | None = None  # Whose hand it is, from 0 for the player who leads.


def moments_of(players: int, sides: int, my_place: int) -> list[Moment]:
    """A deal's moments in counting order. In the pegging, the leader's side is taken as last."""
    is_mine = [place % sides == my_place % sides for place in range(players)]
    return [
        Moment(not is_mine[0], "pegging"),
        Moment(is_mine[0], "pegging"),
        *(Moment(mine, "hand", place) for place, mine in enumerate(is_mine)),
        Moment(is_mine[-1], "crib"),
    ]


class Routes(NamedTuple):
    """What one move makes of a contest."""

    level: int  # 0 for the game, 1 or 2 where I may skunk them, -1 or -2 where they may skunk me.
    my_need: int
    their_needs: tuple[int, ...]  # By side, going left.
    place: int  # Mine, from 0 for the player who leads.
    chance: float  # That I get there first, now or later.
    this_deal: dict[Moment, float]  # The chance that it is settled at each, in their order.

    @property
    def turn(self) -> int:
        """How many sides count before mine."""
        return self.place % (len(self.their_needs) + 1)

    def chance_of_reaching(self, moment: Moment) -> float:
        earlier = takewhile(lambda other: other != moment, self.this_deal)
        return 1 - sum(self.this_deal[other] for other in earlier)

    def chance_if_reached(self, moment: Moment) -> float:
        return min(self.this_deal[moment] / max(self.chance_of_reaching(moment), LEAST_CHANCE), 1)

    def chance_of_counting(self, part: str) -> float:
        """The chance that the contest is open after the pegging, or at my hand or the crib."""
        _, _, *hands, crib = self.this_deal
        moment = {"pegging": hands[0], "hand": hands[self.place], "crib": crib}[part]
        return self.chance_of_reaching(moment)


class Contest(NamedTuple):
    number: int  # Among `contests`.
    needs: Needs


def main_contest(at: Position) -> Contest:
    """The one that a deal is played for: where the most is both at stake and in doubt."""
    chances = contest_chances(result_table(at.goal)[at.needs])
    number = int((at.stakes() * chances * (1 - chances)).argmax())
    needs = contests(at.needs, at.goal)[number]
    return Contest(number, needs) if min(needs) > 0 else Contest(THE_GAME, at.needs)


def searched_routes(
    at: Position, results: Floats, by_route: Callable[[Contest], Floats]
) -> list[Routes | None]:
    """Each move's routes in a game of two, or None if this deal will hardly settle the contest.

    Args:
        at: The position.
        results: `[move, result]`, with the dealer's wins first.
        by_route: Gives `[move, seat, route]`: the chance of getting there first in this deal.
    """
    contest, me = main_contest(at), DEALER if at.own_crib else PONE
    if min(contest.needs) > WITHIN_REACH:
        return [None] * len(results)
    level, chances = THE_GAME - contest.number, contest_chances(results)[:, contest.number]
    if me == PONE:
        level, chances = -level, 1 - chances
    moments = moments_of(players=2, sides=2, my_place=me)
    seats = [me if moment.is_mine else 1 - me for moment in moments]
    by_moment = by_route(contest)[:, seats, [ROUTES.index(moment.route) for moment in moments]]
    my_need, their_needs = contest.needs[me], (contest.needs[1 - me],)
    return [
        Routes(level, my_need, their_needs, me, chance, dict(zip(moments, this_deal, strict=True)))
        for chance, this_deal in zip(chances.tolist(), by_moment.tolist(), strict=True)
    ]


def by_play_and_show(needs: Needs, play: Race, hands: Floats, with_crib: Floats) -> Floats:
    """`[case, seat, route]`: the chance of getting there first, if the show is apart from the play.

    `hands` and `with_crib` are chances by `[case, pone's points, dealer's points]`.
    """
    found = np.zeros((len(hands), 2, len(ROUTES)))
    if needs.dealer <= 0:  # His heels.
        found[:, DEALER, 0] = 1
        return found
    for seat, need in enumerate(needs):
        found[:, seat, 0] = play.reaching[:, seat, need : need + 1, : needs[1 - seat]].sum((1, 2))
    pegged = play.totals[:, : needs.pone, : needs.dealer]

    def both_short(show: Floats) -> Floats:
        most = [
            np.minimum(need - 1 - np.arange(pegs), shown - 1)
            for need, pegs, shown in zip(needs, pegged.shape[1:], show.shape[1:], strict=True)
        ]
        at_most = show.cumsum(axis=1)[:, most[PONE]].cumsum(axis=2)[:, :, most[DEALER]]
        return np.asarray((pegged * at_most).sum(axis=(1, 2)))

    shows = hands.sum(axis=2, keepdims=True), hands, with_crib
    still_open = np.array([pegged.sum(axis=(1, 2)), *map(both_short, shows)])
    found[:, PONE, 1], found[:, DEALER, 1], found[:, DEALER, 2] = -np.diff(still_open, axis=0)
    return found.clip(0, 1)
