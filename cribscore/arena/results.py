"""What a duel counts, and the statistics that it reports."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import TypeAlias

from cribscore.game import Game, points_by_part, skunk_level

# Whole numbers only, so that parts add up to the same total in any order.
Tally: TypeAlias = Counter[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class PerDeal:
    """One player's mean points in the deals that were played out to the crib.

    Attributes:
        dealer_pegging: In the play as dealer, with his heels.
        dealer_hand: For the hand, as dealer.
        dealer_crib: For the crib.
        pone_pegging: In the play as non-dealer.
        pone_hand: For the hand, as non-dealer.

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
        games: How many were played.
        wins: How many a won.
        win_rate: `wins / games`.
        interval: A 95% interval for a's true rate, which takes each pair of games as one trial.
        skunks: The wins, of a and of b, that left the loser under three quarters of the target.
        per_deal: The mean points of a and of b.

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

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.wins:,} of {self.games:,} games won: "
            f"{self.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})"
        )


def count_game(tally: Tally, game: Game, side_of_a: int) -> bool:
    """Add a finished game to the tally, and say whether a won. Player a is 0 and b is 1."""
    for deal in game.deals:
        points, crib_side = points_by_part(deal.events), game.rules.side_of(deal.dealer)
        if ("crib", deal.dealer) not in points:
            continue
        tally["dealt", crib_side ^ side_of_a] += 1
        for (part, seat), pegged in points.items():
            side = game.rules.side_of(seat)
            role = "dealer" if side == crib_side else "pone"
            tally[f"{role}_{part.replace('heels', 'pegging')}", side ^ side_of_a] += pegged
    a_won = game.winner == side_of_a
    tally["skunks", int(not a_won)] += skunk_level(game.rules, game.scores) > 0
    return a_won


def summarise(tally: Tally) -> DuelResult:
    lost, split, won = (tally["pairs by a's wins", wins] for wins in range(3))
    games, wins = 2 * (lost + split + won), split + 2 * won
    low, high = _interval(lost, split, won)
    return DuelResult(
        games=games,
        wins=wins,
        win_rate=wins / games,
        interval=(min(low, wins / games), max(high, wins / games)),
        skunks=(tally["skunks", 0], tally["skunks", 1]),
        per_deal=(per_deal(tally, 0), per_deal(tally, 1)),
    )


def _interval(lost: int, split: int, won: int) -> tuple[float, float]:
    """Bonett and Price's interval for paired trials.

    It adds one pair won and one lost, which keeps it honest when there are few pairs, or when
    nearly all of them split.
    """
    pairs = lost + split + won + 2
    won_share, lost_share = (won + 1) / pairs, (lost + 1) / pairs
    edge = won_share - lost_share
    margin = NormalDist().inv_cdf(0.975) * sqrt((won_share + lost_share - edge**2) / pairs)
    return max((1 + edge - margin) / 2, 0.0), min((1 + edge + margin) / 2, 1.0)


def per_deal(tally: Tally, player: int) -> PerDeal:
    as_dealer, as_pone = max(tally["dealt", player], 1), max(tally["dealt", 1 - player], 1)
    return PerDeal(
        *(tally[f"dealer_{part}", player] / as_dealer for part in ("pegging", "hand", "crib")),
        *(tally[f"pone_{part}", player] / as_pone for part in ("pegging", "hand")),
    )
