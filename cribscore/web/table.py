"""A game against bots. The pages keep its record, and send it with every move."""

from typing import Any

from cribscore import strategy
from cribscore.arguments import one_of
from cribscore.bots import BUILT_IN
from cribscore.cards import card_text, card_texts
from cribscore.errors import CribbageError, IllegalMoveError, InvalidRecordError
from cribscore.event import Event, told
from cribscore.game import (
    Claimed,
    Deal,
    Game,
    Phase,
    Player,
    Resign,
    Shown,
    derive,
    has_evaluator,
    moves_by,
    opening,
    points_of,
    replay,
    take_back,
)
from cribscore.report import (
    aloud,
    cost_of,
    ending_words,
    faces,
    hint_for,
    is_silent,
    markup,
    names_of,
    outcome_words,
    page_style,
    plain_names,
    possessive,
    reasons_for,
    report_of,
    scores_by_name,
    table_names,
)
from cribscore.strategy.advice import headline, name_of
from cribscore.strategy.grading import Decision, gravity, is_mistake
from cribscore.web.request import Request
from cribscore.web.scenes import scenes_of, turn_of
from cribscore.web.summaries import played_summary, written_summary

_SEAT = 0
# By the format that a file names.
_WRONG_FILES = {
    "cribscore-match": "that file is a whole match, and the app opens single games",
    "cribscore-game": "that saved game is damaged, or is from a newer version of cribscore",
}


def new_game(request: Request) -> dict[str, Any]:
    name = request.text("bot")
    one_of("bot", name, BUILT_IN)
    game = Game(request.rules(), seed=request.text("seed") or None)
    game.meta = {"names": table_names(game.rules, name.capitalize()), "bot": name}
    return _state(game)


def other_seat(request: Request) -> dict[str, Any]:
    """A finished game's deals again, with the cards of the player on the left."""
    game = _finished(request)
    start, dealer = opening(game), (game.deals[0].dealer - 1) % game.rules.players
    deals = [Deal([*d.hands[1:], d.hands[0]], d.starter, d.extra) for d in start.deals]
    scores = start.scores and (*start.scores[1:], start.scores[0])
    again = Game(game.rules, seed=start.seed, dealer=dealer, scores=scores, deals=deals)
    again.meta = game.meta | {"replay": True}
    return _state(again)


def move(request: Request) -> dict[str, Any]:
    """Make the move given, if there is one, and then the bots'."""
    game = _game(request)
    if request.flag("undo"):
        if game.winner is not None:
            raise IllegalMoveError("the game is over, and its result stands")
        take_back(game, _SEAT)
    elif request.flag("resign"):
        game.apply(Resign(), _SEAT)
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
        found = strategy.check_game(request.text("record"))
        return {"title": outcome_words(found, plain_names(found.names))}
    return {"title": _title(_game(request))}


def hint(request: Request) -> dict[str, Any]:
    view = _game(request).view(_SEAT)
    if not view.legal:
        raise IllegalMoveError("there is nothing to choose just now")
    cards, words, figures = hint_for(view)
    return {"cards": card_texts(cards), "words": faces(words), "figures": faces(figures)}


def review(request: Request) -> dict[str, Any]:
    """The player's own mistakes, worst first and each with its position, and the whole report."""
    game = _finished(request)
    found, names = strategy.review(game), names_of(game)
    own = {d.view: d for d in found.decisions if d.view.seat == _SEAT and is_mistake(d)}
    mistakes = []
    for _, before, seat, _ in replay(game):
        if seat == _SEAT and (made := own.get(before.view(seat))):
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


def summary(request: Request) -> dict[str, Any]:
    """What a game adds to the player's record."""
    if request.flag("is_written"):
        return written_summary(strategy.check_game(request.text("record")))
    game = _game(request)
    if game.winner is None:
        return {"is_over": False}
    return played_summary(strategy.review(game), _bot_name(game).capitalize())


def _finished(request: Request) -> Game:
    game = _game(request)
    if game.winner is None:
        raise IllegalMoveError("that shows every hand, so it waits until the game is over")
    return game


def _title(game: Game) -> str:
    if game.winner is None:
        return f"{scores_by_name(game.rules, game.scores, names_of(game))}, unfinished"
    return ending_words(game, names_of(game))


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
        "title": _title(game),
        "deal": len(game.deals),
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
        "has_won": game.winner == rules.side_of(_SEAT),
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
