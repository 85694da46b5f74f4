"""A check of one deal, in words."""

from cribscore.cards import MatchedCard, any_bare, card_text, keep_text
from cribscore.game import StarterTurned, Won
from cribscore.report.deals import grade
from cribscore.report.reviews import seat_and_score
from cribscore.report.wording import possessive
from cribscore.scoring import Played
from cribscore.strategy.advice import SEAT_NAMES, name_of
from cribscore.strategy.grading import DealCheck, Decision, caveats_of, is_mistake
from cribscore.text import listed, sentence

SUPPOSING = {"flush": "the cards kept were a flush", "nobs": "your jack was his nobs"}


def check_names(check: DealCheck) -> list[str]:
    return [name.capitalize() for name in SEAT_NAMES[len(check.pegged)]]


def check_title(check: DealCheck) -> str:
    throw = check.decisions[0]
    keep = keep_text(sorted(set(throw.view.hand) - set(throw.chosen.cards)))
    cuts = [card_text([e.card]) for e in check.events if isinstance(e, StarterTurned)]
    return f"{keep} ({name_of(throw.chosen)}), {seat_and_score(throw.view)}" + "".join(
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
    (mine, *others), names, sentences = check.hands, SEAT_NAMES[len(check.hands)], []
    if any(check.pegged):
        sentences.append(sentence(listed(list(map("{} pegged {}".format, names, check.pegged)))))
    if mine is not None:
        hands = [
            f"{'theirs' if name == 'they' else possessive(name)} is {points}"
            for name, points in zip(names[1:], others, strict=True)
            if points is not None
        ]
        sentences += [f"{listed([f'Your hand is {mine}', *hands])}.", *_on_bare_cards(check)]
    if isinstance(end := check.events[-1], Won):
        sides = SEAT_NAMES[check.decisions[0].view.rules.sides]
        sentences.append(sentence(f"{sides[end.side]} won the game"))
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
        return ["Your flush is counted, but no other points for suits are."]
    return ["Cards without a suit make no flush or nobs."] if any_bare(cards) else []
