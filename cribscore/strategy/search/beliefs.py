"""Which keep the opponent holds, by Bayes' rule.

A keep's weight is its prior, times the ways to deal it from the unseen cards, times the chance
that its holder would have laid what was laid. So whoever said go at 25 holds nothing under a seven.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array, Bools, Floats, Ints, lazy_table
from cribscore.discard import OpponentModel
from cribscore.scoring import (
    HAND_SIZE,
    RANKS,
    heels,
    index_of,
    lay_ranks,
    pile_tables,
    unseen_counts,
    ways,
)
from cribscore.strategy.outcomes import Objective, PointsToGo, main_contest
from cribscore.strategy.search.play_position import Laid, PlayPosition, before_the_play
from cribscore.strategy.search.playouts import (
    Branches,
    Playouts,
    branches,
    cards_that_fit,
    lay,
    opening_playouts,
    short_of_target,
)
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
    slots_of_ranks,
    solved_policy,
)

# Four of a kind for 31: no card scores more.
BEST_CARD = 14


class Tactics(NamedTuple):
    """A player who follows the solved strategy, for a close `finish` if there is one.

    Attributes:
        kept_for: The finish that the keeps were chosen for, if any.
        lays_anything: Instead, every card that fits is as likely as another.
        lines: How far short of the target my goal and theirs are, where one is a skunk line.
    """

    model: OpponentModel
    kept_for: Finish | None = None
    finish: Finish | None = None
    lays_anything: bool = False
    lines: tuple[int, int] = (0, 0)

    @property
    def keep_priors(self) -> Floats:
        """`[seat, keep]`: how much likelier than chance each keep is."""
        return (self.kept_for or self.model).keep_priors

    def card_probabilities(
        self, playouts: Playouts, is_free: Bools, to_go: PointsToGo | None
    ) -> Floats:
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
        for goal in self.goals_in_reach(to_go) if to_go else ():
            rows, slots = winning_cards(playouts, sizes > 0, goal)
            probabilities[rows] = 0
            probabilities[rows, slots] = 1
        (rows,) = is_free.nonzero()
        if len(rows):
            probabilities[rows] = cards_that_fit(playouts, rows)
        return probabilities

    def is_close(self, to_go: PointsToGo) -> bool:
        """Whether one card could take either player to their goal."""
        return max(to_go.mine - self.lines[0], to_go.theirs - self.lines[1]) <= BEST_CARD

    def goals_in_reach(self, to_go: PointsToGo) -> list[PointsToGo]:
        """Any skunk line, and then the target, which overrides it."""
        line = PointsToGo(to_go.mine - self.lines[0], to_go.theirs - self.lines[1], to_go.goal)
        return [g for g in dict.fromkeys((line, to_go)) if min(g.mine, g.theirs) <= MOST_PEGGED]


@lazy_table
def _best_cards() -> Ints:
    """`[tail]`: no card that is laid on it scores more."""
    tables = pile_tables()
    by_rank = tables.tail_points[tables.next_tail].reshape(-1, RANKS)
    return np.asarray(by_rank.max(axis=1) + tables.count_points.max())


def winning_cards(playouts: Playouts, among: Bools, to_go: PointsToGo) -> tuple[Array, Array]:
    """The playouts in which the seat to move can win at once, and a slot that does it."""
    short = short_of_target(playouts, to_go)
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


def tactics_at(model: OpponentModel, needs: Needs, heels: int) -> Tactics:
    """For a play begun with these needs. The keeps were chosen before his `heels` were pegged."""
    before_cut = finish_at((needs[PONE], needs[DEALER] + heels))
    # Further out, the solver's pone keeps only to count out, which no good player does.
    is_kept_for = model.keeps_to_the_score and min(needs) <= BEST_CARD
    return Tactics(model, before_cut if is_kept_for else None, finish_at(needs))


def tactics_in(position: PlayPosition, objective: Objective, model: OpponentModel) -> Tactics:
    before = before_the_play(position, objective.to_go)
    at_the_lead = objective._replace(needs=(before.mine, before.theirs))
    return _tactics_for(at_the_lead, position.own_crib, position.starter, model)


@lru_cache(maxsize=8)
def _tactics_for(
    at_the_lead: Objective, own_crib: bool, cut: Card, model: OpponentModel
) -> Tactics:
    """They play for the contest that mattered most as the play began."""
    before = at_the_lead.to_go
    needs = main_contest(before, own_crib, at_the_lead.stakes()).needs
    mine, theirs = needs[::-1] if own_crib else needs
    tactics = tactics_at(model, needs, heels(cut).points)
    return tactics._replace(lines=(before.mine - mine, before.theirs - theirs))


def keep_weights(seen: Sequence[Card], own_crib: bool, keep_priors: Floats) -> Floats:
    """How likely each keep is to be the opponent's, before they lay a card. Not normalised."""
    weights: Array = keep_priors[int(not own_crib)] * ways(HAND_SIZE, unseen_counts(seen))
    return weights


def present_playouts(
    position: PlayPosition, tactics: Tactics, to_go: PointsToGo | None
) -> Playouts:
    """A playout for each keep that fits what the opponent has laid and when they said go."""
    at_the_lead = None if to_go is None else before_the_play(position, to_go)
    if at_the_lead is not None and not tactics.goals_in_reach(at_the_lead):
        at_the_lead = None
    seen = (*position.keep, *position.discards, position.starter)
    playouts = _replayed(seen, position.own_crib, tactics, at_the_lead, position.laid)
    is_now = playouts.my_turn & (playouts.pile_count == position.count_now)
    playouts = playouts.select(np.flatnonzero(is_now))
    no_points = np.zeros_like(playouts.my_points)
    return playouts._replace(
        weight=playouts.weight / playouts.weight.sum(), my_points=no_points, their_points=no_points
    )


@lru_cache(maxsize=32)  # So each decision of a deal goes on from the one before.
def _replayed(
    seen: tuple[Card, ...],
    own_crib: bool,
    tactics: Tactics,
    at_the_lead: PointsToGo | None,
    laid: tuple[Laid, ...],
) -> Playouts:
    """The playouts in which these cards were laid. The cards `seen` begin with my keep."""
    if not laid:
        weights = keep_weights(seen, own_crib, tactics.keep_priors)
        return opening_playouts(index_of(seen[:HAND_SIZE]), weights, i_lead=not own_crib)
    playouts, last = _replayed(seen, own_crib, tactics, at_the_lead, laid[:-1]), laid[-1]
    # Whose turn it is, and on what count, tells of every go.
    agrees = (playouts.my_turn == last.mine) & (playouts.pile_count == last.count_before)
    slots = slots_of_ranks()[last.card.rank - 1].take(playouts.hand)
    (rows,) = (agrees & (slots >= 0)).nonzero()
    if last.mine:
        return lay(playouts, Branches(rows, slots.take(rows), np.ones(1)))
    playouts, slots, rows = playouts.select(rows), slots.take(rows), np.arange(len(rows))
    stray = np.full(len(rows), tactics.model.rates.stray_plays)
    if at_the_lead is not None:
        can_win, _ = winning_cards(playouts, np.ones(len(rows), bool), at_the_lead)
        stray[can_win] = tactics.model.rates.missed_wins
    modelled = tactics.card_probabilities(playouts, np.zeros(len(rows), bool), at_the_lead)
    options = cards_that_fit(playouts, slice(None)).sum(axis=1)
    return lay(
        playouts, Branches(rows, slots, (1 - stray) * modelled[rows, slots] + stray / options)
    )
