"""One deal told move by move, with the grade of each decision where it fell."""

from collections.abc import Iterator, Sequence

from cribscore.cards import Card, card_text, score_text
from cribscore.event import Event
from cribscore.game import (
    Claimed,
    Muggins,
    Phase,
    Shown,
    StarterTurned,
    View,
    events_of_this_deal,
    points_of,
)
from cribscore.report.model import (
    GAP,
    Block,
    Drawing,
    Mistake,
    Mistakes,
    Paragraph,
    PlayRow,
    PlayTable,
)
from cribscore.report.reasons import reasons_for, voice_for
from cribscore.report.wording import in_sentence, possessive
from cribscore.scoring import CountEnded, Played
from cribscore.strategy.advice import name_of
from cribscore.strategy.grading import (
    Decision,
    Miscount,
    gravity,
    is_mistake,
)
from cribscore.strategy.outcomes import Position, position_in_game
from cribscore.svg import chance_graph

TOP_MISTAKES = 4


def play_table(
    events: Sequence[Event],
    decisions: Sequence[Decision],
    names: Sequence[str],
    explains: bool = True,
) -> Iterator[Block]:
    by_cards_laid = {
        sum(isinstance(event, Played) for event in events_of_this_deal(decision.view)): decision
        for decision in decisions
        if decision.view.phase is Phase.PLAY
    }
    rows, laid = [], 0
    for event in events:
        points, count, call, made = points_of(event), "", "", None
        if isinstance(event, Played):
            what, count, call = str(event.card), str(event.count), str(event.score or "")
            made, laid = by_cards_laid.get(laid), laid + 1
        elif isinstance(event, StarterTurned | CountEnded) and points:
            what = event.score.combos[0].kind.replace("_", " ")
        elif isinstance(event, Shown | Claimed):
            missed = "" if points == event.score.points else f", worth {event.score.points}"
            what, call = "crib" if event.crib else "hand", f"{card_text(event.cards)}{missed}"
        elif isinstance(event, Muggins):
            what = "muggins"
        else:
            continue
        verdict = (grade(made), flagged(made, names) if explains else []) if made else ("", [])
        rows.append(PlayRow(names[event.seat], what, count, str(points or ""), call, *verdict))
    if rows:
        yield PlayTable(rows)


def flagged(decision: Decision, names: Sequence[str]) -> list[Paragraph]:
    """What it cost and why, if it was a mistake."""
    if not is_mistake(decision):
        return []
    move = "throw" if decision.view.phase is Phase.DISCARD else "card"
    cost = f"This {move} cost {in_sentence(names[decision.view.seat])} {cost_of(decision)}"
    return [Paragraph(cost, "bold", cards=False), Paragraph(_reasons(decision, names), "alert")]


def worst_mistakes(
    made: Sequence[Decision | Miscount],
    names: Sequence[str],
    top: int,
    anchor: str,
    starters: Sequence[Card] = (),
) -> Iterator[Block]:
    """The `top` mistakes, each linked to its deal. The deals' anchors begin with `anchor`.

    `starters` are by deal, so that a wrong claim can be shown with its cut.
    """
    found = [
        it for it in made if (is_mistake(it) if isinstance(it, Decision) else it.loss >= LEAST_EDGE)
    ]
    found.sort(key=_cost, reverse=True)
    if shown := [_mistake(it, names, anchor, starters) for it in found[:top]]:
        yield Mistakes(shown, len(found))


def _mistake(
    it: Decision | Miscount, names: Sequence[str], anchor: str, starters: Sequence[Card]
) -> Mistake:
    anchor = f"{anchor}deal-{it.deal + 1}"
    cost, deal = f"{it.loss:.1%}", f"deal {it.deal + 1}"
    if isinstance(it, Miscount):
        claim = it.claim
        cards = card_text(claim.cards) + (f" with a cut of {starters[it.deal]}" if starters else "")
        move = f"Claimed {claim.claimed} for {cards}, worth {claim.score.points}."
        occasion = f"{names[claim.seat]}, {deal}, counting"
        return Mistake(cost, occasion, anchor, move, f"That cost {cost}", "")
    occasion = f"{names[it.view.seat]}, {deal}, {seat_and_score(it.view)}{_with_skunks(it)}"
    return Mistake(cost, occasion, anchor, move_words(it), grade(it), _reasons(it, names))


def _reasons(mistake: Decision, names: Sequence[str]) -> str:
    return reasons_for(mistake.view, mistake.best, mistake.chosen, voice_for(mistake.view, names))


def chance_chart(wins: Sequence[float], deals: int, names: Sequence[str]) -> Iterator[Block]:
    yield Paragraph("Winning chances", "heading")
    yield Paragraph(f"{possessive(names[0])} chance, before and after each deal.", cards=False)
    yield Drawing(chance_graph(wins, deals, names[0]))


def miscount_list(sentences: Sequence[str]) -> Iterator[Block]:
    yield from (GAP, Paragraph("Miscounts:")) if sentences else ()
    yield from (Paragraph(words, "alert", cards=False) for words in sentences)


def grade(decision: Decision) -> str:
    if decision.best is decision.chosen:
        return "best"
    if decision.best.is_toss_up(decision.chosen):
        return f"a toss-up with {name_of(decision.best)}"
    if not is_mistake(decision):
        return f"{name_of(decision.best)} is better, but hardly wins more"
    return f"{name_of(decision.best)} is better, by {cost_of(decision)}"


def cost_of(mistake: Decision | Miscount) -> str:
    """The chance of winning that a mistake cost, and its cost with the skunks if that differs."""
    return f"{mistake.loss:.1%}{_with_skunks(mistake)}"


def _with_skunks(mistake: Decision | Miscount) -> str:
    # Where the skunks are all that it cost, the loss alone would make it seem no mistake.
    is_notable = abs(_cost(mistake) - mistake.loss) >= 0.005 or mistake.loss < _cost(mistake) / 2
    return f" ({_cost(mistake):.1%} counting skunks)" if is_notable else ""


def _cost(mistake: Decision | Miscount) -> float:
    return mistake.loss if isinstance(mistake, Miscount) else max(gravity(mistake), 0)


# A smaller edge rounds to 0.0%.
LEAST_EDGE = 0.0005


MEANING = "All figures are chances of winning: an error of 5% costs one game in twenty."


def seat_and_score(view: View) -> str:
    return place_and_score(position_in_game(view.rules, view.seat, view.dealer, view.scores))


def place_and_score(at: Position) -> str:
    roles = (
        ("pone",) if at.rules.players == 2 else ("first to play", "second to play", "third to play")
    )
    role = "dealer" if at.place == at.rules.players - 1 else roles[at.place]
    return f"{role} at {score_text(at.scores)}"


def move_words(decision: Decision) -> str:
    view, chosen = decision.view, card_text(decision.chosen.cards)
    hand = card_text(sorted(view.hand))
    if view.phase is Phase.DISCARD:
        return f"Threw {chosen} from {hand}."
    if not view.pile:
        return f"Led {chosen} from {hand}."
    return f"Laid {chosen} from {hand}, on {card_text(view.pile)} (count {view.count})."
