"""How a fitted opponent differs from an expert, in words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cribscore.cards import rank_name
from cribscore.data import Array
from cribscore.discard import EXPERT, FittedModel, Opponent, model_in
from cribscore.scoring import RANKS
from cribscore.text import counted, percent, sentence

_FEW_DEALS = 30
# A rank is worth naming if its share of their throws is this far from an expert's.
_NOTABLE_SHARE, _MOST_RANKS = 0.04, 3


class Throwing(NamedTuple):
    """What a player was seen to do, by `[deal]` or `[deal, card]`."""

    own_crib: Array
    is_best: Array  # Whether no throw had a higher total.
    ranks: Array
    best_ranks: Array


def opponent_words(opponent: Opponent, seen: Throwing) -> list[str]:
    """A paragraph for each seat. Only the crib's average comes from the fit."""
    by_seat = (Throwing(*(part[seen.own_crib == place] for part in seen)) for place in range(2))
    return [
        " ".join(map(sentence, _seat_words(model_in(opponent), place, throws)))
        for place, throws in enumerate(by_seat)
    ]


def _seat_words(model: FittedModel, place: int, seen: Throwing) -> Iterator[str]:
    seat, crib = (("pone", "your crib"), ("dealer", "their own crib"))[place]
    deals = len(seen.is_best)
    if not deals:
        yield f"as {seat}, they were not seen, so they are taken to throw as an expert does"
        return
    yield f"as {seat}, they were seen in {counted(deals, 'deal')}"
    yield f"they made an expert's throw in {percent(seen.is_best.mean(), 0)} of them"
    # What I throw with it is taken to be what an expert would.
    mine = EXPERT.rest_of_crib((), place).sum(axis=1)
    more = mine @ (model.average_cribs - EXPERT.average_cribs)[1 - place]
    change = (
        f"{abs(more):.1f} points {'more' if more > 0 else 'less'} than"
        if round(more, 1)
        else "the same as"
    )
    yield f"{crib} averages {change} with an expert's throws"

    shares, usual_shares = (
        (ranks[..., None] == np.arange(RANKS)).any(axis=1).mean(axis=0)
        for ranks in (seen.ranks, seen.best_ranks)
    )
    for rank in np.argsort(-np.abs(shares - usual_shares))[:_MOST_RANKS].tolist():
        if abs(shares[rank] - usual_shares[rank]) >= _NOTABLE_SHARE:
            often = f"{shares[rank]:.0%} of them, where an expert would in {usual_shares[rank]:.0%}"
            yield f"they threw {rank_name(rank + 1)} in {often}"
    if deals < _FEW_DEALS:
        yield "with so few deals, the fit leans towards the expert"
