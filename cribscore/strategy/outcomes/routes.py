"""How a contest is won within one deal: by pegging, with a hand, or with the crib."""

from typing import NamedTuple

import numpy as np

from cribscore.data import Array
from cribscore.strategy.outcomes.before_deals import Contest
from cribscore.strategy.outcomes.results import THE_GAME, contest_chances
from cribscore.strategy.tables import DEALER, PONE, Needs, Race

ROUTES = ("pegging", "hand", "crib")
# With both players further off than this, a deal too seldom settles anything.
WITHIN_REACH = 40


class Routes(NamedTuple):
    """What one move makes of a contest. Pairs are my side's, then those of all the others."""

    level: int  # 0 for the game, 1 or 2 where I may skunk them, -1 or -2 where they may skunk me.
    needs: tuple[int, ...]  # By side, from mine.
    turn: int  # How many sides count before mine.
    chance: float  # That I get there first, now or later.
    this_deal: tuple[tuple[float, ...], ...]  # The chance of getting there by each of `ROUTES`.
    before_my_hand: float  # The chance that a hand counted before mine gets there.

    def in_order(self) -> list[tuple[int, int]]:
        """Each side and route, in the order of counting."""
        first, last = (1, 0) if self.turn else (0, 1)
        return [(last, 0), (first, 0), (first, 1), (last, 1), (last, 2), (first, 2)]

    def chance_of_counting(self, part: str) -> float:
        """That the contest is open after the pegging, or when my hand or the crib is shown."""
        pegging, hands, _ = map(sum, zip(*self.this_deal, strict=True))
        return float(1 - pegging - {"pegging": 0, "hand": self.before_my_hand, "crib": hands}[part])


def routes_of(contest: Contest, own_crib: bool, results: Array, by_seat: Array) -> list[Routes]:
    """From `results[move, result]`, with the dealer's wins first, and `[move, seat, route]`."""
    dealers = contest_chances(results)[:, contest.place]
    level, needs = THE_GAME - contest.place, contest.needs
    if own_crib:
        needs, by_seat = (needs[DEALER], needs[PONE]), by_seat[:, ::-1]
    else:
        level, dealers = -level, 1 - dealers
    return [
        Routes(
            level,
            needs,
            int(own_crib),
            chance,
            tuple(map(tuple, this_deal)),
            this_deal[1][1] * own_crib,
        )
        for chance, this_deal in zip(dealers.tolist(), by_seat.tolist(), strict=True)
    ]


def by_play_and_show(needs: Needs, play: Race, hands: Array, with_crib: Array) -> Array:
    """`[case, seat, route]`. The shows are by `[case, pone's points, dealer's points]`."""
    found = np.zeros((len(hands), 2, len(ROUTES)))
    if needs[DEALER] <= 0:  # His heels.
        found[:, DEALER, 0] = 1
        return found
    for seat, need in enumerate(needs):
        found[:, seat, 0] = play.reaching[:, seat, need : need + 1, : needs[1 - seat]].sum((1, 2))
    pegged = play.totals[:, : needs[PONE], : needs[DEALER]]

    def both_short(show: Array) -> Array:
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
