"""A check of one deal, in words."""

from cribscore.cards.card import any_bare
from cribscore.cards.parse import card_text
from cribscore.game.events import StarterTurned, Won
from cribscore.report.deals import is_mistake
from cribscore.scoring.play_events import Played
from cribscore.strategy import DealCheck
from cribscore.strategy.choice import name_of

NAMES = ("You", "They")


def title(check: DealCheck) -> str:
    throw = check.decisions[0]
    keep = card_text(sorted(set(throw.view.hand) - set(throw.chosen.cards)))
    cuts = [card_text([e.card]) for e in check.events if isinstance(e, StarterTurned)]
    role, (mine, theirs) = "dealer" if throw.view.own_crib else "pone", throw.view.scores
    return f"{keep} ({name_of(throw.chosen)}), {role} at {mine}-{theirs}" + "".join(
        f", cut {cut}" for cut in cuts
    )


def totals(check: DealCheck) -> str:
    (mine, theirs), sentences = check.hands, []
    if any(check.pegged):
        sentences.append("You pegged {} and they pegged {}.".format(*check.pegged))
    if mine is not None:
        sentences.append(f"Your hand is {mine}{f' and theirs is {theirs}' * (theirs is not None)}.")
        if _has_bare_cards(check):
            sentences.append("Cards without a suit make no flush or nobs.")
    if isinstance(end := check.events[-1], Won):
        sentences.append(f"{NAMES[end.side]} won the game.")
    return " ".join(sentences)


def verdict(check: DealCheck) -> str:
    mistakes = list(filter(is_mistake, check.decisions))
    if not mistakes:
        return "No mistakes."
    count = "One mistake" if len(mistakes) == 1 else f"{len(mistakes)} mistakes"
    return f"{count} cost {sum(m.loss for m in mistakes):.1%} of a chance to win."


def _has_bare_cards(check: DealCheck) -> bool:
    face_up = [event.card for event in check.events if isinstance(event, StarterTurned | Played)]
    return any_bare((*check.decisions[0].view.hand, *face_up))
