"""Plays out the deal after each of a player's moves, on the same draws of the hidden cards."""

from collections.abc import Sequence

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array
from cribscore.game import HIGHEST_TARGET, derive, place_of, show_order
from cribscore.scoring import SUITS, heels_points, tail_of
from cribscore.strategy.outcomes import (
    LEVELS,
    RESULTS,
    ROUTES,
    first_home,
    results_for,
    skunk_levels,
)
from cribscore.strategy.rollouts.arrays import EMPTY, Pegs, at_slots, lead_of, ranks_of
from cribscore.strategy.rollouts.hidden import Known, draw_cribs, draw_hidden
from cribscore.strategy.rollouts.merits import best_slots, options_in, shipped_weights
from cribscore.strategy.rollouts.plays import Plays
from cribscore.strategy.tables import MOST_PEGGED

_DRAWS_FOR_THROWS, _DRAWS_FOR_CARDS = 200, 500
# The end of the game makes each draw's result all or nothing, so more are needed near it.
_NEAR, _MORE_WHEN_NEAR = 25, 4
Keep = tuple[Card, ...]


class Trials:
    """Call `play`, and then `show`. Arrays are by `[move, draw]`.

    Attributes:
        hands: My hand's points.
        cribs: The crib's.
        pegging: My side's points in the play while the game lasts, less the mean of the others'.
        whole_play: The same, as if the game could not end.
        replies: The rank that an opponent laid next on the same count, or -1.
        ended_by: Which of `ROUTES` ended the game in this deal, or -1.
        before_my_hand: Whether it was a hand counted before mine.
        results: With a last axis of results, my side's wins first.
    """

    def __init__(self, known: Known, needs: Sequence[int], target: int, salt: str) -> None:
        self._known, self._rules, (self._place,) = known, known.seating.rules, known.seating.places
        self._side, self._target = self._rules.side_of(self._place), target
        self._scores = target - np.roll(needs, self._side)
        draws = _DRAWS_FOR_CARDS if known.starter else _DRAWS_FOR_THROWS
        self._draws = draws * (_MORE_WHEN_NEAR if min(needs) <= _NEAR else 1)
        # The draws follow from what is known, so the same view always gets the same advice.
        ranks = sorted(card.rank for card in known.mine), [on.card.rank for on in known.laid]
        self._rng = np.random.default_rng(int.from_bytes(derive(f"{ranks}{salt}", "advice", 0, 16)))
        self._hidden = draw_hidden(known, self._draws, self._rng)

    def play(self, keeps: Sequence[Keep], cards: Sequence[Card] = ()) -> None:
        """There is a keep for each move, and in the play a card to lay from each."""
        self._shape = len(keeps), self._draws
        plays, weights = self._plays(keeps), shipped_weights(self._rules)
        self._pegs = pegs = Pegs(self._scores[:, None].repeat(len(plays.turn), 1), self._target)
        endless = Pegs(np.zeros_like(pegs.scores), HIGHEST_TARGET)
        if not cards:
            pegs.peg(self._rules.players - 1, self._flat(heels_points()[self._hidden.starters]))
        self.replies, start = np.full(self._shape, -1), pegs.scores.copy()
        is_near = self._target - self._scores.max() <= MOST_PEGGED
        for step in range((plays.hands[..., 0] != EMPTY).sum()):
            if cards and step == 0:
                laid = self._flat(np.array([[SUITS * (card.rank - 1)] for card in cards], np.int8))
            else:
                to_go = pegs.to_go(plays.turn) if is_near else None
                laid = at_slots(plays.hands[0], best_slots(options_in(plays), weights, to_go))
            if cards and step == 1:
                is_reply = (plays.count > 0) & (plays.turn % self._rules.sides != self._side)
                self.replies = np.where(is_reply, ranks_of(laid), -1).reshape(self._shape)
            scored = plays.lay(laid)
            pegs.peg(*scored)
            endless.peg(*scored)
            if not plays.is_on.any():
                break
        self.pegging, self.whole_play = self._lead(pegs.scores - start), self._lead(endless.scores)

    def show(self, hands: Array, throws: Sequence[Keep]) -> None:
        """`hands[move, starter id]` are my keeps' points."""
        pegs, starters, players = self._pegs, self._hidden.starters, self._rules.players
        self.hands = hands[:, starters]
        self.cribs = draw_cribs(self._known, throws, starters, self._rng)
        by_seat, after_play = [self.hands, *self._hidden.shows], pegs.live
        for place, is_crib in show_order(players, players - 1):
            if is_crib:
                after_hands = pegs.live
            elif place == self._place:
                self.before_my_hand = (after_play & ~pegs.live).reshape(self._shape)
            pegs.peg(place, self._flat(self.cribs if is_crib else by_seat[place - self._place]))
        ended_by = np.select([~after_play, ~after_hands, ~pegs.live], range(len(ROUTES)), -1)
        self.ended_by = ended_by.reshape(self._shape)
        self.results = self._results().reshape(*self._shape, RESULTS)

    def _plays(self, keeps: Sequence[Keep]) -> Plays:
        known = self._known
        mine = np.full((len(keeps[0]), len(keeps), 1), EMPTY, np.int8)
        for move, keep in enumerate(keeps):
            held = sorted(SUITS * (card.rank - 1) for card in keep if card not in known.laid_by(0))
            mine[: len(held), move, 0] = held
        from_me = np.array([list(map(self._flat, hands)) for hands in (mine, *self._hidden.hands)])
        turn = self._place if known.starter else 0
        plays = Plays(self._rules, np.roll(from_me, self._place, axis=0), turn)
        plays.count[:], plays.tail[:] = sum(card.value for card in known.pile), tail_of(known.pile)
        return plays

    def _results(self) -> Array:
        pegs, target = self._pegs, self._target
        results = np.zeros((len(pegs.live), RESULTS))
        if pegs.live.any():
            needs = target - pegs.next_deal()[:, pegs.live].astype(np.intp)
            side = place_of(self._rules, self._place, dealer=0) % len(needs)  # The leader deals.
            results[pegs.live] = results_for(side, first_home(self._rules, needs, target))
        (over,) = (~pegs.live).nonzero()
        scores = pegs.scores[:, over]
        level = skunk_levels(np.sort(scores, axis=0)[-2], target)
        results[over, level + LEVELS * (scores[self._side] < target)] = 1
        return results

    def _flat(self, values: Array) -> Array:
        return np.broadcast_to(values, self._shape).ravel()

    def _lead(self, points: Array) -> Array:
        return np.reshape(lead_of(points)[self._side], self._shape)
