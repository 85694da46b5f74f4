"""Draws the cards that a seat has not seen, so that they fit all that it has.

Each other seat is drawn by itself, from a pool of the holdings that its gos allow, weighted by how
likely it was to keep and throw so. A draw that puts one card in two places is made again.

Advice draws ranks, in `hidden_cards.py`. A sample must be a real deal, with suits and throws.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from cribscore.arguments import one_of
from cribscore.cards import DECK, Card
from cribscore.data import Array, Ints
from cribscore.discard import OPPONENTS, OpponentModel, model_of
from cribscore.errors import CribbageError
from cribscore.game import (
    Deal,
    Discarded,
    Game,
    Phase,
    Seen,
    View,
    deals_extra_card,
    derive,
    events_of_this_deal,
    game_like,
    hand_sizes,
    has_evaluator,
    place_of,
    seed_text,
    seen_in,
    variant_of,
)
from cribscore.scoring import HIGHEST_COUNT, SUITS, set_index
from cribscore.strategy.rollouts.engine import (
    by_weight,
    draw_places,
    ranks_of,
    sorted_hands,
    values_of,
)

_MOST_AT_ONCE, _FEWEST_AT_ONCE = 20_000, 32
# A pool has this many holdings for each that is taken, since few are split as a player would.
_POOL = 12
_MOST_ROUNDS = 1000
_NO_FIT = "no deal fits this view: only Game.view can make one"


class Drawn(NamedTuple):
    """The cards of some deals, as ids by `[card, game]`."""

    keeps: list[Array]  # By seat, whole.
    throws: list[Array]
    rest: Ints  # Any card dealt to the crib, and then the starter.


def draw_deals(view: View, model: OpponentModel, games: int, rng: np.random.Generator) -> Drawn:
    """Whole deals that fit a view."""
    rules, seen = view.rules, seen_in(view)
    # Highest first, so that the cards which a seat's gos allow are the first places.
    pack = np.array([card.id for card in reversed(seen.unseen)], np.int8)
    others = [seat for seat in range(rules.players) if seat != view.seat]
    loose = deals_extra_card(rules) + (view.starter is None)
    found: list[Array] = []
    while (short := games - sum(part.shape[1] for part in found)) > 0 or not found:
        if len(found) > _MOST_ROUNDS and short == games:
            raise CribbageError(_NO_FIT)
        count = min(max(2 * short, _FEWEST_AT_ONCE), _MOST_AT_ONCE)
        held = [_holdings(view, seen, seat, pack, model, count, rng) for seat in others]
        cards = np.concatenate([*held, rng.choice(pack, (loose, count))])
        is_sound = np.diff(sorted_hands(cards), axis=0).all(axis=0)
        found.append(cards[:, is_sound][:, :short])
    *hands, rest = np.split(
        np.hstack(found), [rules.cards_dealt * (n + 1) for n in range(len(others))]
    )
    mine = _in_every_game([*seen.held[view.seat], *view.discards], games)
    hands.insert(view.seat, mine)
    kept, turned = variant_of(rules).kept, [view.starter] if view.starter else []
    rest = np.concatenate([rest, _in_every_game(turned, games)])
    return Drawn([hand[:kept] for hand in hands], [hand[kept:] for hand in hands], rest)


def sample_game(view: View, seed: int | str | None, opponent: object) -> Game:
    """The work of `View.sample`."""
    text = seed_text(seed)
    rng = np.random.default_rng(int.from_bytes(derive(text, "sample", 0, 16)))
    # Not the seed itself, which may be that of the real game.
    later_deals = derive(text, "sample", 1, 16).hex()
    if has_evaluator(view.rules):
        draw = partial(_likely_deal, view, model_of(opponent, view.rules), rng)
    else:  # So nothing is known of what an expert keeps.
        one_of("opponent", opponent, OPPONENTS)
        draw = partial(_any_deal, view, rng)
    # A draw may not fit, as where a finished game does not show whether its last count had ended.
    for _ in range(_MOST_ROUNDS):
        if game := game_like(view, *draw(), later_deals):
            return game
    raise CribbageError(_NO_FIT)


def _any_deal(view: View, rng: np.random.Generator) -> tuple[Deal, list[tuple[Card, ...]]]:
    """A deal and each seat's throw, with every holding that the gos allow equally likely.

    It deals from one pack, since five or six seats that were drawn apart would always collide.
    """
    rules, seen = view.rules, seen_in(view)
    kept, pack = variant_of(rules).kept, _shuffled(seen.unseen, rng)
    keeps = [list(held) for held in seen.held]
    # The seats with the least choice go first, which leaves every draw as likely as another.
    for seat in sorted(range(rules.players), key=seen.floors.__getitem__, reverse=True):
        fitting = (card for card in pack if card.value >= seen.floors[seat])
        keeps[seat] += islice(fitting, max(kept - len(keeps[seat]), 0))
        pack = [card for card in pack if card not in keeps[seat]]
    rest = iter(_shuffled(seen.crib, rng) + _shuffled(pack, rng))
    throws = [
        view.discards if seat == view.seat else tuple(islice(rest, size - kept))
        for seat, size in enumerate(hand_sizes(rules, view.dealer))
    ]
    extra = list(islice(rest, deals_extra_card(rules)))
    hands = [[*keep, *throw] for keep, throw in zip(keeps, throws, strict=True)]
    return Deal(hands, view.starter or next(rest), *extra), throws


def _likely_deal(
    view: View, model: OpponentModel, rng: np.random.Generator
) -> tuple[Deal, list[tuple[Card, ...]]]:
    """A deal and each seat's throw, drawn as the model says that players keep."""
    keeps, throws, (*extra, starter) = (
        [[DECK[id] for id in ids.ravel()] for ids in part]
        for part in draw_deals(view, model, 1, rng)
    )
    if crib := seen_in(view).crib:  # It has been shown, but not who threw what.
        shuffled = iter(_shuffled(crib, rng))
        for cards in (*throws[: view.seat], *throws[view.seat + 1 :], *extra):
            cards[:] = islice(shuffled, len(cards))
    hands = [keep + throw for keep, throw in zip(keeps, throws, strict=True)]
    return Deal(hands, *starter, *chain(*extra)), list(map(tuple, throws))


def _shuffled(cards: Sequence[Card], rng: np.random.Generator) -> list[Card]:
    return [cards[at] for at in rng.permutation(len(cards))]


def _holdings(
    view: View,
    seen: Seen,
    seat: int,
    pack: Ints,
    model: OpponentModel,
    count: int,
    rng: np.random.Generator,
) -> Ints:
    """`[card, draw]`: one seat's keep, and then its throw."""
    rules, shown = view.rules, seen.held[seat]
    kept, has_thrown = variant_of(rules).kept, Discarded(seat) in events_of_this_deal(view)
    limits = [int((values_of(pack) >= seen.floors[seat]).sum())] * (kept - len(shown))
    size = count * _POOL if has_thrown else count
    hidden = pack[draw_places(rng, limits + [len(pack)] * rules.cards_discarded, size)]
    pool = np.concatenate([_in_every_game(shown, size), hidden])
    if not has_thrown:
        return pool
    keeps, throws = (set_index(ranks_of(sorted_hands(part)).T) for part in np.split(pool, [kept]))
    weights = model.split_odds[place_of(rules, seat, view.dealer), keeps, throws]
    suits = pool[:kept] % SUITS
    weights[(suits == suits[0]).all(axis=0)] *= model.rates.flush_preference
    if view.phase is Phase.PLAY and view.turn == seat:  # So it holds a card that fits.
        weights *= values_of(hidden[: len(limits)]).min(axis=0) <= HIGHEST_COUNT - view.count
    return pool[:, by_weight(weights, count, rng)]


def _in_every_game(cards: Sequence[Card], games: int) -> Ints:
    return np.array([card.id for card in cards], np.int8)[:, None].repeat(games, axis=1)
