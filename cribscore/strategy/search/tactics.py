"""What the opponent is taken to keep and to lay, at the score of one deal."""

from typing import NamedTuple

import numpy as np

from cribscore.data import Array
from cribscore.discard import Habits
from cribscore.scoring import lay_ranks
from cribscore.strategy.outcomes import PointsToGo
from cribscore.strategy.search.playouts import Playouts, branches, cards_that_fit, short_of_target
from cribscore.strategy.tables import (
    DEALER,
    DECIDING_SIZES,
    MOST_PEGGED,
    PONE,
    SOLVED_SIZES,
    Finish,
    Needs,
    all_hands,
    finish_at,
    solved_policy,
)

# Four of a kind for 31: no card scores more.
BEST_CARD = 14


class Tactics(NamedTuple):
    """A player who follows the solved strategy, for a close `finish` if there is one.

    Attributes:
        keep_priors: `[seat, keep]`: how much likelier than chance each keep is.
        lays_anything: Instead, every card that fits is as likely as another.
        lines: How far short of the target my goal and theirs are, where one is a skunk line.
    """

    habits: Habits
    keep_priors: Array
    finish: Finish | None = None
    lays_anything: bool = False
    lines: tuple[int, int] = (0, 0)

    def card_probabilities(
        self, playouts: Playouts, is_free: Array, to_go: PointsToGo | None
    ) -> Array:
        """`[playout, slot]`, for the seat to move. Where that `is_free`, any card has 1."""
        hands, policy = all_hands(), solved_policy()
        sizes = hands.size.take(playouts.hand)
        # Once the game is over, the lowest card serves to get to the end of the play.
        chooses = (sizes > 1) & (playouts.pegged_out == 0)
        is_free = chooses & is_free
        if self.lays_anything:
            fits = np.where(
                chooses[:, None], cards_that_fit(playouts, slice(None)), policy.mixes[0]
            )
            return np.asarray(fits / np.where(is_free, 1, fits.sum(axis=1))[:, None])
        sizes = sizes * (chooses & ~is_free)

        mix, solved = np.zeros(len(sizes), np.intp), []
        for size in DECIDING_SIZES:
            (rows,) = (sizes == size).nonzero()
            if len(rows):
                decision = playouts.history.take(rows), hands.number.take(playouts.hand.take(rows))
                mix[rows] = policy.mix(size, *decision)
                if self.finish is not None and size in SOLVED_SIZES:
                    stored, mixes = self.finish.mixes(size, *decision)
                    solved.append((rows.take(stored), mixes))
        probabilities = policy.mixes.take(mix, axis=0)
        for rows, mixes in solved:
            probabilities[rows] = mixes
        for goal in self._goals(to_go) if to_go else ():
            rows, slots = winning_cards(playouts, sizes > 0, goal)
            probabilities[rows] = 0
            probabilities[rows, slots] = 1
        (rows,) = is_free.nonzero()
        if len(rows):
            probabilities[rows] = cards_that_fit(playouts, rows)
        return probabilities

    def _goals(self, to_go: PointsToGo) -> list[PointsToGo]:
        """Those within reach: any skunk line, and then the target, which overrides it."""
        line = PointsToGo(to_go.mine - self.lines[0], to_go.theirs - self.lines[1], to_go.target)
        return [g for g in dict.fromkeys((line, to_go)) if min(g.mine, g.theirs) <= MOST_PEGGED]


def winning_cards(playouts: Playouts, among: Array, to_go: PointsToGo) -> tuple[Array, Array]:
    """The playouts in which the seat to move can win at once, and a slot that does it."""
    short = short_of_target(playouts, to_go)
    rows = np.flatnonzero(among & (short > 0) & (short <= BEST_CARD))
    row, slot, _ = branches(cards_that_fit(playouts, rows))
    row = rows.take(row)
    rank = all_hands().ranks[playouts.hand.take(row), slot]
    points = lay_ranks(playouts.tail.take(row), playouts.pile_count.take(row), rank)[2]
    (wins,) = (points >= short.take(row)).nonzero()
    first = wins[np.diff(row.take(wins), prepend=-1) > 0]
    return row.take(first), slot.take(first)


def tactics_at(habits: Habits, needs: Needs, heels: int) -> Tactics:
    """For a play begun with these needs. The keeps were chosen before his `heels` were pegged."""
    before_cut = finish_at((needs[PONE], needs[DEALER] + heels))
    keeper = before_cut if before_cut and habits.keeps_to_the_score else habits
    return Tactics(habits, keeper.keep_priors, finish_at(needs))
