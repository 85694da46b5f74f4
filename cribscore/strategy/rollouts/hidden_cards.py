"""Draws the cards that a player cannot see, as ranks, to fit all that they have seen.

A keep is likelier if good players keep it, and if they would have laid from it what was laid.
"""

from collections.abc import Sequence
from functools import reduce
from math import perm
from typing import NamedTuple

import numpy as np

from cribscore.cards import JACK, RANK_VALUES, Card, any_bare, ids_left, is_bare
from cribscore.data import Array, Floats, Ints
from cribscore.discard import Seating, crib_rank_points
from cribscore.game import variant_of
from cribscore.scoring import (
    CRIB_SIZE,
    MOST_PLAYERS,
    NOBS_POINTS,
    RANKS,
    SUITS,
    flush_points,
    index_of,
    joined_index,
    keep_rank_points,
    nobs_points,
    rank_counts,
    rank_sets,
    tail_of,
    unseen_counts,
    ways,
)
from cribscore.strategy.outcomes import flush_probabilities, nobs_probabilities
from cribscore.strategy.rollouts.engine import EMPTY, by_weight, ranks_of
from cribscore.strategy.rollouts.policy import merits_of, options_for, shipped_weights
from cribscore.strategy.search import Laid

# Giving up this much merit makes a card e times rarer.
_CARD_TOLERANCE = 0.35


class Hidden(NamedTuple):
    """Lists are by seat, from the one on my left."""

    starters: Ints  # [draw]: ids.
    hands: list[Array]  # [slot, draw]: what is left to lay, with a club for each rank.
    shows: list[Array]  # [draw]: the points of the whole keep.


class Known(NamedTuple):
    """What one player has seen of a deal."""

    seating: Seating
    mine: tuple[Card, ...]  # Kept or thrown.
    starter: Card | None = None
    laid: tuple[Laid, ...] = ()
    floors: tuple[int, ...] = (1,) * MOST_PLAYERS
    pile: tuple[Card, ...] = ()

    @property
    def seen(self) -> list[Card]:
        turned = [self.starter] if self.starter else []
        return [*self.mine, *turned, *(laid.card for laid in self.laid if not laid.mine)]

    def laid_by(self, seat: int) -> list[Card]:
        return [laid.card for laid in self.laid if laid.seat == seat]


def draw_hidden(known: Known, draws: int, rng: np.random.Generator) -> Hidden:
    """Each seat is drawn by itself, and the draws are then weighted to share one pack."""
    rules, unseen, spare = known.seating.rules, unseen_counts(known.seen), 2 * draws
    size, seats = variant_of(rules).kept, range(1, rules.players)
    starters = rng.choice([known.starter.id] if known.starter else ids_left(known.seen), spare)
    taken = [] if known.starter else [rank_counts(1)[starters // SUITS]]
    sets = []
    for seat in seats:
        hidden = size - len(known.laid_by(seat))
        sets.append(by_weight(_weights(known, seat, unseen), spare, rng))
        taken.append(rank_counts(hidden)[sets[-1]])
    # [rank, cards]: the ways to take so many of it, in order.
    orders = np.array(
        [[perm(left, n) for n in range(rules.players * size)] for left in unseen], float
    )
    starts = orders.shape[1] * np.arange(RANKS)[:, None]
    together, *apart = (
        orders.take(counts.T + starts).prod(axis=0) for counts in (reduce(np.add, taken), *taken)
    )
    kept = by_weight(together / np.prod(apart, axis=0), draws, rng)

    hands, shows = [], []
    for seat, drawn in zip(seats, sets, strict=True):
        hands.append(_hands(rank_sets(size - len(known.laid_by(seat)))[drawn[kept]], size))
        shows.append(_shows(known, seat, drawn[kept], starters[kept], rng))
    return Hidden(starters[kept], hands, shows)


def draw_cribs(
    known: Known, throws: Sequence[Sequence[Card]], starters: Ints, rng: np.random.Generator
) -> Ints:
    """`[throw, draw]`: the crib's points, leaving out the rare flush. An empty throw is unknown."""
    thrown, ranks = known.seating.rules.cards_discarded, starters // SUITS
    chances = known.seating.outlook(known.mine).probabilities
    rests = np.zeros(len(starters), np.intp)
    for rank in set(ranks.tolist()):
        rests[ranks == rank] = by_weight(chances[:, rank], (ranks == rank).sum(), rng)
    jacks = rank_counts(CRIB_SIZE - thrown)[rests, JACK - 1]
    their_nobs = rng.random(len(starters)) < nobs_probabilities(jacks, ranks)
    anything = by_weight(ways(thrown, unseen_counts(known.seen)), len(ranks), rng)
    cribs = []
    for throw in throws:
        nobs = nobs_points()[[card.id for card in throw]].sum(axis=0)[starters]
        points = crib_rank_points(thrown)[index_of(throw) if throw else anything, rests, ranks]
        cribs.append(points + np.maximum(nobs, their_nobs * NOBS_POINTS))
    return np.array(cribs)


def _hands(ranks: Ints, slots: int) -> Ints:
    """`[slot, case]`, from ascending ranks by `[case, card]`."""
    hands = np.full((slots, len(ranks)), EMPTY, np.int8)
    hands[: ranks.shape[1]] = SUITS * ranks.T
    return hands


def _whole_keeps(known: Known, seat: int) -> Ints:
    """`[hidden ranks]`: the keep that they make with the cards laid."""
    shown = known.laid_by(seat)
    hidden = variant_of(known.seating.rules).kept - len(shown)
    return joined_index(hidden, len(shown))[:, index_of(shown)]


def _weights(known: Known, seat: int, unseen: Ints) -> Floats:
    """`[hidden ranks]`."""
    model, shown = known.seating.model, known.laid_by(seat)
    rules, size = model.rules, variant_of(model.rules).kept
    if len(shown) == size:
        return np.ones(1)
    place = (known.seating.places[0] + seat) % rules.players
    weights = ways(size - len(shown), unseen * (np.array(RANK_VALUES) >= known.floors[seat]))
    weights *= model.keep_priors[place, _whole_keeps(known, seat)]
    hidden, stray = rank_sets(size - len(shown)), model.rates.stray_plays
    pile: list[Laid] = []
    for laid in known.laid:
        pile = pile if laid.count_before else []
        if laid.seat == seat:
            later = np.tile([card.rank - 1 for card in shown], (len(hidden), 1))
            hands = _hands(np.sort(np.hstack([hidden, later])), size)
            tail, is_again = tail_of([on.card for on in pile]), bool(pile) and pile[-1].seat == seat
            options = options_for(hands, *map(np.array, (tail, laid.count_before, is_again)))
            odds = np.exp(merits_of(options, shipped_weights(rules)) / _CARD_TOLERANCE)
            chances = (1 - stray) * odds / odds.sum(0) + stray * options.fits / options.fits.sum(0)
            weights *= (chances * (ranks_of(hands[: len(odds)]) == laid.card.rank - 1)).sum(axis=0)
            shown = shown[1:]
        pile.append(laid)
    return weights


def _shows(known: Known, seat: int, drawn: Ints, starters: Ints, rng: np.random.Generator) -> Ints:
    size, ranks = variant_of(known.seating.rules).kept, starters // SUITS
    keeps, rates = _whole_keeps(known, seat)[drawn], known.seating.model.rates
    suited = [card for card in known.laid_by(seat) if not is_bare(card)]
    suits = suited[0].id % SUITS if suited else rng.integers(SUITS, size=len(drawn))
    is_flush = rng.random(len(drawn)) < flush_probabilities(suited, rates, size)[keeps]
    jacks = [card.id for card in suited if card.rank == JACK and not any_bare(known.seen)]
    unsure = nobs_probabilities(rank_counts(size)[keeps, JACK - 1] - len(jacks), ranks)
    nobs = nobs_points()[jacks].sum(axis=0)[starters].clip(rng.random(len(drawn)) < unsure)
    flush = is_flush * flush_points(size)[0, suits, starters % SUITS]
    return np.asarray(keep_rank_points(size)[keeps, ranks] + flush + nobs)
