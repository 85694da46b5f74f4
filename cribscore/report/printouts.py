"""Reviews and checks as passages of text."""

from collections.abc import Iterator, Sequence

from cribscore.report.checks import (
    caveats_in_play,
    check_title,
    check_totals,
    check_verdict,
    graded,
)
from cribscore.report.deals import PLAY_HEADINGS, cost_of, grade, lines_of
from cribscore.report.passages import Columns, Paragraph, Passage
from cribscore.report.reasons import reasons_for, voice_for
from cribscore.report.reviews import (
    MEANING,
    TOP_MISTAKES,
    costliest_mistakes,
    luck_account,
    miscount_words,
    move_words,
    occasion,
    result_words,
    review_verdict,
)
from cribscore.report.summaries import PlayerSummary, summary_table
from cribscore.report.written_games import (
    deal_by_deal,
    loss_words,
    miscount_in,
    note_lines,
    outcome_words,
    table_note,
)
from cribscore.strategy.grading import (
    DealCheck,
    Decision,
    GameCheck,
    Miscount,
    Review,
    decisions_of,
    is_mistake,
)

_BLANK = Paragraph()


def review_passages(
    review: Review, names: Sequence[str], top: int = TOP_MISTAKES
) -> Iterator[Passage]:
    yield Paragraph(result_words(review, names), "bold", cards=False)
    yield Paragraph(review_verdict(review, names), cards=False)
    yield from (_BLANK, Columns(luck_account(review, names), "<", cards=False))
    yield Paragraph(MEANING, "dim")
    mistakes = costliest_mistakes(review.decisions, review.miscounts)
    if not mistakes and not review.miscounts:
        yield from (_BLANK, Paragraph("No mistakes."))
    yield from _mistakes(mistakes, names, top)
    yield from _miscounts([miscount_words(miscount, names) for miscount in review.miscounts])


def check_passages(check: DealCheck, names: Sequence[str]) -> Iterator[Passage]:
    yield Paragraph(check_title(check), "bold")
    yield Paragraph(f"The throw: {graded(check, check.decisions[0])}.")
    rows = [
        (
            names[seat],
            what,
            count,
            str(points or ""),
            grade(made) if made else "" if count else call,
        )
        for seat, what, count, points, call, made in lines_of(check.events, check.decisions)
    ]
    if rows:
        yield from (_BLANK, Columns([PLAY_HEADINGS, *rows], "<<>><"))
    yield _BLANK
    yield from map(Paragraph, filter(None, [*caveats_in_play(check), check_totals(check)]))
    yield Paragraph(check_verdict(check), "bold")
    for mistake in filter(is_mistake, check.decisions):
        yield from (_BLANK, Paragraph(reasons_for(mistake.view, mistake.best, mistake.chosen)))


def game_passages(
    check: GameCheck, names: Sequence[str], top: int = TOP_MISTAKES
) -> Iterator[Passage]:
    yield Paragraph(outcome_words(check, names), "bold", cards=False)
    yield from (Paragraph(note, "dim", cards=False) for note in note_lines(check))
    yield from (_BLANK, Columns(deal_by_deal(check), "><"))
    yield Paragraph(table_note(check, names), "dim", cards=False)
    yield from _miscounts([miscount_in(check, deal) for deal in check.miscounts])
    yield from (_BLANK, Paragraph(loss_words(check, names), "bold", cards=False))
    yield from _mistakes(costliest_mistakes(decisions_of(check)), names, top)


def summary_passages(players: Sequence[PlayerSummary]) -> Iterator[Passage]:
    for player in players:
        yield from (_BLANK, Columns(summary_table(player), "<", cards=False))
    yield Paragraph(MEANING, "dim")


def _mistakes(
    mistakes: Sequence[Decision | Miscount], names: Sequence[str], top: int
) -> Iterator[Passage]:
    if shown := mistakes[:top]:
        yield from (_BLANK, Paragraph(f"The costliest mistakes ({len(shown)} of {len(mistakes)}):"))
    for mistake in shown:
        yield Paragraph(
            f"{'-' + cost_of(mistake):>6}  {occasion(mistake, names)}", "bold", cards=False
        )
        yield Paragraph(move_words(mistake), indent=8)
        if isinstance(mistake, Decision):
            voice = voice_for(mistake.view, names)
            yield Paragraph(
                reasons_for(mistake.view, mistake.best, mistake.chosen, voice), indent=8
            )


def _miscounts(sentences: Sequence[str]) -> Iterator[Passage]:
    if sentences:
        yield from (_BLANK, Paragraph("Miscounts:"))
    for words in sentences:
        yield Paragraph(words, cards=False)
