"""Values each move in the games that are not solved, from trials on drawn cards."""

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array
from cribscore.discard import Seating, hand_points, splits
from cribscore.scoring import CARDS, RANKS, count_hand, score_play, tail_of
from cribscore.strategy.advice.choice import Choice, Estimate, ranked
from cribscore.strategy.advice.laying import replies_by
from cribscore.strategy.advice.objective import Objective
from cribscore.strategy.advice.throwing import parts_of_throws
from cribscore.strategy.outcomes import LEVELS, RESULTS, ROUTES, WITHIN_REACH, Routes, first_wins
from cribscore.strategy.rollouts import Known, Trials
from cribscore.strategy.search import Position

# The draws are split into this many batches, whose spread shows the sampling error.
_BATCHES = 25


def sample_discards(
    hand: tuple[Card, ...], objective: Objective, seating: Seating, salt: str = ""
) -> tuple[Choice, ...]:
    """Best first, for a sorted hand."""
    keeps, throws = splits(hand, seating.rules.cards_discarded)
    parts = parts_of_throws(hand, seating, seating.outlook(hand))
    trials = Trials(Known(seating, hand), objective.needs, objective.target, salt)
    trials.play(keeps)
    trials.show(hand_points(keeps, np.arange(CARDS)), throws)
    drawn = np.stack([trials.hands, trials.cribs * seating.crib_share, trials.whole_play], axis=-1)
    means = np.array([list(part.values()) for part in parts.values()])
    results = _without_luck(trials.results, drawn - means[:, None])
    estimates = (
        _estimate(throw, parts[throw], results[row], _routes(trials, row, objective, seating))
        for row, throw in enumerate(throws)
    )
    return ranked(
        (one._replace(keep=keep) for one, keep in zip(estimates, keeps, strict=True)), objective
    )


def sample_plays(
    position: Position, objective: Objective, seating: Seating, salt: str = ""
) -> tuple[Choice, ...]:
    """Best first."""
    mine, pile, keep = (*position.keep, *position.discards), position.pile, position.keep
    known = Known(seating, mine, position.starter, position.laid, position.floors, pile)
    cards = sorted({card.rank: card for card in position.legal}.values())
    trials = Trials(known, objective.needs, objective.target, salt)
    trials.play([keep] * len(cards), cards)
    points = count_hand(keep, position.starter, False).points
    trials.show(np.full((len(cards), CARDS), points), [position.discards])

    def estimate(card: Card) -> Estimate:
        row = [tried.rank for tried in cards].index(card.rank)
        now, replies = score_play(pile, card), trials.replies[row]
        wins_at_once = now >= objective.needs[0]
        parts = {"now": float(now), "later": float(trials.pegging[row].mean() - now)}
        chances = np.bincount(replies + 1, minlength=RANKS + 1)[1:] / len(replies)
        after = map(np.array, (tail_of((*pile, card)), position.count_now + card.value))
        answers = () if wins_at_once else replies_by(chances, *after)
        routes = _routes(trials, row, objective, seating)
        found = _estimate((card,), parts, trials.results[row], routes)
        return found._replace(replies=answers, is_certain=wins_at_once, wins_at_once=wins_at_once)

    return ranked(map(estimate, position.legal), objective)


def _without_luck(results: Array, luck: Array) -> Array:
    """Takes out what is due to parts that ran above or below their known means.

    This is the method of control variates. Its slopes are fitted to the differences between the
    moves, since those are what must be right.
    """
    apart = luck - luck.mean(axis=0)
    apart = (apart - apart.mean(axis=1, keepdims=True)).reshape(-1, luck.shape[-1])
    slopes = np.linalg.pinv(apart.T @ apart) @ apart.T @ results.reshape(-1, RESULTS)
    return np.asarray(results - luck @ slopes)


def _estimate(
    cards: tuple[Card, ...], parts: dict[str, float], results: Array, routes: Routes | None
) -> Estimate:
    batches = np.einsum("bdr->br", results.reshape(_BATCHES, -1, RESULTS)) * _BATCHES / len(results)
    mean = batches.mean(axis=0).clip(0)
    mean /= mean.sum()
    chances = first_wins(batches), batches[:, 1:LEVELS].sum(1), batches[:, LEVELS + 1 :].sum(1)
    routes = routes and routes._replace(chance=float(first_wins(mean)))
    return Estimate(
        cards, parts, mean, routes, batches=tuple(map(tuple, np.array(chances).tolist()))
    )


def _routes(trials: Trials, row: int, objective: Objective, seating: Seating) -> Routes | None:
    if min(objective.needs) > WITHIN_REACH:
        return None
    wins, ended_by = trials.results[row] @ (np.arange(RESULTS) < LEVELS), trials.ended_by[row]
    has_ended = ended_by >= 0
    ways_out = (wins[has_ended] < 1 / 2) * len(ROUTES) + ended_by[has_ended]
    shares = np.bincount(ways_out, minlength=2 * len(ROUTES)).reshape(2, -1) / len(wins)
    this_deal = tuple(map(tuple, shares.tolist()))
    turn, before = seating.rules.side_of(seating.places[0]), trials.before_my_hand[row].mean()
    return Routes(0, objective.needs, turn, float(wins.mean()), this_deal, float(before))
