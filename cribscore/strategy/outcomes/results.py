"""How a game can end, and the order of counting that decides it.

The *results* of a position are six probabilities: that the dealer wins plainly, by a skunk and by
a double skunk, and then the same three for the pone. `swapped` exchanges the two halves.

A result is fixed by the loser's score at the moment that the winner gets there. The order is: his
heels, the play card by card, the pone's hand, and then the dealer's hand and crib. So a dealer who
is counted out has only their pegging, and a pone who is pegged out has no hand.

Five *contests* part the six results. The middle one is the game itself. In each of the others, one
player has only to reach a skunk line before the other goes out, which is a game from another score.
"""

from typing import NamedTuple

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


class Goal(NamedTuple):
    """The scores that win, and that escape a skunk and a double skunk."""

    target: int
    lines: tuple[int, int]


def goal_of(rules: Rules) -> Goal:
    return Goal(rules.target, rules.skunk_lines)


def skunk_levels(best_loser: Ints, goal: Goal) -> Ints:
    """`[game]`: 0 for a plain win, 1 for a skunk and 2 for a double skunk."""
    return np.asarray((best_loser[:, None] < goal.lines).sum(axis=1))


def contest_margins(goal: Goal) -> list[Needs]:
    """`[contest]`: how many points fewer each seat needs in it than in the game."""
    skunk, double = (goal.target - line for line in goal.lines)
    return [Needs(double, 0), Needs(skunk, 0), Needs(0, 0), Needs(0, skunk), Needs(0, double)]


def contests(needs: Needs, goal: Goal) -> list[Needs]:
    """What each seat needs in each contest. One that is settled has a need of 0 or less."""
    return [needs.less(*margins) for margins in contest_margins(goal)]


def contest_chances(results: Floats) -> Floats:
    """`[..., contest]`: the chance that the dealer gets there first."""
    return np.asarray(results[..., _IN_ORDER].cumsum(axis=-1)[..., :-1].clip(0, 1))


def contest_stakes(worth: Floats) -> Floats:
    """`[contest]`: what hangs on each, given the worth of each result."""
    return np.abs(np.diff(worth[_IN_ORDER]))


def results_of(chances: Floats) -> Floats:
    """The results, from each contest's chance. No skunk is left likelier than its win."""
    dealers = np.minimum.accumulate(chances[..., THE_GAME::-1], axis=-1)
    pones = np.maximum.accumulate(chances[..., THE_GAME:], axis=-1)
    ordered = np.concatenate([dealers[..., :0:-1], pones], axis=-1)
    return np.diff(ordered, prepend=0, append=1)[..., _IN_ORDER]


def log_odds(chances: Array | float, surest: float) -> Floats:
    """A chance nearer to 0 or 1 than `surest` is taken as that, since its odds are too rough."""
    chances = np.clip(chances, surest, 1 - surest)
    return np.asarray(np.log(chances / (1 - chances)))


def shifted(chances: Floats, by: Floats) -> Floats:
    """The chances, after adding to their log-odds."""
    raised = chances * np.exp(by)
    return np.asarray(raised / (raised + (1 - chances)))


class Counting(NamedTuple):
    """The results that follow from each way that a deal can go, from a given score."""

    needs: Needs
    pone_out: Floats  # [dealer's gain by then, result]
    dealer_out: Floats  # [pone's gain by then, result]
    # [pone's gain, dealer's gain, result], once all is counted. The pone shows first, so this is
    # zero where the pone gets there: `pone_out` covers those deals.
    counted: Floats

    def out_during(self, race: Race) -> Floats:
        """The part of the results that is decided before the race is over."""
        results = np.zeros((*race.totals.shape[:-2], RESULTS))
        for seat, endings in ((PONE, self.pone_out), (DEALER, self.dealer_out)):
            if self.needs[seat] < race.reaching.shape[-2]:
                others = race.reaching[..., seat, self.needs[seat], : len(endings)]
                results += others @ endings[: others.shape[-1]]
        return results

    def after_play_and_show(self, play: Race, show: Floats) -> Floats:
        """`[case, result]`, where the show is independent of the play.

        `show[case, pone's hand, dealer's hand and crib]` are probabilities.
        """
        # Most totals cannot happen with these keeps, and leaving them out saves time.
        pegged = _trimmed(play.totals[:, : self.needs.pone, : self.needs.dealer])
        _, pone_pegs, dealer_pegs = pegged.shape
        is_enough = np.arange(show.shape[1])[:, None] + np.arange(pone_pegs) >= self.needs.pone
        pone_out = np.einsum("cp,cpd->cd", show.sum(axis=2) @ is_enough, pegged)
        gains = _sums(pegged, show[:, : self.needs.pone])
        counted = self.counted[: gains.shape[1], : gains.shape[2]].reshape(-1, RESULTS)
        results = self.out_during(play) + pone_out @ self.pone_out[:dealer_pegs]
        results += gains.reshape(len(gains), -1) @ counted
        return np.asarray(np.maximum(results, 0) / results.sum(axis=1, keepdims=True))


def swapped(results: Floats) -> Floats:
    return np.concatenate([results[..., LEVELS:], results[..., :LEVELS]], axis=-1)


def from_standpoint(results: Floats, own_crib: bool) -> Floats:
    """Results that have the dealer's wins first, put with my wins first."""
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
