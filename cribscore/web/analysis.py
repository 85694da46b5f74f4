"""Answers about cards that a player has entered: what to throw, and a count."""

from typing import Any

from cribscore import strategy
from cribscore.cards import (
    Card,
    MatchedCard,
    card_text,
    card_texts,
    read_tokens,
)
from cribscore.discard import DiscardAnalysis, analysis_of, read_dealt_hand
from cribscore.errors import CribbageError
from cribscore.game import MatchScoring, parse_deal, parse_show, parts_besides, with_last_as_starter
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
)
from cribscore.strategy.advice import Choice, by_total, name_of, rank_throws
from cribscore.text import listed, percent
from cribscore.web.request import Request


def cards(request: Request) -> dict[str, Any]:
    """Typed text as the cards for Count, which has a `starter_last`, or else for Throw."""
    deal = parse_deal(request.text("text"), request.rules())
    if request.flag("starter_last"):
        deal = with_last_as_starter(deal, CRIB_SIZE)
        held, starter = deal.cards, deal.starter
        unused = parts_besides(deal, "cards", "starter", "is_crib")
    else:
        if deal.my_score is not None or deal.own_crib is not None or deal.is_crib:
            raise CribbageError(
                "type only the cards here: the score and the crib have their own controls"
            )
        held, starter = (*deal.cards, *deal.discards), None
        unused = parts_besides(deal, "cards")
    if any(isinstance(card, MatchedCard) for card in (*held, starter)):
        raise CribbageError("give each card of the flush a suit here, such as hearts")
    return {
        "cards": card_texts(held),
        "starter": starter and str(starter),
        "is_crib": deal.is_crib,
        "note": f"This screen has no use for {listed(unused)}. Check grades a whole deal."
        if unused
        else "",
    }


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
    deal, hand, starter = parse_show(request.text("cards"), variant, request.flag("crib"))
    if unused := parts_besides(deal, "cards", "starter", "is_crib"):
        raise CribbageError(f"a count has no use for {listed(unused)}")
    note = unknown_suits(hand, starter)
    return counted(count_hand(hand, starter, deal.is_crib), (*hand, starter)) | {"note": note}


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
