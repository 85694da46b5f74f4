"""A game against a bot. The pages keep its record, and send it with every move."""

from typing import Any, cast

from cribscore import strategy, svg
from cribscore.arguments import one_of
from cribscore.bots import BUILT_IN
from cribscore.cards import card_text, card_texts
from cribscore.errors import CribbageError, IllegalMoveError
from cribscore.event import Event, told
from cribscore.game import (
    Claimed,
    Game,
    Phase,
    Player,
    Rules,
    Shown,
    View,
    derive,
    events_of_this_deal,
    moves_by,
    opening,
    points_of,
    take_back,
)
from cribscore.report import (
    YOU,
    aloud,
    body_of,
    faces,
    hint_for,
    is_silent,
    names_of,
    page_style,
    possessive,
    skunk_words,
)
from cribscore.scoring import Played
from cribscore.web.request import Request

_SEAT = 0


def new_game(request: Request) -> dict[str, Any]:
    name = request.text("bot")
    one_of("bot", name, BUILT_IN)
    terms = {rule: request.text(rule) for rule in ("variant", "counting") if request.text(rule)}
    rules = Rules(target=cast(int, request.number("target") or None), **cast(dict[str, Any], terms))
    game = Game(rules, seed=request.text("seed") or None)
    game.meta = {"names": [YOU, name.capitalize()], "bot": name}
    return _state(game)


def move(request: Request) -> dict[str, Any]:
    """Make the move given, if there is one, and then the bot's."""
    game = _game(request)
    if request.flag("undo"):
        take_back(game, _SEAT)
    elif request.text("claim"):
        game.claim(request.number("claim"), seat=_SEAT)
    elif cards := request.text("cards"):
        (game.discard if game.phase is Phase.DISCARD else game.play)(cards, seat=_SEAT)
    while game.waiting and _SEAT not in game.waiting:
        game.step(_bot(game))
    return _state(game)


def hint(request: Request) -> dict[str, Any]:
    view = _game(request).view(_SEAT)
    if not view.legal:
        raise IllegalMoveError("there is nothing to choose just now")
    cards, words = hint_for(view)
    return {"cards": card_texts(cards), "words": faces(words)}


def review(request: Request) -> dict[str, Any]:
    game = _game(request)
    if game.winner is None:
        raise IllegalMoveError("a review shows both hands, so it waits until the game is over")
    return {"html": body_of(strategy.review(game)), "style": page_style()}


def position_data(view: View) -> dict[str, Any]:
    """What one seat sees of the present deal."""
    laid = [event for event in events_of_this_deal(view) if isinstance(event, Played)]
    in_pile = len(laid) - len(view.pile)
    return {
        "phase": str(view.phase),
        "own_crib": view.own_crib,
        "scores": [view.scores[view.seat], view.scores[1 - view.seat]],
        "hand": card_texts(sorted(view.hand)),
        "legal": card_texts(view.legal),
        "to_pick": view.rules.cards_discarded if view.phase is Phase.DISCARD else 1,
        "discards": card_texts(view.discards),
        "starter": view.starter and str(view.starter),
        "count": view.count,
        "laid": [
            {"card": str(event.card), "mine": event.seat == view.seat, "earlier": place < in_pile}
            for place, event in enumerate(laid)
        ],
        "to_count": card_texts(view.to_count),
        "counting_crib": view.counting_crib,
    }


def _game(request: Request) -> Game:
    game = Game.from_json(request.text("record"))
    if game.rules.players != 2:
        raise CribbageError(f"this game is for {game.rules.players} players, and the app seats two")
    return game


def _bot(game: Game) -> Player:
    """Seeded by the position, so that a reload or an undo gets the same reply."""
    name = game.meta.get("bot")
    if not isinstance(name, str) or name not in BUILT_IN:
        name = "expert"
    bot = BUILT_IN[name]()
    if hasattr(bot, "reset"):
        bot.reset(derive(opening(game).seed, "bot", len(game.events), 8).hex())
    return bot


def _state(game: Game) -> dict[str, Any]:
    view, names = game.view(_SEAT), names_of(game)
    # A deal stays on show until the next throw, or the show would be gone before it was seen.
    is_between = view.phase is Phase.DISCARD and len(game.deals) > 1
    on_show = game.deals[-2] if is_between else game.deals[-1]
    events = view.events if len(game.deals) == 1 else on_show.events
    result = ""
    if game.winner is not None:
        score = f"{max(game.scores)} to {min(game.scores)}"
        result = f"{names[game.winner]} won, {score}. {skunk_words(game.rules, game.scores)}"
    return {
        "record": game.to_json(),
        "names": names,
        "board": svg.board(view, names=names),
        "position": position_data(view),
        "log": [_sentence(event, names) for event in events if _is_worth_telling(event)],
        "shows": [
            {
                "title": f"{possessive(names[event.seat])} {'crib' if event.crib else 'hand'}",
                "cards": card_texts([*event.cards, on_show.starter]),
                "points": points_of(event),
                "aloud": _count_aloud(event),
            }
            for event in on_show.events
            if isinstance(event, Shown | Claimed)
        ],
        "is_between_deals": is_between,
        "can_undo": moves_by(game, _SEAT) > 0,
        "can_review": game.winner is not None,
        "result": result.strip(),
    }


def _count_aloud(event: Shown | Claimed) -> str:
    words = aloud(event.score)
    if isinstance(event, Claimed) and event.claimed != event.score.points:
        return f"Claimed {event.claimed}, but worth {event.score.points}. {words}"
    return words


def _is_worth_telling(event: Event) -> bool:
    return not (is_silent(event) or isinstance(event, Shown | Claimed))


def _sentence(event: Event, names: list[str]) -> str:
    words = told(event, names, lambda cards: faces(card_text(cards)))
    return f"{words} (+{points_of(event)})" if points_of(event) else words
