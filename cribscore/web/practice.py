"""Puzzles. Each is made from its kind and a seed, so the pages need keep only those two."""

from typing import Any

from cribscore.arguments import one_of
from cribscore.bots import GreedyBot, QuickBot
from cribscore.cards import Card, card_texts, parse_cards
from cribscore.errors import IllegalMoveError
from cribscore.game import Game, Phase, derive, has_choice, seed_text
from cribscore.report import YOU, faces, judgement
from cribscore.scoring import count_hand
from cribscore.strategy.advice import advise, by_total
from cribscore.strategy.grading import is_mistake
from cribscore.web.analysis import counted
from cribscore.web.request import Request
from cribscore.web.scenes import scenes_of, turn_of

_KINDS = ("throw", "count", "peg")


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
            "count": counted(score, (*hand, starter)),
        }
    game, seat = _position(kind, seed)
    view, cards = game.view(seat), parse_cards(request.text("answer"))
    if len(cards) != (view.rules.cards_discarded if kind == "throw" else 1) or not set(
        cards
    ) <= set(view.legal):
        raise IllegalMoveError("that is not a move in this position")
    choices = by_total(advise(view)) if kind == "throw" else advise(view)
    decision, words = judgement(view, choices, cards)
    return {
        "right": not is_mistake(decision),
        "lost": max(decision.points_lost, 0),
        "words": faces(words),
        "best": card_texts(decision.best.cards),
    }


def _read(request: Request) -> tuple[str, str]:
    one_of("kind", request.text("kind"), _KINDS)
    return request.text("kind"), seed_text(request.text("seed"))


def _position(kind: str, seed: str) -> tuple[Game, int]:
    """A throw at the start of a game, or one of the first real choices in its play, and whose."""
    game, bot = Game(seed=seed), QuickBot(seed)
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
