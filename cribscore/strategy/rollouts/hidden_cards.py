"""Draws the cards that a player cannot see, as ranks, to fit all that they have seen.

Keeps are drawn by the weights of `hidden/keeps.py`. The search can weigh every one, but with
several other players there are too many ways to combine them.
"""

from collections.abc import Sequence
from functools import reduce
from math import perm
from typing import NamedTuple

import numpy as np

from cribscore.cards import JACK, Card, ids_left, is_bare
from cribscore.data import Array, Floats, Ints
from cribscore.discard import OpponentModel, Seating, crib_rank_points
from cribscore.game import variant_of
from cribscore.scoring import (
    CRIB_SIZE,
    NOBS_POINTS,
    RANKS,
    SUITS,
    flush_points,
    index_of,
    keep_rank_points,
    nobs_points,
    rank_counts,
    rank_sets,
    tail_of,
    unseen_counts,
    ways,
)
from cribscore.strategy.hidden import (
    KnownCards,
    Laid,
    chance_of_laying,
    flush_chances,
    jacks_in,
    keep_weights,
    nobs_by_ranks,
    nobs_chances,
    whole_keeps,
)
from cribscore.strategy.rollouts.engine import EMPTY, by_weight, ranks_of
from cribscore.strategy.rollouts.policy import merits_of, options_for, shipped_weights

# Giving up this much merit makes a card e times rarer.
_CARD_TOLERANCE = 0.35


class Hidden(NamedTuple):
    """Draws of the starter and the others' hands. Lists are by seat, from the one on my left."""

    starters: Ints  # [draw]: ids.
    hands: list[Array]  # [slot, draw]: what is left to lay, with a club for each rank.
    shows: list[Array]  # [draw]: the points of the whole keep.


def draw_hidden(
    known: KnownCards, seating: Seating, draws: int, rng: np.random.Generator
) -> Hidden:
    """Draws each seat by itself, and then weights the draws so that they share one pack."""
    rules, unseen, spare = seating.rules, unseen_counts(known.seen), 2 * draws
    size, seats = variant_of(rules).kept, range(1, rules.players)
    starters = rng.choice([known.starter.id] if known.starter else ids_left(known.seen), spare)
    taken = [] if known.starter else [rank_counts(1)[starters // SUITS]]
    sets = []
    for seat in seats:
        hidden = size - len(known.laid_by(seat))
        sets.append(by_weight(_weights(known, seating, seat), spare, rng))
        taken.append(rank_counts(hidden)[sets[-1]])
    kept = by_weight(_from_one_pack(taken, unseen, rules.players * size), draws, rng)

    hands, shows = [], []
    for seat, drawn in zip(seats, sets, strict=True):
        hands.append(_hands(rank_sets(size - len(known.laid_by(seat)))[drawn[kept]], size))
        shows.append(_shows(known, seating, seat, drawn[kept], starters[kept], rng))
    return Hidden(starters[kept], hands, shows)


def draw_cribs(
    known: KnownCards,
    seating: Seating,
    throws: Sequence[Sequence[Card]],
    starters: Ints,
    rng: np.random.Generator,
) -> Ints:
    """`[throw, draw]`: the crib's points, leaving out the rare flush. An empty throw is unknown."""
    thrown, ranks = seating.rules.cards_discarded, starters // SUITS
    chances = seating.outlook((*known.keep, *known.discards)).probabilities
    rests = np.zeros(len(starters), np.intp)
    for rank in set(ranks.tolist()):
        rests[ranks == rank] = by_weight(chances[:, rank], (ranks == rank).sum(), rng)
    jacks = jacks_in(CRIB_SIZE - thrown)[rests]
    luck = rng.random(len(starters))
    anything = by_weight(ways(thrown, unseen_counts(known.seen)), len(ranks), rng)
    cribs = []
    for throw in throws:
        points = crib_rank_points(thrown)[index_of(throw) if throw else anything, rests, ranks]
        all_jacks = jacks + sum(card.rank == JACK for card in throw)
        cribs.append(
            points + NOBS_POINTS * (luck < _nobs_by_draw(known, all_jacks, throw, starters))
        )
    return np.array(cribs)


def _from_one_pack(taken: list[Array], unseen: Ints, most: int) -> Floats:
    """`[draw]`: the ways to deal its parts from one pack, over those from a pack for each part.

    Each part that is `taken` is a count of cards by `[draw, rank]`. Their sum is under `most`.
    """
    # [rank, cards]: the ways to take so many of it, in order.
    orders = np.array([[perm(left, n) for n in range(most)] for left in unseen], float)
    starts = most * np.arange(RANKS)[:, None]
    together, *apart = (
        orders.take(counts.T + starts).prod(axis=0) for counts in (reduce(np.add, taken), *taken)
    )
    return np.asarray(together / np.prod(apart, axis=0))


def _hands(ranks: Ints, slots: int) -> Ints:
    """`[slot, case]`, from ascending ranks by `[case, card]`."""
    hands = np.full((slots, len(ranks)), EMPTY, np.int8)
    hands[: ranks.shape[1]] = SUITS * ranks.T
    return hands


def _weights(known: KnownCards, seating: Seating, seat: int) -> Floats:
    """`[hidden ranks]`: how likely this seat is to hold them."""
    model, rules, shown = seating.model, seating.rules, known.laid_by(seat)
    size = variant_of(rules).kept
    if len(shown) == size:
        return np.ones(1)
    priors = model.keep_priors[(seating.places[0] + seat) % rules.players]
    weights = keep_weights(priors, unseen_counts(known.seen), size, shown, known.floors[seat])
    hidden = rank_sets(size - len(shown))
    pile: list[Laid] = []
    for laid in known.laid:
        pile = pile if laid.count_before else []
        if laid.seat == seat:
            # The hand at that time was the hidden cards, this card, and those laid after it.
            later = np.tile([card.rank - 1 for card in shown], (len(hidden), 1))
            hands = _hands(np.sort(np.hstack([hidden, later])), size)
            weights *= _chances_of_card(laid, hands, pile, model)
            shown = shown[1:]
        pile.append(laid)
    return weights


def _chances_of_card(laid: Laid, hands: Ints, pile: list[Laid], model: OpponentModel) -> Floats:
    """`[case]`: the chance that each of `hands[slot, case]` would lay this rank on the pile."""
    tail, is_again = tail_of([on.card for on in pile]), bool(pile) and pile[-1].seat == laid.seat
    options = options_for(hands, *map(np.array, (tail, laid.count_before, is_again)))
    odds = np.exp(merits_of(options, shipped_weights(model.rules)) / _CARD_TOLERANCE)
    by_merit, at_random = odds / odds.sum(axis=0), options.fits / options.fits.sum(axis=0)
    by_slot = chance_of_laying(by_merit, at_random, model.rates.stray_plays)
    return np.asarray((by_slot * (ranks_of(hands[: len(odds)]) == laid.card.rank - 1)).sum(axis=0))


def _shows(
    known: KnownCards,
    seating: Seating,
    seat: int,
    drawn: Ints,
    starters: Ints,
    rng: np.random.Generator,
) -> Ints:
    """`[draw]`: the points of a seat's keep, with a flush and nobs drawn by their odds."""
    size, ranks = variant_of(seating.rules).kept, starters // SUITS
    keeps, rates = whole_keeps(size, known.laid_by(seat))[drawn], seating.model.rates
    suited = [card for card in known.laid_by(seat) if not is_bare(card)]
    suits = suited[0].id % SUITS if suited else rng.integers(SUITS, size=len(drawn))
    is_flush = rng.random(len(drawn)) < flush_chances(suited, rates, size)[keeps]
    nobs = _nobs_by_draw(known, jacks_in(size)[keeps], known.laid_by(seat), starters)
    has_nobs = rng.random(len(drawn)) < nobs
    flush = is_flush * flush_points(size)[0, suits, starters % SUITS]
    return np.asarray(keep_rank_points(size)[keeps, ranks] + flush + NOBS_POINTS * has_nobs)


def _nobs_by_draw(known: KnownCards, jacks: Ints, shown: Sequence[Card], starters: Ints) -> Floats:
    """The chance of nobs for a hand that has so many jacks in each draw, and the cards `shown`."""
    if known.starter:
        return nobs_chances(known, jacks, shown)
    # Before the cut each draw has a starter of its own, so hidden jacks go by their rank alone.
    shown_jacks = [card.id for card in shown if card.rank == JACK]
    is_shown = nobs_points()[shown_jacks].sum(axis=0)[starters] > 0
    return np.where(is_shown, 1.0, nobs_by_ranks(jacks - len(shown_jacks), starters // SUITS))
