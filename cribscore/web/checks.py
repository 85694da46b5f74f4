"""Checks of what was played with real cards: one deal, or a whole game."""

import re
from typing import Any

from cribscore.cards import score_text
from cribscore.data import MissingTableError
from cribscore.errors import CribbageError, quote
from cribscore.game import WrittenDeal, dealer_after, parse_deal, read_sheet, with_parts
from cribscore.report import markup, outcome_words, page_style, plain_names, report_of
from cribscore.strategy import check_game
from cribscore.strategy.grading import check_parsed
from cribscore.web.request import Request

_PARTS = {"cut": "cut", "played": "play", "their_hand": "theirs", "crib_cards": "crib"}


def one_deal(request: Request) -> dict[str, Any]:
    found = check_parsed(_deal(request), request.position())
    return {"html": markup(report_of(found)), "style": page_style()}


def whole_game(request: Request) -> dict[str, Any]:
    """Its text, with any deal that is in the boxes added as a line."""
    text = request.text("text")
    try:
        if request.scores() or any(request.text(n).strip() for n in ("kept", "thrown", *_PARTS)):
            text = _with_deal(text, request)
        found = check_game(text)
    except MissingTableError:
        raise
    except CribbageError as error:
        raise _without_line_number(error, request.text("text")) from None
    is_over = max(found.scores) >= found.rules.target
    return {
        "text": text,
        "deals": len(found.deals),
        "next": ""
        if is_over
        else ("You deal next.", "They deal next.")[dealer_after(read_sheet(text))],
        "title": outcome_words(found, plain_names(found.names)),
        "html": markup(report_of(found)),
        "style": page_style(),
    }


def _without_line_number(error: CribbageError, text: str) -> CribbageError:
    """The page shows no numbers, so the line is quoted. One past the end is that of the boxes."""
    found, lines = re.match(r"(?s)line (\d+): (.*)", str(error)), text.rstrip().splitlines()
    if not found:
        return error
    is_shown = int(found[1]) <= len(lines)
    where = quote(lines[int(found[1]) - 1].strip()) if is_shown else "this deal"
    return CribbageError(f"in {where}: {found[2]}")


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
