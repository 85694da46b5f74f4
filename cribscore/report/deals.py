"""One deal told move by move, with the grade of each decision where it fell."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribscore.cards import card_text
from cribscore.event import Event
from cribscore.game import (
    Claimed,
    Muggins,
    Phase,
    Shown,
    StarterTurned,
    events_of_this_deal,
    points_of,
)
from cribscore.scoring import CountEnded, Played
from cribscore.strategy.advice import is_toss_up, name_of
from cribscore.strategy.grading import Decision, Miscount, gravity, is_mistake

PLAY_HEADINGS = ("Who", "Card", "Count", "Points", "Note")


class Line(NamedTuple):
    """One thing that a seat did."""

    seat: int
    what: str
    count_after: str
    points: int
    call: str
    decision: Decision | None = None


def lines_of(events: Sequence[Event], decisions: Sequence[Decision]) -> Iterator[Line]:
    """From the cut to the crib."""
    by_cards_laid = {
        sum(isinstance(event, Played) for event in events_of_this_deal(decision.view)): decision
        for decision in decisions
        if decision.view.phase is Phase.PLAY
    }
    laid = 0
    for event in events:
        points = points_of(event)
        if isinstance(event, Played):
            what, call = card_text([event.card]), str(event.score) if points else ""
            yield Line(event.seat, what, str(event.count), points, call, by_cards_laid.get(laid))
            laid += 1
        elif isinstance(event, StarterTurned | CountEnded) and points:
            yield Line(event.seat, event.score.combos[0].kind.replace("_", " "), "", points, "")
        elif isinstance(event, Shown | Claimed):
            missed = "" if points == event.score.points else f", worth {event.score.points}"
            what = "crib" if event.crib else "hand"
            yield Line(event.seat, what, "", points, f"{card_text(event.cards)}{missed}")
        elif isinstance(event, Muggins):
            yield Line(event.seat, "muggins", "", points, "")


def grade(decision: Decision) -> str:
    if decision.best is decision.chosen:
        return "best"
    if is_toss_up(decision.best, decision.chosen):
        return f"a toss-up with {name_of(decision.best)}"
    if not is_mistake(decision):
        return f"{name_of(decision.best)} is better, but hardly wins more"
    return f"{name_of(decision.best)} is better, by {cost_of(decision)}"


def cost_of(mistake: Decision | Miscount) -> str:
    """In the chance of winning, unless most of it is in skunks."""
    if isinstance(mistake, Miscount) or mistake.loss >= gravity(mistake) / 2:
        return f"{mistake.loss:.1%}"
    return f"{mistake.best.match_points - mistake.chosen.match_points:.3f} match points"
