"""Answers about cards that a player has entered: what to throw, and a count."""

from typing import Any

from cribscore import strategy
from cribscore.cards import (
    Card,
    Marker,
    Sizes,
    assign_suits,
    card_text,
    card_texts,
    read_to_count,
    read_tokens,
)
from cribscore.discard import DiscardAnalysis, analysis_of, read_dealt_hand
from cribscore.errors import CribbageError
from cribscore.game import MatchScoring
from cribscore.report import (
    aloud,
    bare_note,
    chance_columns,
    cuts_of,
    discard_rows,
    faces,
    for_throws,
    runner_up,
    side_by_side,
    unknown_suits,
)
from cribscore.scoring import (
    CRIB_SIZE,
    Score,
    VariantName,
    count_hand,
    read_typed_show,
)
from cribscore.strategy.advice import Choice, by_total, name_of, rank_throws
from cribscore.text import percent
from cribscore.web.request import Request


def cards(request: Request) -> dict[str, Any]:
    """Text in any notation, as a list of cards and any starter that is set apart."""
    if request.flag("starter_last"):
        deal = read_to_count(request.text("text"), Sizes(), CRIB_SIZE)
        held, starter = deal.held, deal.starter
    else:
        held, starter = read_tokens(request.text("text"), (Marker.KEEP, Marker.THROW)), None
    tokens = [*held, starter] if starter else held
    if any(token.matched for token in tokens):
        raise CribbageError("give each card of the flush a suit here, such as hearts")
    assign_suits(tokens)
    return {"cards": list(map(str, held)), "starter": starter and str(starter)}


def discard(request: Request) -> dict[str, Any]:
    analysis, choices = _advice(request)
    options = []
    columns = chance_columns(choices, _scheme(request))
    for option, choice in discard_rows(analysis, choices):
        assert choice is not None
        *chances, behind = zip(columns[0], columns[1 + choices.index(choice)], strict=True)
        is_close = choices[0].is_toss_up(choice) and not choice.is_as_good_as(choices[0])
        options.append(
            {
                "name": name_of(choice),
                "keep": card_texts(option.keep),
                "discard": card_texts(option.discard),
                "points": choice.points,
                "parts": choice.parts,
                "chances": list((dict(chances) | _skunks(choice, _scheme(request))).items()),
                "behind": "toss-up" if is_close else behind[1],
                "spread": list(option.hand_odds.items()),
                "cuts": _cuts_by_rank(cuts_of(option)),
            }
        )
    second = runner_up(choices)
    return {
        "options": options,
        "reasons": faces(strategy.explain_choice(choices[0], second)) if second else "",
        "note": faces(bare_note(analysis.cards)),
    }


def compare(request: Request) -> dict[str, Any]:
    analysis, choices = _advice(request)
    named = {name_of(choice): choice for choice in reversed(choices)}
    wanted = request.text("first"), request.text("second")
    if not set(wanted) <= set(named):
        raise CribbageError("those throws are not from this hand")
    pair = [named[name] for name in wanted]
    rows = side_by_side(analysis.cards, pair)
    return {
        "table": [list(map(faces, row)) for row in rows],
        "reasons": faces(for_throws(analysis.cards, pair[0], pair[1])),
    }


def count(request: Request) -> dict[str, Any]:
    variant: VariantName = "five-card" if request.flag("five_card") else "six-card"
    crib = request.flag("crib")
    deal, hand, starter = read_typed_show(request.text("cards"), variant, crib)
    crib |= deal.is_a_crib
    note = unknown_suits(hand, starter)
    return counted(count_hand(hand, starter, crib), (*hand, starter)) | {"note": note}


def counted(score: Score, shown: tuple[Card, ...]) -> dict[str, Any]:
    """A score with each combination as places among the cards `shown`, to light them up."""
    combos = [
        {
            "name": combo.kind.replace("_", " ").capitalize(),
            "cards": faces(card_text(combo.cards)),
            "places": [shown.index(card) for card in combo.cards],
            "points": combo.points,
        }
        for combo in score.combos
    ]
    return {
        "cards": card_texts(shown),
        "points": score.points,
        "aloud": aloud(score),
        "combos": combos,
    }


def _advice(request: Request) -> tuple[DiscardAnalysis, tuple[Choice, ...]]:
    at = request.position()
    hand = read_dealt_hand(read_tokens(request.text("cards")), at.rules)
    choices = rank_throws(hand, at)
    if not (request.scores() or request.number("target") or _scheme(request) != "plain"):
        choices = by_total(choices)
    return analysis_of(hand, at.seating(), "total"), choices


def _scheme(request: Request) -> MatchScoring:
    return request.position().rules.match_scoring


def _skunks(choice: Choice, scheme: MatchScoring) -> dict[str, str]:
    """They are shown whenever they are played for, however small."""
    chances = {"Skunk": percent(choice.skunk), "Skunked": percent(choice.skunked)}
    return {} if scheme == "plain" else chances


def _cuts_by_rank(cuts: dict[str, int]) -> list[tuple[str, int, int]]:
    """Each rank, with the least and the most that a cut of it makes the keep."""
    by_rank: dict[str, list[int]] = {}
    for cut, points in cuts.items():
        by_rank.setdefault(faces(cut[0]), []).append(points)
    return [(rank, min(points), max(points)) for rank, points in by_rank.items()]
