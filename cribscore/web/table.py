"""A game against bots. The pages keep its record, and send it with every move."""

from typing import Any

from cribscore import strategy, svg
from cribscore.arguments import one_of
from cribscore.bots import BUILT_IN
from cribscore.cards import card_text, card_texts
from cribscore.errors import CribbageError, IllegalMoveError, InvalidRecordError
from cribscore.event import Event, told
from cribscore.game import (
    Claimed,
    Game,
    Phase,
    Player,
    Shown,
    derive,
    has_evaluator,
    moves_by,
    opening,
    points_of,
    read_sheet,
    take_back,
)
from cribscore.report import (
    aloud,
    ending_words,
    faces,
    hint_for,
    is_silent,
    markup,
    names_of,
    page_style,
    possessive,
    report_of,
    scores_by_name,
    table_names,
)
from cribscore.web.request import Request
from cribscore.web.scenes import scenes_of, turn_of

_SEAT = 0
# By the format that a file names.
_WRONG_FILES = {
    "cribscore-app": "that file is an export of this app's data: use Import, under Progress",
    "cribscore-match": "that file is a whole match, and the app opens single games",
    "cribscore-game": "that saved game is damaged, or is from a newer version of cribscore",
}


def new_game(request: Request) -> dict[str, Any]:
    name = request.text("bot")
    one_of("bot", name, BUILT_IN)
    game = Game(request.rules(), seed=request.text("seed") or None)
    game.meta = {"names": table_names(game.rules, name.capitalize()), "bot": name}
    return _state(game)


def move(request: Request) -> dict[str, Any]:
    """Make the move given, if there is one, and then the bots'."""
    game = _game(request)
    if request.flag("undo"):
        if game.winner is not None:
            raise IllegalMoveError("the game is over, and its result stands")
        take_back(game, _SEAT)
    elif request.flag("claim"):
        game.claim(request.points("points"), seat=_SEAT)
    elif cards := request.text("cards"):
        (game.discard if game.phase is Phase.DISCARD else game.play)(cards, seat=_SEAT)
    while game.waiting and _SEAT not in game.waiting:
        game.step(_bot(game))
    return _state(game)


def verify(request: Request) -> dict[str, Any]:
    """Whether a game that is to be imported will open."""
    if request.flag("is_written"):
        read_sheet(request.text("record"))
    else:
        _game(request)
    return {"opens": True}


def hint(request: Request) -> dict[str, Any]:
    view = _game(request).view(_SEAT)
    if not view.legal:
        raise IllegalMoveError("there is nothing to choose just now")
    cards, words, figures = hint_for(view)
    return {"cards": card_texts(cards), "words": faces(words), "figures": faces(figures)}


def review(request: Request) -> dict[str, Any]:
    game = _game(request)
    if game.winner is None:
        raise IllegalMoveError("a review shows every hand, so it waits until the game is over")
    return {"html": markup(report_of(strategy.review(game))), "style": page_style()}


def _game(request: Request) -> Game:
    record = request.text("record")
    try:
        game = Game.from_json(record)
    except InvalidRecordError:
        found = (words for name, words in _WRONG_FILES.items() if f'"{name}"' in record[:200])
        raise InvalidRecordError(next(found, "that file is not a saved game")) from None
    if not has_evaluator(game.rules):
        raise CribbageError("the app cannot show this kind of game: use cribscore play --resume")
    return game


def _bot_name(game: Game) -> str:
    name = game.meta.get("bot")
    return name if isinstance(name, str) and name in BUILT_IN else "expert"


def _bot(game: Game) -> Player:
    """Seeded by the position, so that a reload or an undo gets the same reply."""
    bot = BUILT_IN[_bot_name(game)]()
    if hasattr(bot, "reset"):
        bot.reset(derive(opening(game).seed, "bot", len(game.events), 8).hex())
    return bot


def _state(game: Game) -> dict[str, Any]:
    view, names, rules = game.view(_SEAT), names_of(game), game.rules
    # A deal stays on show until the next throw, or the show would be gone before it was seen.
    is_between = view.phase is Phase.DISCARD and len(game.deals) > 1
    on_show = game.deals[-2] if is_between else game.deals[-1]
    events = view.events if len(game.deals) == 1 else on_show.events
    is_over = game.winner is not None
    terms = {
        name: str(getattr(rules, name)) for name in ("players", "variant", "target", "counting")
    }
    return {
        "record": game.to_json(),
        "terms": terms | {"bot": _bot_name(game)},
        "title": ending_words(game, names)
        if game.winner is not None
        else f"{scores_by_name(rules, game.scores, names)}, unfinished",
        "board": svg.board(view, names=names),
        "turn": turn_of(view),
        "scenes": scenes_of(game, on_show, _SEAT, names),
        "next_deal": scenes_of(game, game.deals[-1], _SEAT, names)[-1] if is_between else None,
        "log": [_sentence(event, names) for event in events if not is_silent(event)],
        "shows": [
            {
                "title": f"{possessive(names[event.seat])} {'crib' if event.crib else 'hand'}",
                "aloud": _count_aloud(event),
            }
            for event in on_show.events
            if isinstance(event, Shown | Claimed)
        ],
        "can_undo": not is_over and moves_by(game, _SEAT) > 0,
    }


def _count_aloud(event: Shown | Claimed) -> str:
    words = aloud(event.score)
    if isinstance(event, Claimed) and event.claimed != event.score.points:
        return f"Claimed {event.claimed}, but worth {event.score.points}. {words}"
    return words


def _sentence(event: Event, names: list[str]) -> str:
    words = told(event, names, lambda cards: faces(card_text(cards)))
    return f"{words} (+{points_of(event)})" if points_of(event) else words
