"""The review of a finished game against bots."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from cribscore import strategy
from cribscore.cards import card_texts
from cribscore.game import Claim, Phase, Resign, View, replay
from cribscore.report import (
    aloud,
    cost_of,
    faces,
    lost_by_resigning,
    markup,
    names_of,
    page_style,
    reasons_for,
    report_of,
    resignation_words,
)
from cribscore.strategy.advice import headline, name_of
from cribscore.strategy.grading import Decision, Miscount, Review, gravity, is_mistake
from cribscore.web.puzzles import kind_of_miscount
from cribscore.web.request import Request
from cribscore.web.saved import SEAT, finished_game
from cribscore.web.scenes import scenes_of


class _Mistake(NamedTuple):
    cost: float
    shown: dict[str, Any]


def review(request: Request) -> dict[str, Any]:
    """The player's own mistakes, worst first and each with its position, and the whole report."""
    found = strategy.review(finished_game(request))
    mistakes = sorted(_mistakes(found), key=lambda mistake: -mistake.cost)
    return {
        "mistakes": [mistake.shown for mistake in mistakes],
        "html": markup(report_of(found)),
        "style": page_style(),
    }


def _mistakes(found: Review) -> Iterator[_Mistake]:
    game = found.game
    names = names_of(game)
    decisions = {d.view: d for d in found.decisions if d.view.seat == SEAT and is_mistake(d)}
    miscounts = {(m.deal, m.claim.crib): m for m in found.miscounts if m.claim.seat == SEAT}
    for deal, before, seat, move in replay(game):
        if seat != SEAT:
            continue
        view, mistake = before.view(seat), None
        if isinstance(move, Resign):
            if words := resignation_words(found, names):
                mistake = _resignation(deal, lost_by_resigning(found, seat), words, view)
        elif isinstance(move, Claim):
            if wrong := miscounts.get((deal, view.counting_crib)):
                mistake = _miscount(wrong, view)
        elif view in decisions:
            mistake = _move(decisions[view])
        if mistake:
            # The last hand that was counted is not the one at issue.
            scene = scenes_of(before, before.deals[-1], seat, names)[-1] | {"show": None}
            yield mistake._replace(shown=mistake.shown | {"scene": scene})


def _move(made: Decision) -> _Mistake:
    verb = "Throw" if made.view.phase is Phase.DISCARD else "Lay"
    why = headline(made.best, made.chosen)
    shown = {
        "title": f"Deal {made.deal + 1}: {made.kind}",
        "cost": cost_of(made),
        "hand": card_texts(sorted(made.view.hand)),
        "chosen": card_texts(made.chosen.cards),
        "best": card_texts(made.best.cards),
        "words": faces(f"{verb} {name_of(made.best)}, not {name_of(made.chosen)}: {why}."),
        "figures": faces(reasons_for(made.view, made.best, made.chosen)),
    }
    return _Mistake(gravity(made), shown)


def _miscount(wrong: Miscount, view: View) -> _Mistake:
    claimed, score = wrong.claim.claimed, wrong.claim.score
    shown = {
        "title": f"Deal {wrong.deal + 1}: {kind_of_miscount(score, claimed)}",
        "cost": cost_of(wrong),
        "hand": card_texts(view.to_count),
        "starter": str(view.starter),
        "words": f"You claimed {claimed}, and it was worth {score.points}. {aloud(score)}",
    }
    return _Mistake(wrong.loss, shown)


def _resignation(deal: int, chance: float, words: str, view: View) -> _Mistake:
    shown = {
        "title": f"Deal {deal + 1}: resigned",
        "cost": f"{chance:.1%}",
        "hand": card_texts(sorted(view.hand)),
        "words": words,
    }
    return _Mistake(chance, shown)
