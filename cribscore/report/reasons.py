"""Two moves set side by side, with the reasons for the better."""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from cribscore.cards import DECK, RANK_LETTERS, Card, keep_text, rank_text
from cribscore.discard import hand_points
from cribscore.game import Phase, View
from cribscore.report.tables import Table
from cribscore.scoring import RANKS, SUITS
from cribscore.strategy.advice import Choice, explain_choice, name_of
from cribscore.text import listed, percent

# A cut that adds less than this to a keep's lowest score is no great help.
_HELPFUL = 3
_MOST_CUTS = 4


def runner_up(choices: Sequence[Choice]) -> Choice | None:
    """The best of the moves that differ from the first in their ranks."""
    best = rank_text(choices[0].cards)
    return next((choice for choice in choices if rank_text(choice.cards) != best), None)


def reasons_for(view: View, best: Choice, other: Choice) -> str:
    if view.phase is Phase.DISCARD:
        return for_throws(view.hand, best, other)
    return explain_choice(best, other)


def for_throws(hand: Collection[Card], best: Choice, other: Choice) -> str:
    """`explain_choice`, and the cuts that help each keep."""
    sentences = [explain_choice(best, other)]
    for choice in (best, other):
        if cuts := helpful_cuts(hand, choice.cards):
            sentences.append(f"After throwing {name_of(choice)}, the best cuts are {cuts}.")
    return "\n".join(sentences)


def helpful_cuts(hand: Collection[Card], throw: Collection[Card]) -> str:
    """The ranks that do most for the keep, each with the least that it then scores."""
    starters = np.array([card.id for card in DECK if card not in hand])
    points = hand_points([tuple(sorted(set(hand) - set(throw)))], starters)[0]
    by_rank = {rank: points[starters // SUITS == rank] for rank in range(RANKS)}
    least = {rank: int(scores.min()) for rank, scores in by_rank.items() if len(scores)}
    helpful = [rank for rank in least if least[rank] >= points.min() + _HELPFUL]
    best = sorted(helpful, key=lambda rank: -least[rank])[:_MOST_CUTS]
    return ", then ".join(
        f"{listed([RANK_LETTERS[rank] for rank in ranks], 'or')} for {score}"
        for score, ranks in groupby(best, key=least.__getitem__)
    )


def side_by_side(hand: Collection[Card], choices: Sequence[Choice]) -> Table:
    """A column for each discard."""
    columns: Table = [("Throw", "Keep", "Hand", "Crib", "Pegging", "Net", "Win")]
    for choice in choices:
        keep = keep_text(sorted(set(hand) - set(choice.cards)))
        points = (f"{value:+z.2f}" for value in (*choice.parts.values(), choice.points))
        columns.append((name_of(choice), keep, *points, percent(choice.win)))
    return list(zip(*columns, strict=True))
