"""Whether the gains that advice states are made at the table, on paired deals. All are seeded."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from benchmarks.timing import Figure, in_parallel, margin_of, mean_figure
from cribscore import DECK, Game, Rules, batch, play_game, strategy
from cribscore.bots import ExpertBot
from cribscore.strategy import Choice

# A smaller sacrifice of hand and crib is hardly a choice to peg.
_GIVEN_UP = 0.1


def _show_points(choice: Choice) -> float:
    return choice.parts["hand"] + choice.parts["crib"]


def _net_after(game: Game, seat: int, choice: Choice) -> float:
    """The pegging as it falls, and the show on average over the starters, which cuts the noise."""
    game = game.copy()
    game.discard(choice.cards, seat=seat)
    while len(game.deals) == 1:
        game.step(ExpertBot(len(game.events)))
    deal = game.deals[0]
    row = deal.to_dict()
    starters = [card for card in DECK if card not in deal.dealt[0] + deal.dealt[1]]
    hand = batch.score_hands(deal.keeps[seat], starters).mean()
    crib = batch.score_hands(deal.crib, starters, crib=True).mean()
    pegging = row[f"pegging_{seat}"] - row[f"pegging_{1 - seat}"]
    return pegging + hand + (crib if seat == deal.dealer else -crib)


def paired_deal(number: int) -> tuple[float, float]:
    """The gain stated for giving up show points to peg, and the gain made against ExpertBot.

    Even numbers are deals for the dealer, and odd ones for the pone.
    """
    for attempt in count():
        game, seat = Game(seed=f"pegging {number} {attempt}", dealer=0), number % 2
        choices = strategy.advise(game.view(seat))
        advised, plain = choices[0], max(choices, key=_show_points)
        if _show_points(plain) - _show_points(advised) > _GIVEN_UP:
            game.step(ExpertBot(len(game.events)), seat=1 - seat)
            made = _net_after(game, seat, advised) - _net_after(game, seat, plain)
            return advised.points - plain.points, made
    raise AssertionError


def pegging_gain(deals: int = 3_000) -> Iterator[Figure]:
    stated, made = np.array(in_parallel(paired_deal, range(deals))).T
    yield mean_figure("Giving up show points to peg: the gain stated", stated)
    yield mean_figure("  the gain made", made)
    yield mean_figure("  stated less made", stated - made, should_be=(-0.1, 0.1))


def paired_games(number: int) -> float:
    """What playing for match points gains over playing to win, near the skunk line."""
    rng, rules = np.random.default_rng(number), Rules(match_scoring="skunk")
    scores, gain = (int(rng.integers(72, 88)), int(rng.integers(100, 116))), 0
    for side in (0, 1):
        players = [ExpertBot(match_scoring="skunk" if seat == side else "plain") for seat in (0, 1)]
        game = play_game(players, rules, seed=f"skunk {number}", dealer=number % 2, scores=scores)
        gain += game.match_points * (1 if game.winner == side else -1)
    return gain / 2


def match_point_gain(pairs: int = 2_000) -> Iterator[Figure]:
    gains = in_parallel(paired_games, range(pairs))
    yield mean_figure("Playing for match points, gain a game", gains)._replace(
        at_least=round(margin_of(gains), 4)
    )
