"""Advice on a move in a game, in words."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from cribscore import strategy
from cribscore.cards import RANK_LETTERS, Card, card_text, ids_left, keep_text, rank_text
from cribscore.discard import hand_points
from cribscore.game import Phase, View
from cribscore.report.model import Table
from cribscore.report.wording import YOU
from cribscore.scoring import RANKS, SUITS
from cribscore.strategy.advice import (
    TO_THE_MOVER,
    Choice,
    Voice,
    explanation,
    headline,
    name_of,
)
from cribscore.strategy.grading import judge
from cribscore.text import (
    DEALER_PERSON,
    PONE_PERSON,
    SECOND_PERSON,
    THIRD_PERSON,
    Person,
    listed,
    percent,
)

# A cut that adds less than this to a keep's lowest score is no great help.
_HELPFUL = 3
_MOST_CUTS = 4


def runner_up(choices: Sequence[Choice]) -> Choice | None:
    """The best of the moves that differ from the first in their ranks."""
    best = rank_text(choices[0].cards)
    return next((choice for choice in choices if rank_text(choice.cards) != best), None)


def voice_for(view: View, names: Sequence[str]) -> Voice:
    """The player named "You" is the reader. Any others are spoken of by their seats."""
    if names[view.seat] == YOU:
        return TO_THE_MOVER
    if view.rules.players > 2:
        return Voice(THIRD_PERSON, Person("the opposition", "the opposition's"))
    if YOU in names:
        return Voice(THIRD_PERSON, SECOND_PERSON)
    return Voice(DEALER_PERSON, PONE_PERSON) if view.own_crib else Voice(PONE_PERSON, DEALER_PERSON)


def reasons_for(view: View, best: Choice, other: Choice, voice: Voice = TO_THE_MOVER) -> str:
    if view.phase is Phase.DISCARD:
        return for_throws(view.hand, best, other, voice)
    return explanation(best, other, voice)


def for_throws(
    hand: Collection[Card], best: Choice, other: Choice, voice: Voice = TO_THE_MOVER
) -> str:
    """The explanation, and the cuts that help each keep."""
    sentences = [explanation(best, other, voice)]
    for choice in (best, other):
        if choice.will_count("hand") and (cuts := helpful_cuts(hand, choice.cards)):
            sentences.append(f"After throwing {name_of(choice)}, the best cuts are {cuts}.")
    return "\n".join(sentences)


def helpful_cuts(hand: Collection[Card], throw: Collection[Card]) -> str:
    """The ranks that do most for the keep, each with the least that it then scores."""
    starters = np.array(ids_left(hand))
    points = hand_points([tuple(sorted(set(hand) - set(throw)))], starters)[0]
    by_rank = {rank: points[starters // SUITS == rank] for rank in range(RANKS)}
    least = {rank: int(scores.min()) for rank, scores in by_rank.items() if len(scores)}
    helpful = [rank for rank in least if least[rank] >= points.min() + _HELPFUL]
    helpful.sort(key=lambda rank: -least[rank])
    # All of a tie is named, or none of it.
    best = [rank for rank in helpful if least[rank] >= least[helpful[:_MOST_CUTS][-1]]]
    return ", then ".join(
        f"{listed([RANK_LETTERS[rank] for rank in ranks], 'or')} for {score}"
        for score, ranks in groupby(best, key=least.__getitem__)
    )


def side_by_side(hand: Collection[Card], choices: Sequence[Choice]) -> Table:
    """A column for each discard."""
    columns: Table = [("Throw", "Keep", "Hand", "Crib", "Pegging", "Total", "Win")]
    for choice in choices:
        keep = keep_text(sorted(set(hand) - set(choice.cards)))
        parts = (f"{value:+z.2f}" for value in (*choice.parts.values(), choice.points))
        columns.append((name_of(choice), keep, *parts, percent(choice.win)))
    *points, wins = zip(*columns, strict=True)
    return points if choices[0].is_by_points else [*points, wins]


class Hint(NamedTuple):
    cards: tuple[Card, ...]
    words: str  # One sentence.
    figures: str  # For those who ask.


def hint_for(view: View) -> Hint:
    best, *_ = choices = strategy.advise(view)
    move = f"{'Throw' if view.phase is Phase.DISCARD else 'Lay'} {card_text(best.cards)}"
    second, chance = runner_up(choices), f"Your chance of winning is then {percent(best.win)}."
    if second is None:
        return Hint(best.cards, f"{move}: there is no other choice.", chance)
    figures = f"{chance} {reasons_for(view, best, second)}"
    return Hint(best.cards, f"{move}: {headline(best, second)}.", figures)


def judgement(
    view: View, choices: Sequence[Choice], cards: Sequence[Card]
) -> tuple[strategy.Decision, str]:
    """A move against the best one or, if it is the best, against the next."""
    decision = judge(0, view, choices, cards)
    if decision.best is not decision.chosen:
        return decision, reasons_for(view, decision.best, decision.chosen)
    second = runner_up([decision.chosen, *choices])
    why = reasons_for(view, decision.chosen, second) if second else "There is no other choice."
    return decision, f"{card_text(decision.chosen.cards)} is best. {why}"
