"""A check of one deal, or of a whole written game, as a report."""

from collections.abc import Iterator, Sequence

from cribscore.cards import (
    MatchedCard,
    any_bare,
    as_token,
    assign_suits,
    card_text,
    keep_text,
    score_text,
    token_text,
)
from cribscore.game import Phase, Shown, StarterTurned, Won
from cribscore.report.deals import (
    MEANING,
    chance_chart,
    cost_of,
    flagged,
    grade,
    miscount_list,
    place_and_score,
    play_table,
    worst_mistakes,
)
from cribscore.report.model import GAP, Block, Detail, Grid, Hands, Paragraph, Table
from cribscore.report.wording import final_words, possessive, scores_by_name
from cribscore.scoring import Played
from cribscore.strategy.advice import SIDE_NAMES, name_of, seat_names
from cribscore.strategy.grading import (
    DealCheck,
    Decision,
    GameCheck,
    Step,
    caveats_of,
    chances_through,
    held_in,
    is_mistake,
    show_of,
    shown_points,
    steps_of,
)
from cribscore.text import counted, listed, percent, printable, sentence

SUPPOSING = {
    "flush": "the cards kept were a flush",
    "nobs": "your jack was his nobs",
}


def check_report(check: DealCheck, names: Sequence[str]) -> Iterator[Block]:
    yield Paragraph(check_title(check), "title")
    yield from checked_deal(check, names, explains=False)
    yield Paragraph(check_verdict(check), "bold")
    for mistake in filter(is_mistake, check.decisions):
        cost, reasons = flagged(mistake, names)
        yield from (GAP, Detail([cost]), reasons)


def checked_deal(
    check: DealCheck, names: Sequence[str], explains: bool = True, is_score_sure: bool = True
) -> Iterator[Block]:
    """One deal, move by move. If it `explains`, each mistake has its reasons where it fell."""
    held, crib = held_in(check), show_of(check).crib
    starters = [event.card for event in check.events if isinstance(event, StarterTurned)]
    (in_the_crib,) = assign_suits(crib if isinstance(crib, list) else [])
    yield Hands({"Kept": held.keep, "Threw": held.thrown, "Cut": starters, "Crib": in_the_crib})
    for throw in check.decisions[:1] if held.thrown else ():
        yield Paragraph(f"The throw: {graded(check, throw)}.")
        yield from flagged(throw, names) if explains else ()
    if not starters and any(isinstance(event, Played) for event in check.events):
        yield Paragraph("No cut was given, so the cards are graded on average over them all.")
    yield from play_table(check.events, check.decisions, names, explains)
    yield GAP
    yield from map(
        Paragraph, filter(None, [*caveats_in_play(check), check_totals(check, is_score_sure)])
    )


def check_names(check: DealCheck) -> list[str]:
    return [name.capitalize() for name in seat_names(held_in(check).at.rules)]


def check_title(check: DealCheck) -> str:
    at, keep, thrown = held_in(check)
    cards = f"{keep_text(keep)} ({card_text(thrown)})" if thrown else keep_text(keep)
    cuts = [card_text([e.card]) for e in check.events if isinstance(e, StarterTurned)]
    return f"{cards}, {place_and_score(at)}" + "".join(f", cut {cut}" for cut in cuts)


def graded(check: DealCheck, decision: Decision) -> str:
    """A decision's grade, and any other that it would get with suits that were not given."""
    others = [
        f"{_regrade(decision, caveat.then)} if {SUPPOSING[caveat.supposing]}"
        for caveat in caveats_of(check)
        if check.decisions[caveat.place] is decision
    ]
    return "; but ".join([grade(decision), *others])


def _regrade(stated: Decision, then: Decision) -> str:
    is_alike = (
        is_mistake(stated) and is_mistake(then) and name_of(stated.best) == name_of(then.best)
    )
    return f"by only {cost_of(then)}" if is_alike else grade(then)


def caveats_in_play(check: DealCheck) -> list[str]:
    doubtful = {caveat.place for caveat in caveats_of(check)}
    return [
        f"Your {name_of(decision.chosen)} on a count of {decision.view.count}: "
        f"{graded(check, decision)}."
        for place, decision in enumerate(check.decisions)
        if place in doubtful and decision.view.phase is Phase.PLAY
    ]


def check_totals(check: DealCheck, is_score_sure: bool) -> str:
    (mine, *others), names, sentences = check.hands, seat_names(held_in(check).at.rules), []
    if any(check.pegged):
        sentences.append(sentence(listed(list(map("{} pegged {}".format, names, check.pegged)))))
    if mine is not None:
        hands = [
            f"{'theirs' if name == 'they' else possessive(name)} is {points}"
            for name, points in zip(names[1:], others, strict=True)
            if points is not None
        ]
        sentences.append(f"{listed([f'Your hand is {mine}', *hands])}.")
    sentences += _written_show(check)
    sentences += _on_bare_cards(check) if mine is not None else ()
    if is_score_sure and isinstance(end := check.events[-1], Won):
        sides = SIDE_NAMES[held_in(check).at.rules.sides]
        shown = [event for event in check.events if isinstance(event, Shown)]
        # Any hand before the one that won may have had more.
        if any(
            any_bare(hand.cards) or any_bare([hand.starter or hand.cards[0]]) for hand in shown[:-1]
        ):
            sentences.append(
                f"By the cards given {sides[end.side]} won, unless a flush or nobs came first."
            )
        else:
            sentences.append(sentence(f"{sides[end.side]} won the game"))
    return " ".join(sentences)


def _written_show(check: DealCheck) -> Iterator[str]:
    theirs, crib = show_of(check)
    for starter in (as_token(e.card) for e in check.events if isinstance(e, StarterTurned)):
        unseen = theirs if check.hands[1] is None else None
        for name, held, is_crib in (("Their hand", unseen, False), ("The crib", crib, True)):
            if points := shown_points(held, starter, is_crib):
                cards = f", {token_text(held)}," if isinstance(held, list) else ""
                yield f"{name}{cards} is {points[0]}."


def check_verdict(check: DealCheck) -> str:
    mistakes = list(filter(is_mistake, check.decisions))
    proviso = ", unless the suits say otherwise" if caveats_of(check) else ""
    if not mistakes:
        return f"No mistakes{proviso}."
    count = "One mistake" if len(mistakes) == 1 else f"{len(mistakes)} mistakes"
    return f"{count} cost {sum(m.loss for m in mistakes):.1%} of a chance to win{proviso}."


def _on_bare_cards(check: DealCheck) -> list[str]:
    face_up = [event.card for event in check.events if isinstance(event, StarterTurned | Played)]
    cards = (*held_in(check).keep, *held_in(check).thrown, *face_up)
    is_a_flush = all(isinstance(card, MatchedCard) for card in held_in(check).keep)
    has_nobs = isinstance(face_up[0], MatchedCard)  # The starter matches a jack that is held.
    if known := ["your flush"] * is_a_flush + ["his nobs"] * has_nobs:
        verb = "are" if is_a_flush and has_nobs else "is"
        return [sentence(f"{listed(known)} {verb} counted, but no other points for suits are")]
    return ["Cards without a suit make no flush or nobs."] if any_bare(cards) else []


_APPROXIMATE = "A score marked ~ was counted without some suits, so it may lack a flush or nobs."


def game_report(check: GameCheck, names: Sequence[str], top: int, anchor: str) -> Iterator[Block]:
    yield Paragraph(outcome_words(check, names), "title", cards=False)
    yield from (Paragraph(note, "dim", cards=False) for note in note_lines(check))
    yield from (GAP, Grid(deal_by_deal(check), "><"))
    yield Paragraph(table_note(check, names), "dim", cards=False)
    yield from miscount_list([miscount_in(check, deal) for deal in check.miscounts])
    yield from (GAP, Paragraph(loss_words(check, names), "bold", cards=False))
    yield from worst_mistakes(check.decisions, names, top, anchor)
    yield Detail(
        [*chance_chart(chances_through(check), len(check.deals), names), Paragraph(MEANING, "dim")]
    )
    for number, (deal, step) in enumerate(zip(check.deals, steps_of(check), strict=True), 1):
        whose = f"{opening_score(step)}. {possessive(names[step.dealer])} crib."
        opening = Paragraph(f"Deal {number}", "heading"), Paragraph(whose, "dim", cards=False)
        blocks = [
            *opening,
            *checked_deal(deal, names, is_score_sure=not step.before.is_approximate),
        ]
        yield Detail(blocks, f"{anchor}deal-{number}")


def outcome_words(check: GameCheck, names: Sequence[str]) -> str:
    rules, end = check.rules, steps_of(check)[-1].after
    scores = scores_by_name(rules, check.scores, names)
    if end.is_approximate:
        return f"About {check.scores[0]} to {check.scores[1]}, by the cards given."
    if max(check.scores) >= rules.target:
        return final_words(rules, check.scores, check.scores.index(rules.target), names)
    return f"As far as it is written: {scores}."


def note_lines(check: GameCheck) -> list[str]:
    return [printable(f"{key.capitalize()}: {note}") for key, note in check.notes.items()]


def opening_score(step: Step) -> str:
    return ("~" if step.before.is_approximate else "") + score_text(step.before.scores, step.dealer)


def deal_by_deal(check: GameCheck) -> Table:
    rows: Table = [("Deal", "Score", "Chance", "Mistakes", "Lost")]
    deals = zip(check.deals, steps_of(check), chances_through(check), strict=False)
    for number, (deal, step, chance) in enumerate(deals, 1):
        mistakes = sum(map(is_mistake, deal.decisions))
        loss = sum(decision.loss for decision in deal.decisions)
        rows.append(
            (str(number), opening_score(step), percent(chance), str(mistakes), f"{loss:.1%}")
        )
    return rows


def table_note(check: GameCheck, names: Sequence[str]) -> str:
    note = f"{possessive(names[0])} score comes first, and a star marks the dealer."
    is_rough = any(step.before.is_approximate for step in steps_of(check))
    return f"{note} {_APPROXIMATE}" if is_rough else note


def miscount_in(check: GameCheck, deal: int) -> str:
    step = steps_of(check)[deal]
    unknown = ", and no suits would explain that" if step.counted.is_approximate else ""
    return (
        f"After deal {deal + 1} the cards come to "
        f"{score_text(step.counted.scores)}, but the score written is "
        f"{score_text(step.after.scores)}{unknown}."
    )


def loss_words(check: GameCheck, names: Sequence[str]) -> str:
    made = check.decisions
    found = sum(map(is_mistake, made))
    mistakes = counted(found, "mistake") if found else "no mistakes"
    proviso = " Unknown suits could change a verdict." if any(map(caveats_of, check.deals)) else ""
    return (
        f"{names[0]} made {mistakes} in {counted(len(made), 'decision')}, and gave up "
        f"{check.loss:.1%} of a chance to win in all.{proviso}"
    )
