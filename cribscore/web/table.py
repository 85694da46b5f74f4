"""A game against bots. The pages keep its record, and send it with every move."""

from typing import Any

from cribscore.arguments import one_of
from cribscore.bots import BUILT_IN
from cribscore.cards import card_text, card_texts
from cribscore.errors import IllegalMoveError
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
    moves_by,
    opening,
    points_of,
    take_back,
)
from cribscore.report import (
    aloud,
    faces,
    hint_for,
    is_silent,
    names_of,
    possessive,
    scores_by_name,
    table_names,
)
from cribscore.web.request import Request
from cribscore.web.saved import SEAT, bot_name, finished_game, game_in, title_of
from cribscore.web.scenes import scenes_of, turn_of

_LOSSES = ("a loss, with no skunk", "a loss by a skunk", "a loss by a double skunk")


def new_game(request: Request) -> dict[str, Any]:
    name = request.text("bot")
    one_of("bot", name, BUILT_IN)
    game = Game(request.rules(), seed=request.text("seed") or None)
    game.meta = {"names": table_names(game.rules, name.capitalize()), "bot": name}
    return _state(game)


def other_seat(request: Request) -> dict[str, Any]:
    """A finished game's deals again, with the cards of the player on the left."""
    game = finished_game(request)
    start, dealer = opening(game), (game.deals[0].dealer - 1) % game.rules.players
    deals = [Deal([*d.hands[1:], d.hands[0]], d.starter, d.extra) for d in start.deals]
    scores = start.scores and (*start.scores[1:], start.scores[0])
    again = Game(game.rules, seed=start.seed, dealer=dealer, scores=scores, deals=deals)
    again.meta = game.meta | {"replay": True}
    return _state(again)


def move(request: Request) -> dict[str, Any]:
    """Make the move given, if there is one, and then the bots'."""
    game = game_in(request)
    if request.flag("undo"):
        if game.winner is not None:
            raise IllegalMoveError("the game is over, and its result stands")
        take_back(game, SEAT)
    elif request.flag("resign"):
        game.apply(Resign(), SEAT)
    elif request.flag("claim"):
        game.claim(request.points("points"), seat=SEAT)
    elif cards := request.text("cards"):
        (game.discard if game.phase is Phase.DISCARD else game.play)(cards, seat=SEAT)
    while game.waiting and SEAT not in game.waiting:
        game.step(_bot(game))
    return _state(game)


def hint(request: Request) -> dict[str, Any]:
    view = game_in(request).view(SEAT)
    if not view.legal:
        raise IllegalMoveError("there is nothing to choose just now")
    cards, words, figures = hint_for(view)
    return {"cards": card_texts(cards), "words": faces(words), "figures": faces(figures)}


def _bot(game: Game) -> Player:
    """Seeded by the position, so that a reload or an undo gets the same reply."""
    bot = BUILT_IN[bot_name(game)]()
    if hasattr(bot, "reset"):
        bot.reset(derive(opening(game).seed, "bot", len(game.events), 8).hex())
    return bot


def _state(game: Game) -> dict[str, Any]:
    view, names, rules = game.view(SEAT), names_of(game), game.rules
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
        "terms": terms | {"bot": bot_name(game)},
        "title": title_of(game),
        "deal": len(game.deals),
        "turn": turn_of(view),
        "scenes": scenes_of(game, on_show, SEAT, names),
        "next_deal": scenes_of(game, game.deals[-1], SEAT, names)[-1] if is_between else None,
        "log": [_sentence(event, names) for event in events if not is_silent(event)],
        "shows": [
            {
                "title": f"{possessive(names[event.seat])} {'crib' if event.crib else 'hand'}",
                "aloud": _count_aloud(event),
            }
            for event in on_show.events
            if isinstance(event, Shown | Claimed)
        ],
        "has_won": game.winner == rules.side_of(SEAT),
        "can_undo": not is_over and moves_by(game, SEAT) > 0,
        "if_resigned": "" if is_over else _if_resigned(game),
    }


def _if_resigned(game: Game) -> str:
    trial = game.copy()
    trial.apply(Resign(), SEAT)
    scores = scores_by_name(game.rules, trial.scores, names_of(game))
    return f"The score is {scores}. It would count as {_LOSSES[trial.skunk_level or 0]}."


def _count_aloud(event: Shown | Claimed) -> str:
    words = aloud(event.score)
    if isinstance(event, Claimed) and event.claimed != event.score.points:
        return f"Claimed {event.claimed}, but worth {event.score.points}. {words}"
    return words


def _sentence(event: Event, names: list[str]) -> str:
    words = told(event, names, lambda cards: faces(card_text(cards)))
    return f"{words} (+{points_of(event)})" if points_of(event) else words
