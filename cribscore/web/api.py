"""The one function behind the pages. It keeps no state, and has JSON text in and out."""

import json
from collections.abc import Callable
from typing import Any

from cribscore.data import MissingTableError
from cribscore.errors import Argument, CribbageError, quote, worded
from cribscore.web import analysis, checks, coach, practice, review, saved, table
from cribscore.web.request import Request

LARGEST_REQUEST = 3_000_000
_QUESTIONS: dict[str, Callable[[Request], dict[str, Any]]] = {
    "cards": analysis.cards,
    "discard": analysis.discard,
    "compare": analysis.compare,
    "count": analysis.count,
    "check": checks.one_deal,
    "check_game": checks.whole_game,
    "puzzle": practice.puzzle,
    "grade": practice.grade,
    "new_game": table.new_game,
    "other_seat": table.other_seat,
    "move": table.move,
    "summary": saved.summary,
    "seed_for": practice.seed_for,
    "advice": coach.advice,
    "verify": saved.verify,
    "hint": table.hint,
    "review": review.review,
}
# The library's names for its arguments, in the pages' words.
_ARGUMENTS = {
    "my_score": "your score",
    "their_score": "their score",
    "third_score": "the third score",
    "my_final": "your final score",
    "their_final": "their final score",
    "target": "the target",
    "played": "the play",
    "starter": "the cut",
    "discards": "the throw",
}


def answer(text: str) -> str:
    """`{"ask": "count", ...}` gives `{"answer": {...}}`, or `{"error": "what was wrong"}`.

    An error also names any `"table"` that is missing, which the site fetches only when needed,
    and the `"line"` at fault in a written game.
    """
    try:
        request = Request(_read(text))
        question = request.text("ask")
        if question not in _QUESTIONS:
            raise CribbageError(f"there is no question {quote(question)}")
        return json.dumps({"answer": _QUESTIONS[question](request)})
    except CribbageError as error:
        line, error.line = error.line, None
        message = worded(error, _in_words)
        stop = "" if message.endswith("?") else "."
        missing = error.table if isinstance(error, MissingTableError) else None
        about = {name: it for name, it in (("table", missing), ("line", line)) if it is not None}
        return json.dumps({"error": f"{message[:1].upper()}{message[1:]}{stop}", **about})


def _in_words(argument: Argument) -> str:
    if argument.value is None:
        return _ARGUMENTS.get(argument.name, argument.name)
    return f"{argument.value} players" if argument.name == "players" else str(argument.value)


def _read(text: str) -> object:
    if len(text) > LARGEST_REQUEST:
        raise CribbageError("the request is too large")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise CribbageError("the request is not JSON") from None
