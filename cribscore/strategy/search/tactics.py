"""How the search supposes that a player lays their cards."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array, Bools, Floats, Ints, lazy_table
from cribscore.discard import OpponentModel
from cribscore.scoring import RANKS, heels, lay_ranks, pile_tables
from cribscore.strategy.outcomes import Position, main_contest
from cribscore.strategy.search.playouts import Playouts, branches, cards_that_fit, short_of_target
from cribscore.strategy.tables import (
    DECIDING_SIZES,
    MOST_PEGGED,
    SOLVED_SIZES,
    Finish,
    all_hands,
    finish_at,
    solved_policy,
)

# Four of a kind for 31: no card scores more.
BEST_CARD = 14


class Tactics(NamedTuple):
    """A player who follows the solved strategy, for a close `finish` if there is one.

    Attributes:
        kept_for: The finish that the keeps were chosen for, if any.
        lays_anything: Instead, every card that fits is as likely as another.
        my_margin: How far short of the target my goal is, if it is a skunk line.
        their_margin: How far short of the target theirs is.
    """

    model: OpponentModel
    kept_for: Finish | None = None
    finish: Finish | None = None
    lays_anything: bool = False
    my_margin: int = 0
    their_margin: int = 0

    @property
    def keep_priors(self) -> Floats:
        """`[seat, keep]`: how much likelier than chance each keep is."""
        return (self.kept_for or self.model).keep_priors

    def card_probabilities(self, playouts: Playouts, is_free: Bools, at: Position | None) -> Floats:
        """`[playout, slot]`: the chance that the seat to move lays it.

        Where the seat `is_free` to choose, every card that fits has a chance of 1, so that all are
        tried. Given the position `at` which the playouts began, a card that wins is always laid.
        """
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
        for goal in self.goals_in_reach(at) if at else ():
            rows, slots = winning_cards(playouts, sizes > 0, goal)
            probabilities[rows] = 0
            probabilities[rows, slots] = 1
        (rows,) = is_free.nonzero()
        if len(rows):
            probabilities[rows] = cards_that_fit(playouts, rows)
        return probabilities

    def is_close(self, at: Position) -> bool:
        """Whether each player is within one card of their goal."""
        return max(at.my_need - self.my_margin, at.their_need - self.their_margin) <= BEST_CARD

    def goals_in_reach(self, at: Position) -> list[Position]:
        """The races that the play may end: any to a skunk line, and then the game itself."""
        goals = [at]
        if self.my_margin or self.their_margin:
            goals.insert(0, at.after(self.my_margin, self.their_margin))
        return [goal for goal in goals if goal.least_need <= MOST_PEGGED]


@lazy_table
def _best_cards() -> Ints:
    """`[tail]`: no card that is laid on it scores more."""
    tables = pile_tables()
    by_rank = tables.tail_points[tables.next_tail].reshape(-1, RANKS)
    return np.asarray(by_rank.max(axis=1) + tables.count_points.max())


def winning_cards(playouts: Playouts, among: Bools, at: Position) -> tuple[Array, Array]:
    """The playouts in which the seat to move can win at once, and a slot that does it."""
    short = short_of_target(playouts, at)
    (rows,) = (among & (short > 0) & (short <= _best_cards().take(playouts.tail))).nonzero()
    if not len(rows):
        return rows, rows
    row, slot, _ = branches(cards_that_fit(playouts, rows))
    row = rows.take(row)
    rank = all_hands().ranks[playouts.hand.take(row), slot]
    points = lay_ranks(playouts.tail.take(row), playouts.pile_count.take(row), rank)[2]
    (wins,) = (points >= short.take(row)).nonzero()
    first = wins[np.diff(row.take(wins), prepend=-1) > 0]
    return row.take(first), slot.take(first)


@lru_cache(maxsize=8)
def tactics_for(at_the_lead: Position, cut: Card, model: OpponentModel) -> Tactics:
    """Both play for the contest that mattered most as the play began."""
    needs = main_contest(at_the_lead).needs
    # The keeps were chosen before his heels were pegged.
    before_cut = finish_at(needs.less(dealer=-heels(cut).points))
    # Further out, the solver's pone keeps only to count out, which no good player does.
    is_kept_for = model.keeps_to_the_score and min(needs) <= BEST_CARD
    margins, me = at_the_lead.needs.less(*needs), int(at_the_lead.own_crib)
    return Tactics(
        model,
        kept_for=before_cut if is_kept_for else None,
        finish=finish_at(needs),
        my_margin=margins[me],
        their_margin=margins[1 - me],
    )
