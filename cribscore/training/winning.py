"""The chance that the dealer wins from any score, by dynamic programming.

Somebody scores in every deal, so a position depends only on those nearer the end. From 118 all,
say, a deal either ends the game or leads to a score such as 120-119, whose chance is known by then.
The deals counted were played for points, so near the end the solved finishes correct the result.
"""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from cribscore.data import Array, load, path_of
from cribscore.game.rules import STANDARD_TARGET
from cribscore.scoring.ranks import RANKS
from cribscore.scoring.show import HEELS_POINTS
from cribscore.strategy.outcomes.results import LEAST_CHANCE, log_odds, shifted
from cribscore.strategy.tables.finishes import SOLVED, Needs, finish_name, shares_at
from cribscore.strategy.tables.hands import DEALER
from cribscore.strategy.tables.races import Race, deal_race

# A solved chance nearer to 0 or 1 than this is too rough to correct by its odds.
SUREST = 0.002


def generate() -> dict[str, Array]:
    """A finish that is not solved is shifted as its solved neighbours were."""
    deal, solved, shifts = deal_race(load("deals")), solved_chances(SOLVED), {}

    def note_shift(needs: Needs, estimate: float) -> float:
        shifts[needs] = log_odds(solved.get(needs, estimate), SUREST) - log_odds(estimate, SUREST)
        return solved.get(needs, estimate)

    def correct(needs: Needs, estimate: float) -> float:
        shift = sum(share * shifts[near] for near, share in shares_at(needs).items())
        return solved.get(needs, float(shifted(np.array(min(estimate, 1)), np.array(shift))))

    dealer_wins(max(map(max, SOLVED)), deal, note_shift)
    return {"wins": dealer_wins(STANDARD_TARGET, deal, correct)}


def dealer_wins(most: int, deal: Race, correct: Callable[[Needs, float], float]) -> Array:
    """`[pone's need, dealer's need]`. `correct` has the last word on each estimate."""
    wins = np.zeros((most + 1, most + 1))
    wins[1:, 0] = 1
    for pone, dealer in sorted(product(range(1, most + 1), repeat=2), key=sum):
        both_short = deal.totals[:pone, :dealer]
        # The deal passes, so the seats change places.
        later = 1 - wins[dealer:0:-1, pone:0:-1].T[: len(both_short), : both_short.shape[1]]
        out_now = deal.reaching[DEALER, dealer : dealer + 1, :pone].sum()
        win = correct(Needs(pone, dealer), float(out_now + (both_short * later).sum()))
        # A point never hurts, though two estimates made in different ways might say so.
        win = min(max(win, wins[pone - 1, dealer]), wins[pone, dealer - 1])
        wins[pone, dealer] = min(max(win, 10 * LEAST_CHANCE), 1 - 10 * LEAST_CHANCE)
    return wins


def solved_chances(finishes: Sequence[Needs]) -> dict[Needs, float]:
    """The dealer's chance, his heels included, in each of these finishes that has a file."""
    values = {
        needs: float(load(finish_name(needs), "bounds")["bounds"].mean())
        for needs in finishes
        if path_of(finish_name(needs)).exists()
    }
    unsolved = dealer_wins(max(map(max, finishes)), deal_race(load("deals")), lambda _, win: win)
    chances = {}
    for needs, value in values.items():
        after = Needs(needs.pone, max(needs.dealer - HEELS_POINTS, 0))
        chances[needs] = value + (values.get(after, unsolved[after]) - value) / RANKS
    return chances
