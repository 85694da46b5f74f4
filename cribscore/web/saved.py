"""Opens the games that the pages have saved, and sums them up."""

import re
from typing import Any

from cribscore import strategy
from cribscore.bots import BUILT_IN
from cribscore.data import MissingTableError
from cribscore.errors import CribbageError, IllegalMoveError, InvalidRecordError
from cribscore.game import (
    Game,
    has_evaluator,
)
from cribscore.report import (
    ending_words,
    names_of,
    outcome_words,
    plain_names,
    scores_by_name,
)
from cribscore.web.checks import lines_quoted
from cribscore.web.request import Request
from cribscore.web.summaries import played_summary, written_summary

SEAT = 0  # The player's.
# Every written game has a score. This tells one from a shopping list.
_SCORE = re.compile(r"(?<![\d-])\d{1,3}\*? ?[^\w\s] ?\d{1,3}(?![\d-])")
# By the format that a file names.
_WRONG_FILES = {
    "cribscore-match": "that file is a whole match, and the app opens single games",
    "cribscore-game": "that saved game is damaged, or is from a newer version of cribscore",
}


def verify(request: Request) -> dict[str, Any]:
    """The title of a game that is to be opened or imported."""
    if not request.flag("is_written"):
        return {"title": title_of(game_in(request))}
    text = request.text("record")
    try:
        with lines_quoted(text):
            found = strategy.check_game(text)
    except MissingTableError:
        raise
    except CribbageError as error:
        # An earlier release read more kinds of line. Such a game opens as text, to be put right.
        if error.line is None or not _SCORE.search(text):
            raise
        return {"title": "A game with a line to put right"}
    return {"title": outcome_words(found, plain_names(found.names))}


def summary(request: Request) -> dict[str, Any]:
    """What a game adds to the player's record."""
    if request.flag("is_written"):
        return written_summary(strategy.check_game(request.text("record")))
    game = game_in(request)
    if game.winner is None:
        return {"is_over": False}
    return played_summary(strategy.review(game), bot_name(game).capitalize())


def finished_game(request: Request) -> Game:
    game = game_in(request)
    if game.winner is None:
        raise IllegalMoveError("that shows every hand, so it waits until the game is over")
    return game


def title_of(game: Game) -> str:
    if game.winner is None:
        return f"{scores_by_name(game.rules, game.scores, names_of(game))}, unfinished"
    return ending_words(game, names_of(game))


def game_in(request: Request) -> Game:
    record = request.text("record")
    try:
        game = Game.from_json(record)
    except InvalidRecordError:
        found = (words for name, words in _WRONG_FILES.items() if f'"{name}"' in record[:200])
        raise InvalidRecordError(next(found, "that file is not a saved game")) from None
    if not has_evaluator(game.rules):
        raise CribbageError("the app cannot show this kind of game: use cribscore play --resume")
    return game


def bot_name(game: Game) -> str:
    name = game.meta.get("bot")
    return name if isinstance(name, str) and name in BUILT_IN else "expert"
