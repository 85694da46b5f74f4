"""Fits each of the expert's rates again, to the deals of ExpertBot against itself. It is seeded."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from benchmarks.timing import Figure, in_parallel
from cribscore.bots import ExpertBot
from cribscore.cards.card import Card
from cribscore.discard import EXPERT, Rates
from cribscore.discard.opponent_model import ExpertModel
from cribscore.game import Game
from cribscore.game.view import View
from cribscore.scoring.ranks import SUITS, index_of
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.hidden import from_view
from cribscore.strategy.search.beliefs import present_playouts
from cribscore.strategy.search.tactics import Tactics
from cribscore.strategy.tables.hands import DEALER, PONE
from cribscore.training import keep_priors

_DEALS = 4_000


class Seen(NamedTuple):
    """One player's keep, and the other's view as they laid their last card but one."""

    deals: bool
    keep: tuple[Card, ...]
    other_view: View | None


def first_deal(number: int) -> list[Seen]:
    game, views = Game(seed=f"rates {number}", dealer=DEALER), {}
    while len(game.deals) == 1:
        view = game.view(game.turn)
        if len(view.hand) == 2:
            views[view.seat] = view
        game.step(ExpertBot(len(game.events)))
    keeps = game.deals[0].keeps
    return [Seen(seat == DEALER, keeps[seat], views.get(1 - seat)) for seat in (PONE, DEALER)]


def surprise_at_keeps(seen: list[Seen], rates: Rates) -> float:
    priors = keep_priors.generate(rates)["priors"]
    return -np.mean([np.log(priors[int(one.deals), index_of(one.keep)]) for one in seen])


def surprise_after_play(seen: list[Seen], rates: Rates) -> float:
    model, surprises = ExpertModel(), []
    model.rates = rates
    for one in seen:
        tactics = Tactics(model)
        playouts = present_playouts(from_view(one.other_view), tactics, None)
        surprises.append(-np.log(playouts.weight[playouts.their_keep == index_of(one.keep)].sum()))
    return np.mean(surprises)


def flush_odds(seen: list[Seen]) -> float:
    """Among keeps of four different ranks, against those of suits drawn by chance."""
    unpaired = [one.keep for one in seen if len({card.rank for card in one.keep}) == HAND_SIZE]
    flushes = sum(len({card.suit for card in keep}) == 1 for keep in unpaired)
    return flushes / (len(unpaired) - flushes) * (SUITS ** (HAND_SIZE - 1) - 1)


def run(deals: int = _DEALS) -> Iterator[Figure]:
    seen = list(chain(*in_parallel(first_deal, range(deals))))
    shipped = EXPERT.rates
    tried = [
        shipped._replace(keep_tolerance=tolerance, random_keeps=share)
        for tolerance, share in product((0.1, 0.2, 0.3, 0.4, 0.5, 0.6), (0.001, 0.01, 0.03, 0.1))
    ]
    fitted = min(tried, key=partial(surprise_at_keeps, seen))
    tried = [fitted._replace(stray_plays=twentieths / 20) for twentieths in range(1, 9)]
    fitted = min(tried, key=partial(surprise_after_play, [one for one in seen if one.other_view]))
    fitted = fitted._replace(flush_preference=flush_odds(seen))
    for name in ("keep_tolerance", "random_keeps", "flush_preference", "stray_plays"):
        yield Figure(f"The rate {name}", getattr(fitted, name), f"{getattr(shipped, name)} ships")
    for name, surprise in (("keeps", surprise_at_keeps), ("cards", surprise_after_play)):
        known = [one for one in seen if one.other_view]
        excess = surprise(known, shipped) - surprise(known, fitted)
        yield Figure(f"The shipped rates' extra surprise at {name}, nats", excess, at_most=0.02)
