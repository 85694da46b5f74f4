"""Checks of what was played with real cards: one deal, or a whole game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cribscore.cards import score_text
from cribscore.data import MissingTableError
from cribscore.errors import CribbageError, Message, quote
from cribscore.game import WrittenDeal, dealer_after, parse_deal, read_sheet, with_parts
from cribscore.report import markup, outcome_words, page_style, plain_names, report_of
from cribscore.strategy import check_game
from cribscore.strategy.grading import GameCheck, check_parsed, steps_of
from cribscore.web.request import Request

_PARTS = {"cut": "cut", "played": "play", "their_hand": "theirs", "crib_cards": "crib"}


def one_deal(request: Request) -> dict[str, Any]:
    found = check_parsed(_deal(request), request.position())
    return {"html": markup(report_of(found)), "style": page_style()}


def whole_game(request: Request) -> dict[str, Any]:
    """Its text, with any deal and any final score that are in the boxes added as lines."""
    text = request.text("text")
    with lines_quoted(text):
        if request.scores() or any(request.text(n).strip() for n in ("kept", "thrown", *_PARTS)):
            text = _with_deal(text, request)
        text = _with_result(text, request)
        found = check_game(text)
    return {
        "text": text,
        "deals": [text.splitlines()[step.line - 1].strip() for step in steps_of(found)],
        "next": _what_is_next(found, text),
        "title": outcome_words(found, plain_names(found.names)),
        "html": markup(report_of(found)),
        "style": page_style(),
    }


@contextmanager
def lines_quoted(text: str) -> Iterator[None]:
    """The page shows no numbers, so an error quotes its line, unless the boxes made that."""
    try:
        yield
    except MissingTableError:
        raise
    except CribbageError as error:
        if (number := error.line) is None:
            raise
        error.line, lines = None, text.rstrip().splitlines()
        is_shown = number <= len(lines)
        where = f"in {quote(lines[number - 1].strip())}: " if is_shown else ""
        quoting = CribbageError(Message(where, error))
        quoting.line = number if is_shown else None
        raise quoting from None


def _what_is_next(found: GameCheck, text: str) -> str:
    if max(found.scores) < found.rules.target:
        dealer = ("You", "They")[dealer_after(read_sheet(text))]
        return f"{dealer} deal next. If the game is over, give its final score."
    if steps_of(found)[-1].after.is_approximate:
        return "Give the final score, since the suits could have changed it."
    return ""


def _deal(request: Request) -> WrittenDeal:
    if not request.text("kept").strip():
        raise CribbageError("give the cards that you kept")
    deal = with_parts(
        parse_deal(request.text("kept"), request.rules()),
        discards=request.text("thrown"),
        starter=request.text("cut").strip() or None,
        played=request.text("played"),
    )
    if deal.my_score is not None or deal.own_crib is not None:
        raise CribbageError("put the score, and who deals, in their own boxes")
    return deal


def _with_deal(text: str, request: Request) -> str:
    if request.scores() and not request.text("kept").strip():
        raise CribbageError(
            "give the cards that you kept, or put those scores under the final score"
        )
    _deal(request)  # So that an error speaks of the boxes, and not of a line.
    if any("#" in request.text(name) for name in _PARTS):
        raise CribbageError("'#' is not a card")
    rules, scores = request.rules(), request.scores()
    if text.strip():
        dealer = dealer_after(read_sheet(text))
    else:
        text = f"variant: {rules.variant}\ntarget: {rules.target}"
        dealer = int(not request.flag("own_crib"))
        scores = scores or [0] * rules.sides
    thrown = request.text("thrown").strip()
    parts = [score_text(scores, dealer), request.text("kept"), thrown and f"({thrown})"]
    parts += [f"{word} {request.text(n)}" for n, word in _PARTS.items() if request.text(n).strip()]
    return f"{text.rstrip()}\n{' '.join(' '.join(parts).split())}\n"


def _with_result(text: str, request: Request) -> str:
    """It replaces any result that is written already."""
    scores = [n for n in map(request.number, ("my_final", "their_final")) if n is not None]
    if not scores:
        return text
    if len(scores) == 1:
        raise CribbageError("give both final scores, or leave them both empty")
    if not text.strip():
        raise CribbageError("give a deal before the final score")
    sheet, lines = read_sheet(text), text.rstrip().splitlines()
    if max(scores) < sheet.rules.target:
        raise CribbageError(f"the winner's final score must be {sheet.rules.target}")
    if sheet.result:
        lines[sheet.result[0] - 1] = ""  # So that the other lines keep their numbers.
    return "\n".join([*lines, f"result: {score_text(scores)}", ""])
