"""The review of a finished game against bots."""

from typing import Any

from cribscore import strategy
from cribscore.cards import card_texts
from cribscore.game import (
    Phase,
    replay,
)
from cribscore.report import (
    cost_of,
    faces,
    markup,
    names_of,
    page_style,
    reasons_for,
    report_of,
)
from cribscore.strategy.advice import headline, name_of
from cribscore.strategy.grading import Decision, gravity, is_mistake
from cribscore.web.request import Request
from cribscore.web.saved import SEAT, finished_game
from cribscore.web.scenes import scenes_of


def review(request: Request) -> dict[str, Any]:
    """The player's own mistakes, worst first and each with its position, and the whole report."""
    game = finished_game(request)
    found, names = strategy.review(game), names_of(game)
    own = {d.view: d for d in found.decisions if d.view.seat == SEAT and is_mistake(d)}
    mistakes = []
    for _, before, seat, _ in replay(game):
        if seat == SEAT and (made := own.get(before.view(seat))):
            scene = scenes_of(before, before.deals[-1], seat, names)[-1]
            mistakes.append((gravity(made), _mistake(made) | {"scene": scene}))
    return {
        "mistakes": [mistake for _, mistake in sorted(mistakes, key=lambda entry: -entry[0])],
        "html": markup(report_of(found)),
        "style": page_style(),
    }


def _mistake(made: Decision) -> dict[str, Any]:
    verb = "Throw" if made.view.phase is Phase.DISCARD else "Lay"
    why = headline(made.best, made.chosen)
    return {
        "title": f"Deal {made.deal + 1}: {made.kind}, for {cost_of(made)}",
        "hand": card_texts(sorted(made.view.hand)),
        "chosen": card_texts(made.chosen.cards),
        "best": card_texts(made.best.cards),
        "words": faces(f"{verb} {name_of(made.best)}, not {name_of(made.chosen)}: {why}."),
        "figures": faces(reasons_for(made.view, made.best, made.chosen)),
    }
