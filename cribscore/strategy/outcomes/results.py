"""How a game can end, and the order of counting that decides it.

The *results* of a position are six probabilities: that the dealer wins plainly, by a skunk and by
a double skunk, and then the same three for the pone. `swapped` exchanges the two halves.

A result is fixed by the loser's score at the moment that the winner gets there. The order is: his
heels, the play card by card, the pone's hand, and then the dealer's hand and crib. So a dealer who
is counted out has only their pegging, and a pone who is pegged out has no hand.

Five *contests* part the six results. The middle one is the game itself. In each of the others, one
player has only to reach a skunk line before the other goes out, which is a game from another score.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple, TypeVar, get_args

import numpy as np
from numpy import fft

from cribscore.data import Array, Floats, Ints
from cribscore.game import Rules
from cribscore.strategy.tables import DEALER, PONE, Needs, Race

# The most that the pone and the dealer are taken to gain in one deal, plus one.
GAINS = (50, 80)
LEVELS = 3
RESULTS = 2 * LEVELS
# The results from the dealer's best to the dealer's worst, and the middle contest's place in them.
_IN_ORDER, THE_GAME = [2, 1, 0, 3, 4, 5], 2
# An estimate stays this far from 0 and 1, which are kept for what no legal play can change.
LEAST_CHANCE = 1e-9
T = TypeVar("T", int, Array)


class Goal(NamedTuple):
    """The scores that win, and that escape a skunk and a double skunk."""

    target: int
    lines: tuple[int, int]


def goal_of(rules: Rules) -> Goal:
    return Goal(rules.target, rules.skunk_lines)


class PointsToGo(NamedTuple):
    """How many points each player is short of the target."""

    mine: int
    theirs: int
    goal: Goal

    def by_seat(self, own_crib: bool) -> tuple[int, int]:
        """The pone's, then the dealer's."""
        return (self.theirs, self.mine) if own_crib else (self.mine, self.theirs)


def skunk_levels(best_loser: Ints, goal: Goal) -> Ints:
    """`skunk_level`, for many games at once."""
    return np.asarray((best_loser[:, None] < goal.lines).sum(axis=1))


def skunks_possible(needs: Sequence[int], goal: Goal) -> tuple[bool, bool]:
    """Whether the first side may yet win by a skunk, and lose by one. Every loser must be short."""
    is_short = [goal.target - need < goal.lines[0] for need in needs]
    return all(is_short[1:]), is_short[0] and sum(is_short) >= len(needs) - 1


def contests(pone: T, dealer: T, goal: Goal) -> list[tuple[T, T]]:
    """What each seat needs in each contest. One that is settled has a need of 0 or less."""
    skunk, double = (goal.target - line for line in goal.lines)
    return [
        (pone - double, dealer),
        (pone - skunk, dealer),
        (pone, dealer),
        (pone, dealer - skunk),
        (pone, dealer - double),
    ]


def contest_chances(results: Floats) -> Floats:
    """`[..., contest]`: the chance that the dealer gets there first."""
    return np.asarray(results[..., _IN_ORDER].cumsum(axis=-1)[..., :-1].clip(0, 1))


def contest_stakes(worth: Floats) -> Floats:
    """`[contest]`: what hangs on each, given the worth of each result."""
    return np.abs(np.diff(worth[_IN_ORDER]))


def results_of(chances: Floats) -> Floats:
    """The reverse of `contest_chances`. No skunk is left likelier than the win that it needs."""
    dealers = np.minimum.accumulate(chances[..., THE_GAME::-1], axis=-1)
    pones = np.maximum.accumulate(chances[..., THE_GAME:], axis=-1)
    ordered = np.concatenate([dealers[..., :0:-1], pones], axis=-1)
    return np.diff(ordered, prepend=0, append=1)[..., _IN_ORDER]


def shifted(chances: Floats, log_odds: Floats) -> Floats:
    raised = chances * np.exp(log_odds)
    return np.asarray(raised / (raised + (1 - chances)))


class Counting(NamedTuple):
    """The results that follow from each way that a deal can go, from a given score."""

    to_go: tuple[int, int]
    pone_out: Floats  # [dealer's gain by then, result]
    dealer_out: Floats  # [pone's gain by then, result]
    # [pone's gain, dealer's gain, result], once all is counted. The pone shows first, so this is
    # zero where the pone gets there: `pone_out` covers those deals.
    counted: Floats

    def out_during(self, race: Race) -> Floats:
        """The part of the results that is decided before the race is over."""
        results = np.zeros((*race.totals.shape[:-2], RESULTS))
        for seat, endings in ((PONE, self.pone_out), (DEALER, self.dealer_out)):
            if self.to_go[seat] < race.reaching.shape[-2]:
                others = race.reaching[..., seat, self.to_go[seat], : len(endings)]
                results += others @ endings[: others.shape[-1]]
        return results

    def after_play_and_show(self, play: Race, show: Floats) -> Floats:
        """`[case, result]`, where the show is independent of the play.

        `show[case, pone's hand, dealer's hand and crib]` are probabilities.
        """
        # Most totals cannot happen with these keeps, and leaving them out saves time.
        pegged = _trimmed(play.totals[:, : self.to_go[PONE], : self.to_go[DEALER]])
        _, pone_pegs, dealer_pegs = pegged.shape
        is_enough = np.arange(show.shape[1])[:, None] + np.arange(pone_pegs) >= self.to_go[PONE]
        pone_out = np.einsum("cp,cpd->cd", show.sum(axis=2) @ is_enough, pegged)
        gains = _sums(pegged, show[:, : self.to_go[PONE]])
        counted = self.counted[: gains.shape[1], : gains.shape[2]].reshape(-1, RESULTS)
        results = self.out_during(play) + pone_out @ self.pone_out[:dealer_pegs]
        results += gains.reshape(len(gains), -1) @ counted
        return np.asarray(np.maximum(results, 0) / results.sum(axis=1, keepdims=True))


def swapped(results: Floats) -> Floats:
    return np.concatenate([results[..., LEVELS:], results[..., :LEVELS]], axis=-1)


def from_standpoint(results: Floats, own_crib: bool) -> Floats:
    """The same results with my wins first."""
    return results if own_crib else swapped(results)


def first_wins(results: Floats) -> Array:
    """The chance of the player whose wins come first."""
    chance: Array = results[..., :LEVELS].sum(axis=-1)
    return chance


def _trimmed(totals: Floats) -> Floats:
    happens = np.argwhere(totals.any(axis=0)).max(axis=0, initial=0)
    return totals[:, : happens[0] + 1, : happens[1] + 1]


def _sums(first: Floats, second: Floats) -> Floats:
    """`[case, x, y]`: the distribution of the sum of two independent pairs of scores."""
    # A convolution, by Fourier transform. Sizes that are multiples of 8 are the quick ones.
    size = [-(-(first.shape[axis] + second.shape[axis] - 1) // 8) * 8 for axis in (1, 2)]
    spectrum = fft.rfft2(first, size) * fft.rfft2(second, size)
    return fft.irfft2(spectrum, size)[:, : GAINS[PONE], : GAINS[DEALER]]


class Contest(NamedTuple):
    place: int  # Among `contests`.
    needs: Needs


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
    """In the order of counting. In the pegging, a side that counts later is taken to be first."""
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
    needs: tuple[int, ...]  # By side, from mine.
    place: int  # Mine, from 0 for the player who leads.
    chance: float  # That I get there first, now or later.
    this_deal: dict[Moment, float]  # The chance that it is settled at each, in their order.

    @property
    def turn(self) -> int:
        """How many sides count before mine."""
        return self.place % len(self.needs)

    def chance_of_reaching(self, moment: Moment) -> float:
        earlier = takewhile(lambda other: other != moment, self.this_deal)
        return 1 - sum(self.this_deal[other] for other in earlier)

    def chance_if_reached(self, moment: Moment) -> float:
        return min(self.this_deal[moment] / max(self.chance_of_reaching(moment), LEAST_CHANCE), 1)

    def chance_of_counting(self, part: str) -> float:
        """That the contest is open after the pegging, or when my hand or the crib is shown."""
        _, _, *hands, crib = self.this_deal
        moment = {"pegging": hands[0], "hand": hands[self.place], "crib": crib}[part]
        return self.chance_of_reaching(moment)


def routes_of(contest: Contest, own_crib: bool, results: Floats, by_seat: Floats) -> list[Routes]:
    """From `results[move, result]`, with the dealer's wins first, and `[move, seat, route]`."""
    chances, place = contest_chances(results)[:, contest.place], int(own_crib)
    level, needs = THE_GAME - contest.place, (contest.needs[place], contest.needs[1 - place])
    if not own_crib:
        level, chances = -level, 1 - chances
    moments = moments_of(2, 2, place)
    seats = [place if moment.is_mine else 1 - place for moment in moments]
    by_moment = by_seat[:, seats, [ROUTES.index(moment.route) for moment in moments]]
    return [
        Routes(level, needs, place, chance, dict(zip(moments, this_deal, strict=True)))
        for chance, this_deal in zip(chances.tolist(), by_moment.tolist(), strict=True)
    ]


def by_play_and_show(needs: Needs, play: Race, hands: Floats, with_crib: Floats) -> Floats:
    """`[case, seat, route]`. The shows are by `[case, pone's points, dealer's points]`."""
    found = np.zeros((len(hands), 2, len(ROUTES)))
    if needs[DEALER] <= 0:  # His heels.
        found[:, DEALER, 0] = 1
        return found
    for seat, need in enumerate(needs):
        found[:, seat, 0] = play.reaching[:, seat, need : need + 1, : needs[1 - seat]].sum((1, 2))
    pegged = play.totals[:, : needs[PONE], : needs[DEALER]]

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
