"""A check of one deal, in words."""

from cribscore.cards import MatchedCard, any_bare, card_text, keep_text
from cribscore.game import StarterTurned, Won
from cribscore.report.deals import grade
from cribscore.scoring import Played
from cribscore.strategy.advice import name_of
from cribscore.strategy.grading import DealCheck, Decision, caveats_of, is_mistake

CHECK_NAMES = ("You", "They")
SUPPOSING = {"flush": "the four kept were a flush", "nobs": "your jack was his nobs"}


def check_title(check: DealCheck) -> str:
    throw = check.decisions[0]
    keep = keep_text(sorted(set(throw.view.hand) - set(throw.chosen.cards)))
    cuts = [card_text([e.card]) for e in check.events if isinstance(e, StarterTurned)]
    role, (mine, theirs) = "dealer" if throw.view.own_crib else "pone", throw.view.scores
    return f"{keep} ({name_of(throw.chosen)}), {role} at {mine}-{theirs}" + "".join(
        f", cut {cut}" for cut in cuts
    )


def graded(check: DealCheck, decision: Decision) -> str:
    """Its grade, and any other that it would get with suits that were not given."""
    others = [
        f"{grade(caveat.then)} if {SUPPOSING[caveat.supposing]}"
        for caveat in caveats_of(check)
        if check.decisions[caveat.place] is decision
    ]
    return "; but ".join([grade(decision), *others])


def caveats_in_play(check: DealCheck) -> list[str]:
    doubtful = {caveat.place for caveat in caveats_of(check)}
    return [
        f"Your {name_of(decision.chosen)} on a count of {decision.view.count}: "
        f"{graded(check, decision)}."
        for place, decision in enumerate(check.decisions[1:], 1)
        if place in doubtful
    ]


def check_totals(check: DealCheck) -> str:
    (mine, theirs), sentences = check.hands, []
    if any(check.pegged):
        sentences.append("You pegged {} and they pegged {}.".format(*check.pegged))
    if mine is not None:
        other = "" if theirs is None else f" and theirs is {theirs}"
        sentences.append(f"Your hand is {mine}{other}.")
        sentences += _on_bare_cards(check)
    if isinstance(end := check.events[-1], Won):
        sentences.append(f"{CHECK_NAMES[end.side]} won the game.")
    return " ".join(sentences)


def check_verdict(check: DealCheck) -> str:
    mistakes = list(filter(is_mistake, check.decisions))
    proviso = ", unless the suits say otherwise" if caveats_of(check) else ""
    if not mistakes:
        return f"No mistakes{proviso}."
    count = "One mistake" if len(mistakes) == 1 else f"{len(mistakes)} mistakes"
    return f"{count} cost {sum(m.loss for m in mistakes):.1%} of a chance to win{proviso}."


def _on_bare_cards(check: DealCheck) -> list[str]:
    face_up = [event.card for event in check.events if isinstance(event, StarterTurned | Played)]
    cards = (*check.decisions[0].view.hand, *face_up)
    if any(isinstance(card, MatchedCard) for card in cards):
        return ["Your flush counts four, and no other points for suits are counted."]
    return ["Cards without a suit make no flush or nobs."] if any_bare(cards) else []
