"""A check of a whole written game, in words."""

from collections.abc import Sequence

from cribscore.cards import score_text
from cribscore.report.reviews import final_words, scores_by_name
from cribscore.report.tables import Table
from cribscore.report.wording import possessive
from cribscore.strategy.grading import (
    GameCheck,
    Step,
    caveats_of,
    chances_through,
    decisions_of,
    is_mistake,
    rules_of,
    steps_of,
)
from cribscore.text import counted, percent, printable

_APPROXIMATE = "A score marked ~ was counted without some suits, so it may lack a flush or nobs."


def outcome_words(check: GameCheck, names: Sequence[str]) -> str:
    rules, end = rules_of(check), steps_of(check)[-1].after
    scores = scores_by_name(check.scores, names)
    if end.is_approximate:
        return f"By the cards given, about: {scores}."
    if max(check.scores) >= rules.target:
        return final_words(rules, check.scores, names)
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
        f"After deal {deal + 1} (line {step.line}) the cards come to "
        f"{score_text(step.counted.scores)}, but the score written is "
        f"{score_text(step.after.scores)}{unknown}."
    )


def loss_words(check: GameCheck, names: Sequence[str]) -> str:
    made = decisions_of(check)
    found = sum(map(is_mistake, made))
    mistakes = counted(found, "mistake") if found else "no mistakes"
    proviso = " Unknown suits could change a verdict." if any(map(caveats_of, check.deals)) else ""
    return (
        f"{names[0]} made {mistakes} in {counted(len(made), 'decision')}, and gave up "
        f"{check.loss:.1%} of a chance to win in all.{proviso}"
    )
