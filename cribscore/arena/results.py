"""What a duel counts, and the statistics that it reports."""

from collections import Counter
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from cribscore.data import Floats, Ints
from cribscore.game import Game, points_by_part
from cribscore.json_data import fields_data


class GameResult(NamedTuple):
    """One game of a duel.

    Attributes:
        seed: The seed that gives `play_game` the same deals. It is text, as the number is huge.
        seat: Where player a sat.
        won: Whether player a won.
        scores: The final scores, by side.

    See Also:
        `DuelResult` lists them, as `by_game`.

    Examples:
        >>> [game.seat for game in arena.duel(bots.GreedyBot(), bots.GreedyBot(), games=4).by_game]
        [0, 1, 0, 1]
    """

    seed: str
    seat: int
    won: bool
    scores: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PerDeal:
    """One player's mean points in the deals that were played out to the crib.

    Attributes:
        dealer_pegging: The points in the play as dealer, with his heels.
        dealer_hand: The points for the hand, as dealer.
        dealer_crib: The points for the crib, as dealer.
        pone_pegging: The points in the play as non-dealer.
        pone_hand: The points for the hand, as non-dealer.

    See Also:
        `DuelResult` has one for each player, as `per_deal`.

    Examples:
        >>> greedy, random = arena.duel(bots.GreedyBot(), bots.RandomBot(), games=10).per_deal
        >>> greedy.pone_hand > random.pone_hand
        True
    """

    dealer_pegging: float
    dealer_hand: float
    dealer_crib: float
    pone_pegging: float
    pone_hand: float


@dataclass(frozen=True, slots=True)
class DuelResult:
    """How player a did against player b.

    Attributes:
        games: How many games were played.
        wins: How many games player a won.
        win_rate: `wins / games`.
        interval: A 95% interval for a's true rate, which takes the games on one sequence of deals
            as one trial.
        skunks: The wins, of a and of b, that left the loser short of the skunk line.
        per_deal: The mean points of a and of b.
        by_game: Each game, in order.
        lead: The points that a gained on b in a deal, on average. It tells two bots apart in far
            fewer games than their wins do.
        lead_interval: A 95% interval for the lead, or None with under three sequences of deals.

    See Also:
        `duel` makes one. `PerDeal` and `GameResult` are its parts.

    Examples:
        >>> result = arena.duel(bots.GreedyBot(), bots.GreedyBot(), games=10)
        >>> result.games, result.wins, result.win_rate
        (10, 5, 0.5)
    """

    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    skunks: tuple[int, int]
    per_deal: tuple[PerDeal, PerDeal]
    by_game: tuple[GameResult, ...] = field(default=(), repr=False)
    lead: float = 0.0
    lead_interval: tuple[float, float] | None = None

    def to_dict(self) -> dict[str, Any]:
        """Every field as JSON data.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> arena.duel(bots.GreedyBot(), bots.GreedyBot(), games=2).to_dict()["lead"]
            0.0
        """
        games = [{**game._asdict(), "scores": list(game.scores)} for game in self.by_game]
        return fields_data(replace(self, by_game=())) | {"by_game": games}

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.wins:,} of {self.games:,} games won: "
            f"{self.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
        )


class Tally:
    """It holds whole numbers only, so that parts add up to the same total in any order.

    In its counts, player a is 0 and b is 1.
    """

    def __init__(self, sides: int) -> None:
        self._sides = sides
        self._counts: Counter[tuple[str, int]] = Counter()
        self._rounds: dict[int, list[GameResult]] = {}
        # By round: its whole deals, and a's lead in them, times the number of other sides.
        self._leads: dict[int, list[int]] = {}

    def count(self, number: int, seed: str, game: Game, side_of_a: int) -> None:
        """Add a finished game of one round."""
        rules, counts = game.rules, self._counts
        lead = self._leads.setdefault(number, [0, 0])
        for deal in game.deals:
            points, crib_side = points_by_part(deal.events), rules.side_of(deal.dealer)
            if ("crib", deal.dealer) not in points:
                continue
            roles = ["dealer" if side == crib_side else "pone" for side in range(rules.sides)]
            counts.update((role, side != side_of_a) for side, role in enumerate(roles))
            lead[0] += 1
            for (part, seat), pegged in points.items():
                side = rules.side_of(seat)
                lead[1] += pegged * (rules.sides - 1 if side == side_of_a else -1)
                counts[f"{roles[side]}_{part.replace('heels', 'pegging')}", side != side_of_a] += (
                    pegged
                )
        a_won = game.winner == side_of_a
        counts["skunks", not a_won] += bool(game.skunk_level)
        games = self._rounds.setdefault(number, [])
        games.append(GameResult(seed, side_of_a, a_won, game.scores))
        if len(games) == self._sides:
            counts["rounds by a's wins", sum(game.won for game in games)] += 1

    def add(self, other: "Tally") -> None:
        self._counts.update(other._counts)
        self._rounds.update(other._rounds)
        self._leads.update(other._leads)

    @property
    def rounds(self) -> int:
        return len(self._rounds)

    def result(self) -> DuelResult:
        rounds = [self._counts["rounds by a's wins", wins] for wins in range(self._sides + 1)]
        games, wins = self._sides * sum(rounds), sum(n * times for n, times in enumerate(rounds))
        low, high = _interval(rounds)
        deals, leads = np.array([self._leads[number] for number in sorted(self._leads)]).T
        lead, margin = _ratio(leads / (self._sides - 1), deals)
        return DuelResult(
            lead=lead,
            lead_interval=None if margin is None else (lead - margin, lead + margin),
            games=games,
            wins=wins,
            win_rate=wins / games,
            interval=(min(low, wins / games), max(high, wins / games)),
            skunks=(self._counts["skunks", 0], self._counts["skunks", 1]),
            per_deal=(self._per_deal(0), self._per_deal(1)),
            by_game=tuple(chain.from_iterable(map(self._rounds.__getitem__, sorted(self._rounds)))),
        )

    def _per_deal(self, player: int) -> PerDeal:
        def mean(part: str) -> float:
            role = part.partition("_")[0]
            return self._counts[part, player] / max(self._counts[role, player], 1)

        return PerDeal(*(mean(part.name) for part in fields(PerDeal)))


def _ratio(points: Floats, deals: Ints) -> tuple[float, float | None]:
    """The points a deal, and its 95% margin, taking each round as one trial."""
    ratio, freedom = float(points.sum() / max(deals.sum(), 1)), len(deals) - 1
    if freedom < 2 or not deals.any():
        return ratio, None
    error = (points - ratio * deals).std(ddof=1) / sqrt(len(deals)) / deals.mean()
    # Student's t, by its series in the normal quantile.
    z = NormalDist().inv_cdf(0.975)
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    t += (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * freedom**3)
    return ratio, float(t * error)


def _interval(rounds: list[int]) -> tuple[float, float]:
    """From how many rounds had each number of wins. For pairs, it is Bonett and Price's.

    It adds one round all won and one all lost, which keeps it honest when there are few rounds, or
    when nearly all of them split.
    """
    times, shares = [rounds[0] + 1, *rounds[1:-1], rounds[-1] + 1], np.linspace(0, 1, len(rounds))
    mean = float(np.average(shares, weights=times))
    variance = np.average((shares - mean) ** 2, weights=times)
    margin = NormalDist().inv_cdf(0.975) * sqrt(variance / sum(times))
    return max(mean - margin, 0.0), min(mean + margin, 1.0)
