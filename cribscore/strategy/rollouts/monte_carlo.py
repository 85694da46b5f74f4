"""Values each move in the games that are not solved, by playing out the deal on drawn cards."""

from collections.abc import Sequence

import numpy as np

from cribscore.cards import Card
from cribscore.data import Floats, Ints
from cribscore.discard import OpponentModel, Seating, hand_points, parts_of_throws, splits
from cribscore.game import HIGHEST_TARGET, derive, place_of, show_order
from cribscore.scoring import CARDS, RANKS, SUITS, count_hand, heels_points, score_play, tail_of
from cribscore.strategy.hidden import KnownCards
from cribscore.strategy.outcomes import (
    LEAST_CHANCE,
    LEVELS,
    RESULTS,
    WITHIN_REACH,
    Estimate,
    Position,
    Routes,
    first_home,
    first_wins,
    moments_of,
    replies_by,
    results_for,
    skunk_levels,
)
from cribscore.strategy.rollouts.engine import EMPTY, Plays, Scores, at_slots, lead_of, ranks_of
from cribscore.strategy.rollouts.hidden_cards import draw_cribs, draw_hidden
from cribscore.strategy.rollouts.policy import best_slots, options_in, shipped_weights
from cribscore.strategy.tables import MOST_PEGGED

_DRAWS_FOR_THROWS, _DRAWS_FOR_CARDS = 200, 500
# The end of the game makes each draw's result all or nothing, so more are needed near it.
_NEAR, _MORE_WHEN_NEAR = 25, 4
Keep = tuple[Card, ...]


class Trials:
    """Every move tried on the same draws. Call `play`, then `show`. Arrays are by `[move, draw]`.

    Attributes:
        hands: My hand's points.
        cribs: The crib's.
        pegging: My side's points in the play while the game lasts, less the mean of the others'.
        whole_play: That lead over the whole play, as if the game could not end.
        replies: The rank that an opponent laid next on the same count, or -1.
        endings: For each moment of the deal, whether the game ended at it.
        results: With a last axis of results, my side's wins first.
    """

    def __init__(self, known: KnownCards, at: Position, seating: Seating, salt: str) -> None:
        self._known, self._seating, self._rules, self._place = (
            known,
            seating,
            seating.rules,
            at.place,
        )
        self._side, self._goal, self._target = at.rules.side_of(at.place), at.goal, at.rules.target
        self._scores = np.roll(at.scores, self._side)
        draws = _DRAWS_FOR_CARDS if known.starter else _DRAWS_FOR_THROWS
        self._draws = draws * (_MORE_WHEN_NEAR if at.least_need <= _NEAR else 1)
        # The draws follow from what is known, so the same view always gets the same advice.
        mine = sorted(card.rank for card in (*known.keep, *known.discards))
        ranks = mine, [laid.card.rank for laid in known.laid]
        self._rng = np.random.default_rng(int.from_bytes(derive(f"{ranks}{salt}", "advice", 0, 16)))
        self._hidden = draw_hidden(known, seating, self._draws, self._rng)

    def play(self, keeps: Sequence[Keep], cards: Sequence[Card] = ()) -> None:
        """Plays out each move, given its keep and, in the play, the card that it lays."""
        self._shape = len(keeps), self._draws
        plays, weights = self._plays(keeps), shipped_weights(self._rules)
        self._pegs = pegs = Scores(self._scores[:, None].repeat(len(plays.turn), 1), self._target)
        endless = Scores(np.zeros_like(pegs.scores), HIGHEST_TARGET)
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

    def show(self, hands: Ints, throws: Sequence[Keep]) -> None:
        """Counts the hands and the crib, given my keep's points by `[move, starter id]`."""
        pegs, starters, players = self._pegs, self._hidden.starters, self._rules.players
        self.hands = hands[:, starters]
        self.cribs = draw_cribs(self._known, self._seating, throws, starters, self._rng)
        by_seat, is_live = [self.hands, *self._hidden.shows], pegs.live
        i_am_home = pegs.scores[self._side] >= self._target
        moments = moments_of(players, self._rules.sides, self._place)
        ended = [~is_live & (i_am_home == moment.is_mine) for moment in moments[:2]]
        for place, is_crib in show_order(players, players - 1):
            pegs.peg(place, self._flat(self.cribs if is_crib else by_seat[place - self._place]))
            ended.append(is_live & ~pegs.live)
            is_live = pegs.live
        self.endings = dict(zip(moments, np.reshape(ended, (-1, *self._shape)), strict=True))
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

    def _results(self) -> Floats:
        pegs, target = self._pegs, self._target
        results = np.zeros((len(pegs.live), RESULTS))
        if pegs.live.any():
            needs = target - pegs.next_deal()[:, pegs.live].astype(np.intp)
            side = place_of(self._rules, self._place, dealer=0) % len(needs)  # The leader deals.
            results[pegs.live] = results_for(side, first_home(self._rules, needs, self._goal))
        (over,) = (~pegs.live).nonzero()
        scores = pegs.scores[:, over]
        level = skunk_levels(np.sort(scores, axis=0)[-2], self._goal)
        results[over, level + LEVELS * (scores[self._side] < target)] = 1
        return results

    def _flat(self, values: Ints) -> Ints:
        return np.broadcast_to(values, self._shape).ravel()

    def _lead(self, points: Ints) -> Floats:
        return np.reshape(lead_of(points)[self._side], self._shape)


# The draws are split into this many batches, whose spread shows the sampling error.
_BATCHES = 25


def sample_discards(
    hand: tuple[Card, ...], at: Position, model: OpponentModel, salt: str = ""
) -> list[Estimate]:
    """Values each throw from a sorted hand."""
    seating = Seating(model, at.places)
    keeps, throws = splits(hand, seating.rules.cards_discarded)
    parts = parts_of_throws(hand, seating, seating.outlook(hand))
    trials = Trials(KnownCards(hand), at, seating, salt)
    trials.play(keeps)
    trials.show(hand_points(keeps, np.arange(CARDS)), throws)
    drawn = np.stack([trials.hands, trials.cribs * seating.crib_share, trials.whole_play], axis=-1)
    means = np.array([list(part.values()) for part in parts.values()])
    results = _without_luck(trials.results, drawn - means[:, None])
    estimates = (
        _estimate(throw, parts[throw], results[row], _routes(trials, row, at))
        for row, throw in enumerate(throws)
    )
    return [one._replace(keep=keep) for one, keep in zip(estimates, keeps, strict=True)]


def sample_plays(
    known: KnownCards, at: Position, model: OpponentModel, salt: str = ""
) -> list[Estimate]:
    """Values each card that I may lay. Those of one rank share their trials."""
    cards, pile = sorted({card.rank: card for card in known.legal}.values()), known.pile
    trials = Trials(known, at, Seating(model, at.places), salt)
    trials.play([known.keep] * len(cards), cards)
    points = count_hand(known.keep, known.cut, False).points
    trials.show(np.full((len(cards), CARDS), points), [known.discards])

    def estimate(card: Card) -> Estimate:
        row = [tried.rank for tried in cards].index(card.rank)
        now, replies = score_play(pile, card), trials.replies[row]
        wins_at_once = now >= at.my_need
        parts = {"now": float(now), "later": float(trials.pegging[row].mean() - now)}
        chances = np.bincount(replies + 1, minlength=RANKS + 1)[1:] / len(replies)
        after = map(np.array, (tail_of((*pile, card)), known.count_now + card.value))
        answers = () if wins_at_once else replies_by(chances, *after)
        routes = _routes(trials, row, at)
        found = _estimate((card,), parts, trials.results[row], routes)
        return found._replace(replies=answers, is_certain=wins_at_once, wins_at_once=wins_at_once)

    return list(map(estimate, known.legal))


def _without_luck(results: Floats, luck: Floats) -> Floats:
    """Takes out what is due to parts that ran above or below their known means.

    This is the method of control variates. Its slopes are fitted to the differences between the
    moves, since those are what must be right.
    """
    apart = luck - luck.mean(axis=0)
    apart = (apart - apart.mean(axis=1, keepdims=True)).reshape(-1, luck.shape[-1])
    slopes = np.linalg.pinv(apart.T @ apart) @ apart.T @ results.reshape(-1, RESULTS)
    return np.asarray(results - luck @ slopes)


def _estimate(
    cards: tuple[Card, ...], parts: dict[str, float], results: Floats, routes: Routes | None
) -> Estimate:
    batches = np.einsum("bdr->br", results.reshape(_BATCHES, -1, RESULTS)) * _BATCHES / len(results)
    mean = batches.mean(axis=0).clip(0)
    mean /= mean.sum()
    chances = first_wins(batches), batches[:, 1:LEVELS].sum(1), batches[:, LEVELS + 1 :].sum(1)
    routes = routes and _agreeing(routes, float(first_wins(mean)))
    return Estimate(
        cards, parts, mean, routes, batches=tuple(map(tuple, np.array(chances).tolist()))
    )


def _agreeing(routes: Routes, chance: float) -> Routes:
    """The routes, scaled so that no side gets home in this deal more often than it wins.

    That could happen since only the `chance` has had the luck of the draws taken out.
    """
    shares = dict(routes.this_deal)
    for is_mine, most in ((True, chance), (False, 1 - chance)):
        moments = [moment for moment in shares if moment.is_mine == is_mine]
        scale = min(most / max(sum(shares[moment] for moment in moments), LEAST_CHANCE), 1)
        shares |= {moment: shares[moment] * scale for moment in moments}
    return routes._replace(chance=chance, this_deal=shares)


def _routes(trials: Trials, row: int, at: Position) -> Routes | None:
    if at.least_need > WITHIN_REACH:
        return None
    this_deal = {moment: float(ended[row].mean()) for moment, ended in trials.endings.items()}
    chance = float(first_wins(trials.results[row]).mean())
    their_needs = tuple(at.rules.target - score for score in at.scores[1:])
    return Routes(0, at.my_need, their_needs, at.place, chance, this_deal)
