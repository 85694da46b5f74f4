"""Advice on a move in a game, in words."""

from collections.abc import Sequence

from cribscore import strategy
from cribscore.cards import Card, card_text
from cribscore.game import Phase, View
from cribscore.report.reasons import reasons_for, runner_up
from cribscore.strategy.advice import Choice
from cribscore.strategy.grading import judge
from cribscore.text import percent


def hint_for(view: View) -> tuple[tuple[Card, ...], str]:
    """The cards to throw or lay, and why."""
    verb = "Throw" if view.phase is Phase.DISCARD else "Lay"
    best, *_ = choices = strategy.advise(view)
    words = f"{verb} {card_text(best.cards)}, for a chance of {percent(best.win)} to win."
    second = runner_up(choices)
    return best.cards, f"{words} {reasons_for(view, best, second)}" if second else words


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
