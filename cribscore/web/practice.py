"""Sets a puzzle, and grades an answer to it."""

from typing import Any

from cribscore.arguments import one_of
from cribscore.cards import card_texts, parse_cards
from cribscore.errors import IllegalMoveError
from cribscore.game import seed_text
from cribscore.report import YOU, faces, judgement
from cribscore.scoring import count_hand
from cribscore.strategy.advice import MistakeKind
from cribscore.strategy.grading import is_mistake, judge
from cribscore.web.analysis import counted
from cribscore.web.puzzles import (
    KINDS,
    LATE,
    MISSED,
    choices_in,
    hand_to_count,
    kind_of_miscount,
    position_of,
)
from cribscore.web.request import Request
from cribscore.web.scenes import scenes_of, turn_of

_MOST_TRIED = 40
_IN_THE_PLAY = (MistakeKind.MISSED_POINTS, MistakeKind.OFFERED_REPLY)


def seed_for(request: Request) -> dict[str, Any]:
    """A puzzle in which one kind of mistake is the tempting one, if such is soon found."""
    mistake, start = request.text("mistake"), seed_text(request.text("seed"))
    is_a_move = mistake in list(MistakeKind)
    kind = "peg" if mistake in _IN_THE_PLAY else "throw" if is_a_move else "count"
    for number in range(_MOST_TRIED):
        seed = f"{LATE * (mistake == MistakeKind.IGNORED_SCORE)}{start} {number}"
        if is_a_move:
            view, choices = choices_in(kind, seed)
            kinds = (judge(0, view, choices, choice.cards).kind for choice in choices)
            is_found = next(filter(None, kinds), None) == mistake
        else:
            combos = count_hand(*hand_to_count(seed)).combos
            is_found = mistake not in MISSED.values() or mistake in (MISSED[c.kind] for c in combos)
        if is_found:
            break
    return {"kind": kind, "seed": seed}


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
    (view, choices), cards = choices_in(kind, seed), parse_cards(request.text("answer"))
    if len(cards) != (view.rules.cards_discarded if kind == "throw" else 1) or not set(
        cards
    ) <= set(view.legal):
        raise IllegalMoveError("that is not a move in this position")
    decision, words = judgement(view, choices, cards)
    return {
        "right": not is_mistake(decision),
        "lost": max(decision.points_lost, 0),
        "words": faces(words),
        "best": card_texts(decision.best.cards),
        "mistake": decision.kind,
    }


def _read(request: Request) -> tuple[str, str]:
    one_of("kind", request.text("kind"), KINDS)
    return request.text("kind"), seed_text(request.text("seed"))
