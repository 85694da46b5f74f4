"""What one game adds to a player's record. The player is seat 0."""

from collections.abc import Iterable, Sequence
from typing import Any

from cribscore.cards import card_texts
from cribscore.event import Event
from cribscore.game import (
    Claimed,
    Phase,
    Rules,
    Shown,
    StarterTurned,
    points_of,
    scorer_of,
    skunk_level,
    spread,
)
from cribscore.report import losses_by_kind, plain_names
from cribscore.scoring import CountEnded, Played
from cribscore.strategy.grading import Decision, GameCheck, Review, game_of, rules_of, steps_of


def played_summary(review: Review, opponent: str) -> dict[str, Any]:
    game = game_of(review)
    own = [decision for decision in review.decisions if decision.view.seat == 0]
    deals = [(deal.events, [d for d in own if d.deal == n]) for n, deal in enumerate(game.deals)]
    result = _result(game.rules, game.scores, game.winner)
    return result | _play(game.rules, deals) | {"opponent": opponent, "luck": review.luck[0]}


def written_summary(check: GameCheck) -> dict[str, Any]:
    """It has no luck, which a written game cannot tell from the opponent's errors."""
    rules, ends = rules_of(check), steps_of(check)[-1].after.possible
    winners = {end.index(rules.target) if rules.target in end else None for end in ends}
    winner = winners.pop() if len(winners) == 1 else None
    name = plain_names(check.names)[1]
    opponent = "With real cards" if name == "They" else name
    deals = [(deal.events, deal.decisions) for deal in check.deals]
    return (
        _result(rules, check.scores, winner)
        | _play(rules, deals)
        | {"opponent": opponent, "luck": None}
    )


def _result(rules: Rules, scores: Sequence[int], winner: int | None) -> dict[str, Any]:
    if winner is None:
        return {"is_over": False}
    margin = spread(scores, winner) if winner == 0 else min(scores[0] - scores[winner], 0)
    is_skunk = skunk_level(rules, scores, winner) > 0
    return {"is_over": True, "won": winner == 0, "is_skunk": is_skunk, "spread": margin}


def _play(
    rules: Rules, deals: Sequence[tuple[Sequence[Event], Sequence[Decision]]]
) -> dict[str, Any]:
    """Each part is a list of pairs: what was scored, and the mean for the expert's throw."""
    parts: dict[str, list[tuple[float, float]]] = {"hand": [], "crib": [], "pegging": []}
    best: dict[str, Any] | None = None
    for events, decisions in deals:
        throw = next((d.best.parts for d in decisions if d.view.phase is Phase.DISCARD), None)
        shows = [e for e in events if isinstance(e, Shown | Claimed) and e.seat == 0]
        for shown in shows:
            if throw:
                part = "crib" if shown.crib else "hand"
                parts[part].append((points_of(shown), throw[part]))
            if best is None or shown.score.points > best["points"]:
                cut = next(event.card for event in events if isinstance(event, StarterTurned))
                best = {"points": shown.score.points, "cards": card_texts([*shown.cards, cut])}
        if throw and shows:
            parts["pegging"].append((_lead_in_the_play(rules, events), throw["pegging"]))
    made = [decision for _, decisions in deals for decision in decisions]
    errors = sum(decision.loss for decision in made)
    return {"parts": parts, "best": best, "errors": errors, "mistakes": losses_by_kind(made)}


def _lead_in_the_play(rules: Rules, events: Iterable[Event]) -> float:
    return sum(
        points_of(event) * (1 if rules.side_of(scorer_of(event)) == 0 else -1 / (rules.sides - 1))
        for event in events
        if isinstance(event, Played | CountEnded)
    )
