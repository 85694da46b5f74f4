"""How a fitted opponent differs from an expert, in words."""

from collections.abc import Iterator

import numpy as np

from cribscore.cards import rank_name
from cribscore.discard import (
    DEALT,
    EXPERT,
    THROW_PLACES,
    THROWN,
    FittedHabits,
    Opponent,
    habits_in,
    summed_by_pair,
    throw_of,
)
from cribscore.scoring import COPIES, RANKS, rank_counts, ways
from cribscore.text import counted, percent, sentence

_FEW_DEALS = 30
# A rank is worth naming if its share of their throws is this far from an expert's.
_NOTABLE_SHARE, _MOST_RANKS = 0.04, 3


def opponent_words(opponent: Opponent) -> list[str]:
    """A paragraph for each seat."""
    habits = habits_in(opponent)
    return [" ".join(map(sentence, _seat_words(habits, place))) for place in range(2)]


def _seat_words(habits: FittedHabits, place: int) -> Iterator[str]:
    seat, crib = (("pone", "your crib"), ("dealer", "their own crib"))[place]
    deals = habits.fits[place].deals
    if not deals:
        yield f"as {seat}, they were not seen, so they are taken to throw as an expert does"
        return
    dealt = ways(DEALT, np.full(RANKS, COPIES))
    dealt /= dealt.sum()
    experts = np.eye(len(THROW_PLACES))[EXPERT.choices[place]]
    theirs, usual = (
        summed_by_pair(chances, throw_of()) for chances in (habits.chances[place], experts)
    )
    alike = percent(dealt @ (theirs * usual).sum(axis=1), 0)
    yield f"as {seat}, they were seen in {counted(deals, 'deal')}"
    yield f"they make an expert's throw about {alike} of the time"

    # What I throw with it is taken to be what an expert would.
    mine = EXPERT.rest_of_crib((), place).sum(axis=1)
    more = mine @ (habits.average_cribs - EXPERT.average_cribs)[1 - place]
    change = (
        f"{abs(more):.1f} points {'more' if more > 0 else 'less'} than"
        if round(more, 1)
        else "the same as"
    )
    yield f"{crib} averages {change} with an expert's throws"

    shares, usual_shares = (dealt @ pairs @ (rank_counts(THROWN) > 0) for pairs in (theirs, usual))
    for rank in np.argsort(-np.abs(shares - usual_shares))[:_MOST_RANKS].tolist():
        if abs(shares[rank] - usual_shares[rank]) >= _NOTABLE_SHARE:
            often = f"{shares[rank]:.0%} of deals, and an expert in {usual_shares[rank]:.0%}"
            yield f"they throw {rank_name(rank + 1)} in {often}"
    if deals < _FEW_DEALS:
        yield "with so few deals, this leans towards the expert"
