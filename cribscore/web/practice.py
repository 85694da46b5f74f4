"""Puzzles. Each is made from its kind and a seed, so the pages need keep only those two."""

from itertools import combinations
from typing import Any

from cribscore.arguments import one_of
from cribscore.bots import GreedyBot, QuickBot
from cribscore.cards import Card, card_texts, parse_cards
from cribscore.errors import IllegalMoveError
from cribscore.game import Game, Phase, View, derive, has_choice, seed_text
from cribscore.report import YOU, faces, judgement
from cribscore.scoring import Kind, Score, count_hand
from cribscore.strategy.advice import Choice, MistakeKind, advise, by_total
from cribscore.strategy.grading import is_mistake, judge
from cribscore.web.analysis import counted
from cribscore.web.request import Request
from cribscore.web.scenes import scenes_of, turn_of

_KINDS = ("throw", "count", "peg")
# A puzzle whose seed starts so is set near the end of a game.
_LATE = "late "
_MOST_TRIED = 40
_IN_THE_PLAY = (MistakeKind.MISSED_POINTS, MistakeKind.OFFERED_REPLY)
_MISSED = {
    Kind.FIFTEEN: "missed fifteens",
    Kind.RUN: "missed runs",
    Kind.FLUSH: "missed a flush",
    Kind.NOBS: "missed his nobs",
    **dict.fromkeys((Kind.PAIR, Kind.ROYAL_PAIR, Kind.DOUBLE_ROYAL_PAIR), "missed pairs"),
}


def seed_for(request: Request) -> dict[str, Any]:
    """A puzzle in which one kind of mistake is the tempting one, if such is soon found."""
    mistake, start = request.text("mistake"), seed_text(request.text("seed"))
    is_a_move = mistake in list(MistakeKind)
    kind = "peg" if mistake in _IN_THE_PLAY else "throw" if is_a_move else "count"
    for number in range(_MOST_TRIED):
        seed = f"{_LATE * (mistake == MistakeKind.IGNORED_SCORE)}{start} {number}"
        if is_a_move:
            view, choices = _choices(kind, seed)
            kinds = (judge(0, view, choices, choice.cards).kind for choice in choices)
            is_found = next(filter(None, kinds), None) == mistake
        else:
            combos = count_hand(*_hand_to_count(seed)).combos
            is_found = mistake not in _MISSED.values() or mistake in (
                _MISSED[c.kind] for c in combos
            )
        if is_found:
            break
    return {"kind": kind, "seed": seed}


def puzzle(request: Request) -> dict[str, Any]:
    kind, seed = _read(request)
    if kind == "count":
        hand, starter, crib = _hand_to_count(seed)
        return {"cards": card_texts([*hand, starter]), "crib": crib}
    game, seat = _position(kind, seed)
    names = [YOU if other == seat else "They" for other in range(game.rules.players)]
    scene = scenes_of(game, game.deals[-1], seat, names)[-1]
    return {"turn": turn_of(game.view(seat)), "scene": scene}


def grade(request: Request) -> dict[str, Any]:
    kind, seed = _read(request)
    if kind == "count":
        hand, starter, crib = _hand_to_count(seed)
        score, said = count_hand(hand, starter, crib), request.points("answer")
        lost = abs(score.points - said)
        words = f"You said {said}." if lost else ""
        return {
            "right": not lost,
            "lost": lost,
            "words": words,
            "mistake": _miscount(score, said),
            "count": counted(score, (*hand, starter)),
        }
    (view, choices), cards = _choices(kind, seed), parse_cards(request.text("answer"))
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


def _miscount(score: Score, said: int) -> str | None:
    """What was missed, where the fewest combinations that make up the gap are all of one kind."""
    if said >= score.points:
        return "counted too many" if said > score.points else None
    for size in range(1, len(score.combos) + 1):
        fitting = (
            some
            for some in combinations(score.combos, size)
            if sum(c.points for c in some) == score.points - said
        )
        if kinds := {_MISSED[combo.kind] for some in fitting for combo in some}:
            return kinds.pop() if len(kinds) == 1 else "counted too few"
    return "counted too few"


def _choices(kind: str, seed: str) -> tuple[View, tuple[Choice, ...]]:
    game, seat = _position(kind, seed)
    view = game.view(seat)
    is_by_total = kind == "throw" and not seed.startswith(_LATE)
    return view, by_total(advise(view)) if is_by_total else advise(view)


def _read(request: Request) -> tuple[str, str]:
    one_of("kind", request.text("kind"), _KINDS)
    return request.text("kind"), seed_text(request.text("seed"))


def _position(kind: str, seed: str) -> tuple[Game, int]:
    """A throw at the start of a game, or one of the first real choices in its play, and whose."""
    scores = [106 + luck % 12 for luck in derive(seed, "scores", 0, 2)]
    is_late = kind == "throw" and seed.startswith(_LATE)
    game, bot = Game(seed=seed, scores=scores if is_late else None), QuickBot(seed)
    to_skip = derive(seed, "puzzle", 0, 1)[0] % 5
    while kind == "peg":
        view = game.view(game.waiting[0])
        if view.phase is Phase.PLAY and has_choice(view):
            if not to_skip:
                return game, view.seat
            to_skip -= 1
        game.step(bot)
    return game, 0


def _hand_to_count(seed: str) -> tuple[tuple[Card, ...], Card, bool]:
    """A good player's keep or, one time in four, a crib. Its cards are in no order."""
    game = Game(seed=seed)
    while game.phase is Phase.DISCARD:
        game.step(GreedyBot())
    deal, crib = game.deals[0], derive(seed, "puzzle", 0, 1)[0] % 4 == 0
    return deal.discards[0] + deal.discards[1] if crib else deal.keeps[0], deal.starter, crib
