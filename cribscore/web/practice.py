"""Sets a puzzle, and grades an answer to it."""

from typing import Any

from cribscore.arguments import one_of
from cribscore.cards import card_texts, parse_cards
from cribscore.errors import IllegalMoveError
from cribscore.game import seed_text
from cribscore.report import YOU, faces, judgement
from cribscore.scoring import count_hand
from cribscore.strategy.grading import Decision, is_mistake, judge
from cribscore.web.analysis import counted
from cribscore.web.puzzles import (
    KINDS,
    allows,
    choices_in,
    hand_to_count,
    kind_of_miscount,
    position_of,
    seed_to_tempt,
)
from cribscore.web.request import Request
from cribscore.web.scenes import scenes_of, turn_of

_MOST_TRIED = 40


def seed_for(request: Request) -> dict[str, Any]:
    """A puzzle in which one kind of mistake is the tempting one, if such is soon found."""
    (kind, start), mistake = _read(request), request.text("mistake")
    for number in range(_MOST_TRIED):
        seed = seed_text(seed_to_tempt(mistake, start, number))
        if allows(kind, seed, mistake) and (kind == "count" or _tempting(kind, seed) == mistake):
            break
    return {"kind": kind, "seed": seed}


def _tempting(kind: str, seed: str) -> str | None:
    """The kind of the least mistake that can be made."""
    view, choices = choices_in(kind, seed)
    return next(filter(None, (judge(0, view, choices, c.cards).kind for c in choices)), None)


def puzzle(request: Request) -> dict[str, Any]:
    kind, seed = _read(request)
    if kind == "count":
        hand, starter, crib = hand_to_count(seed)
        return {"cards": card_texts([*hand, starter]), "crib": crib}
    game, seat = position_of(kind, seed)
    names = [YOU if other == seat else "They" for other in range(game.rules.players)]
    scene = scenes_of(game, game.deals[-1], seat, names)[-1]
    return {"turn": turn_of(game.view(seat)), "scene": scene}


def grade(request: Request) -> dict[str, Any]:
    kind, seed = _read(request)
    if kind == "count":
        hand, starter, crib = hand_to_count(seed)
        score, said = count_hand(hand, starter, crib), request.points("answer")
        lost = abs(score.points - said)
        words = f"You said {said}." if lost else ""
        return {
            "right": not lost,
            "lost": lost,
            "words": words,
            "mistake": kind_of_miscount(score, said),
            "count": counted(score, (*hand, starter)),
        }
    decision, words = decision_in(kind, seed, request.text("answer"))
    return {
        "right": not is_mistake(decision),
        "lost": max(decision.points_lost, 0),
        "words": faces(words),
        "best": card_texts(decision.best.cards),
        "mistake": decision.kind,
    }


def decision_in(kind: str, seed: str, answer: str) -> tuple[Decision, str]:
    """The grade of a throw or a card, with its reasons."""
    (view, choices), cards = choices_in(kind, seed), parse_cards(answer)
    size = view.rules.cards_discarded if kind == "throw" else 1
    if len(cards) != size or not set(cards) <= set(view.legal):
        raise IllegalMoveError("that is not a move in this position")
    return judgement(view, choices, cards)


def _read(request: Request) -> tuple[str, str]:
    one_of("kind", request.text("kind"), KINDS)
    return request.text("kind"), seed_text(request.text("seed"))
