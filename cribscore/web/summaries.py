"""What one game adds to a player's record. The player is seat 0."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from cribscore.cards import as_token, assign_suits, card_text, card_texts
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
from cribscore.report import LEAST_EDGE, plain_names
from cribscore.scoring import CountEnded, Played, count_hand
from cribscore.strategy.grading import (
    DealCheck,
    Decision,
    GameCheck,
    Miscount,
    Review,
    held_in,
    is_mistake,
    show_of,
    steps_of,
)
from cribscore.web.puzzles import kind_of_miscount

_NUMBERS = {2: "two", 3: "three", 4: "four"}


def played_summary(review: Review, opponent: str) -> dict[str, Any]:
    game = review.game
    own = [decision for decision in review.decisions if decision.view.seat == 0]
    miscounts = [wrong for wrong in review.miscounts if wrong.claim.seat == 0]
    deals = [(deal.events, [d for d in own if d.deal == n]) for n, deal in enumerate(game.deals)]
    first = game.deals[0]
    return {
        **_result(game.scores, game.winner, game.skunk_level),
        **_play(game.rules, deals),
        **_for_the_coach(game.rules, opponent, own, miscounts, game.resigned == 0),
        "errors": review.errors[0],
        "luck": review.luck[0],
        "is_replay": game.meta.get("replay") is True,
        # Games that began with the same cards, from any seat, share this.
        "first_cards": " ".join(sorted(card_text(sorted(hand)) for hand in first.dealt)),
    }


def written_summary(check: GameCheck) -> dict[str, Any]:
    """It has no luck, which a written game cannot tell from the opponent's errors."""
    rules, winner, name = check.rules, _winner_of(check), plain_names(check.names)[1]
    skunk = 0 if winner is None else skunk_level(rules, check.scores, winner)
    opponent = "With real cards" if name == "They" else name
    return {
        **_result(check.scores, winner, skunk),
        **_play(rules, [(_with_own_crib(deal), deal.decisions) for deal in check.deals]),
        **_for_the_coach(rules, opponent, check.decisions, [], False),
        "errors": check.loss,
        "luck": None,
    }


def _with_own_crib(deal: DealCheck) -> tuple[Event, ...]:
    """Its events, and the show of the writer's crib if its cards were written."""
    crib, events = show_of(deal).crib, deal.events
    starter = next((event.card for event in events if isinstance(event, StarterTurned)), None)
    if not (held_in(deal).at.own_crib and isinstance(crib, list) and starter):
        return events
    cards, (turned,) = assign_suits(crib, [as_token(starter)])
    return (*events, Shown(0, cards, True, count_hand(cards, turned, True)))


def _winner_of(check: GameCheck) -> int | None:
    """None unless the same side has won whatever the unknown suits were."""
    target, ends = check.rules.target, steps_of(check)[-1].after.possible
    winners = {end.index(target) if target in end else None for end in ends}
    return winners.pop() if len(winners) == 1 else None


def _result(scores: Sequence[int], winner: int | None, skunk: int | None) -> dict[str, Any]:
    if winner is None:
        return {"is_over": False}
    margin = spread(scores, winner) if winner == 0 else min(scores[0] - scores[winner], 0)
    return {"is_over": True, "won": winner == 0, "is_skunk": bool(skunk), "spread": margin}


def _for_the_coach(
    rules: Rules,
    opponent: str,
    decisions: Sequence[Decision],
    miscounts: Sequence[Miscount],
    was_resigned: bool,
) -> dict[str, Any]:
    """A mistake's `kind` is that of the puzzles which practise it."""
    losses: dict[tuple[str, str | None], float] = defaultdict(float)
    for decision in filter(is_mistake, decisions):
        losses[_kind(decision), decision.kind] += decision.loss
    for _, claim, loss in miscounts:
        losses["count", kind_of_miscount(claim.score, claim.claimed)] += loss
    kinds = {*map(_kind, decisions), *(["count"] if rules.counting != "automatic" else [])}
    game, judged = _name_of_game(rules), " ".join(sorted(kinds))
    return {
        "game": game,
        "opponent": opponent,
        "judged": judged,
        "was_resigned": was_resigned,
        # Only games that are alike in all of this have errors that can be compared.
        "sort": f"{game}, {opponent}, {rules.target}, {judged}, {was_resigned}",
        "mistakes": [
            {"kind": kind, "mistake": mistake, "loss": loss}
            for (kind, mistake), loss in losses.items()
            if loss >= LEAST_EDGE
        ],
    }


def _kind(decision: Decision) -> str:
    return "throw" if decision.view.phase is Phase.DISCARD else "peg"


def _name_of_game(rules: Rules) -> str:
    if rules.variant != "six-card":
        return rules.variant
    return "partners" if rules.partners else f"{_NUMBERS[rules.players]} players"


def _play(
    rules: Rules, deals: Sequence[tuple[Sequence[Event], Sequence[Decision]]]
) -> dict[str, Any]:
    """Each part is a list of pairs: what the cards made, and the mean for the expert's throw."""
    parts: dict[str, list[tuple[float, float]]] = {"hand": [], "crib": [], "pegging": []}
    best: dict[str, Any] | None = None
    for events, decisions in deals:
        throw = next((d.best.parts for d in decisions if d.view.phase is Phase.DISCARD), None)
        shows = [e for e in events if isinstance(e, Shown | Claimed) and e.seat == 0]
        for shown in shows:
            if throw:
                part = "crib" if shown.crib else "hand"
                parts[part].append((shown.score.points, throw[part]))
            if best is None or shown.score.points > best["points"]:
                cut = next(event.card for event in events if isinstance(event, StarterTurned))
                best = {"points": shown.score.points, "cards": card_texts([*shown.cards, cut])}
        if throw and shows:
            parts["pegging"].append((_lead_in_the_play(rules, events), throw["pegging"]))
    return {"parts": parts, "best": best}


def _lead_in_the_play(rules: Rules, events: Iterable[Event]) -> float:
    return sum(
        points_of(event) * (1 if rules.side_of(scorer_of(event)) == 0 else -1 / (rules.sides - 1))
        for event in events
        if isinstance(event, Played | CountEnded)
    )
