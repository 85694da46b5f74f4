"""Fitted opponents: how close their cribs come to simulation, and what they cost. It is seeded."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations, product

import numpy as np

from benchmarks.timing import Figure, duration, fastest
from cribscore import Opponent, batch, fifteens, pairs, royal_pairs, runs
from cribscore.cards.card import DECK
from cribscore.cards.parse import parse_cards
from cribscore.data import Array
from cribscore.discard import THROW_PLACES
from cribscore.discard.analysis import analyze_discards, average_crib
from cribscore.discard.crib import KEEP_PLACES
from cribscore.scoring.ranks import index_of, rank_sets, set_index

_SIMULATED = 40_000


def dealt(rng: np.random.Generator, deals: int, size: int, without: Sequence[int] = ()) -> Array:
    pack = np.setdiff1d(np.arange(len(DECK), dtype=np.int8), without)
    return rng.permuted(np.tile(pack, (deals, 1)), axis=1)[:, :size]


def keeps_most_in_hand(rng: np.random.Generator, hands: Array, own_crib: bool) -> Array:
    """The choice of someone who counts the four cards before the cut."""
    points = _before_the_cut()[set_index(np.sort(hands[:, KEEP_PLACES] // 4))]
    return (points + rng.random(points.shape) / 2).argmax(axis=1)


def throws_at_random(rng: np.random.Generator, hands: Array, own_crib: bool) -> Array:
    return rng.integers(len(THROW_PLACES), size=len(hands))


def expert_who_slips(rng: np.random.Generator, hands: Array, own_crib: bool) -> Array:
    nets = batch.discard_values(hands, own_crib=own_crib)["net"]
    return (nets + rng.gumbel(0, 0.4, nets.shape)).argmax(axis=1)


THROWERS = (keeps_most_in_hand, throws_at_random, expert_who_slips)


@cache
def _before_the_cut() -> Array:
    hands = (parse_cards([DECK[id] for id in row]) for row in 4 * rank_sets(4) + np.arange(4))
    return np.array([sum(p(h).points for p in (fifteens, pairs, royal_pairs, runs)) for h in hands])


def throws_of(thrower, rng: np.random.Generator, hands: Array, own_crib: bool) -> Array:
    return np.take_along_axis(hands, THROW_PLACES[thrower(rng, hands, own_crib)], axis=1)


def crib_error(thrower, their_crib: bool, deals: int, simulated: int = _SIMULATED) -> float:
    """The mean error in the 91 average cribs, after a fit to so many deals in one seat."""
    rng = np.random.default_rng(0)
    hands = dealt(rng, deals, 6)
    opponent = Opponent.fit(hands, throws_of(thrower, rng, hands, their_crib), own_crib=their_crib)
    cards = dealt(rng, simulated, 7)
    thrown, errors = throws_of(thrower, rng, cards[:, :6], their_crib), {}
    for mine in combinations(DECK, 2):
        fits = ~((cards == mine[0].id) | (cards == mine[1].id)).any(axis=1)
        cribs = np.hstack([thrown[fits], np.tile([card.id for card in mine], (fits.sum(), 1))])
        seen = batch.score_hands(cribs, cards[fits, 6], crib=True).mean()
        stated = average_crib(mine, own_crib=not their_crib, opponent=opponent)
        errors.setdefault(index_of(mine), []).append(stated - seen)
    return np.mean([abs(np.mean(by_suits)) for by_suits in errors.values()])


def costs() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    hands, many = dealt(rng, 3000, 6), dealt(rng, 1_000_000, 6)
    texts = list(map(" ".join, batch.card_text(hands).tolist()))
    own, thrown = np.arange(3000) % 2, throws_of(keeps_most_in_hand, rng, hands, False)
    (seconds,) = fastest(lambda: Opponent.fit(texts, thrown, own_crib=own), rounds=3)
    yield Figure("A fit to 3,000 deals, seconds", seconds, at_most=1)

    best = partial(batch.best_discards, many, own_crib=np.arange(len(many)) % 2)
    fitted = partial(best, opponent=Opponent.fit(texts, thrown, own_crib=own))
    (first,) = fastest(fitted, rounds=1)
    plain, pegging, again, single = fastest(
        partial(best, pegging=False),
        best,
        fitted,
        lambda: [analyze_discards(text, own_crib=True) for text in texts],
        rounds=3,
    )
    yield Figure("best_discards with the pegging, over without", pegging / plain, at_most=1.3)
    yield Figure(
        "best_discards with a fitted opponent, over the expert", again / pegging, at_most=1.3
    )
    set_up = (first - again) / (single / len(texts))
    yield Figure("  its set-up, in single analyses", set_up, duration(first - again), at_most=1e5)


def run() -> Iterator[Figure]:
    for thrower, their_crib in product(THROWERS, (False, True)):
        work = f"{thrower.__name__}, as {'dealer' if their_crib else 'pone'}: crib error"
        yield Figure(work, crib_error(thrower, their_crib, 300), "fitted to 300 deals", at_most=0.1)
    yield from costs()
