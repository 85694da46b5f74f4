"""Reviews and checks as HTML: the bodies of web pages."""

from collections.abc import Iterator, Sequence

from cribscore import svg
from cribscore.cards import card_texts
from cribscore.event import Event
from cribscore.game import DealRecord, Game, Phase, StarterTurned, View, replay
from cribscore.report.checks import (
    caveats_in_play,
    check_totals,
    check_verdict,
    graded,
)
from cribscore.report.deals import PLAY_HEADINGS, cost_of, grade, lines_of
from cribscore.report.markup import figure, link, row, table, tag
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
    scores_by_name,
    side_names,
)
from cribscore.report.summaries import player_summaries, summary_table
from cribscore.report.wording import faces, in_sentence, possessive
from cribscore.report.written_games import (
    deal_by_deal,
    loss_words,
    miscount_in,
    note_lines,
    opening_score,
    outcome_words,
    table_note,
)
from cribscore.scoring import seats_after
from cribscore.strategy.grading import (
    DealCheck,
    Decision,
    GameCheck,
    Miscount,
    Review,
    chances_through,
    decisions_of,
    game_of,
    is_mistake,
    steps_of,
)
from cribscore.svg import chance_graph, luck_graph


def review_html(review: Review, names: Sequence[str], page_id: str = "") -> str:
    """`page_id` keeps the links of several games on one page apart."""
    game, first = game_of(review), in_sentence(side_names(names)[0])
    parts = [
        tag("h2", result_words(review, names)),
        tag("p", review_verdict(review, names)),
        *_worst(costliest_mistakes(review.decisions, review.miscounts), names, page_id),
        table(list(zip(*luck_account(review, names), strict=True))),
        tag("small", MEANING),
        *_chances([*(deal.win for deal in review.deals), review.win], len(review.deals), names),
        tag("h3", "Luck against skill"),
        tag("p", f"A bar above the line favours {first}."),
        f'<div class="wide">{luck_graph(review, names[0])}</div>',
    ]
    for number, (deal, end) in enumerate(zip(game.deals, _ends_of_deals(game), strict=True)):
        decisions = [decision for decision in review.decisions if decision.deal == number]
        parts += [*_opening(number, page_id), *_deal(deal, decisions, names)]
        for miscount in review.miscounts:
            if miscount.deal == number:
                parts.append(_flagged(miscount_words(miscount, names)))
        parts.append(f'<div class="wide">{svg.board(end, names=names)}</div></section>')
    return "\n".join(parts)


def game_html(check: GameCheck, names: Sequence[str], page_id: str = "") -> str:
    parts = [
        tag("h2", outcome_words(check, names)),
        *(tag("p", note) for note in note_lines(check)),
        tag("p", loss_words(check, names)),
        *_worst(costliest_mistakes(decisions_of(check)), names, page_id),
        *(_flagged(miscount_in(check, deal)) for deal in check.miscounts),
        *_chances(chances_through(check), len(check.deals), names),
        table(deal_by_deal(check)),
        tag("small", f"{table_note(check, names)} {MEANING}"),
    ]
    for number, (deal, step) in enumerate(zip(check.deals, steps_of(check), strict=True)):
        whose = f"{opening_score(step)}. {possessive(names[step.dealer])} crib."
        parts += [*_opening(number, page_id), tag("small", whose), *_checked(deal, names)]
        parts.append("</section>")
    return "\n".join(parts)


def summary_html(games: Sequence[Review | GameCheck]) -> str:
    tables = [table(summary_table(player)) for player in player_summaries(games)]
    return "\n".join([tag("h2", f"{len(games)} games"), *tables, tag("small", MEANING)])


def check_html(check: DealCheck, names: Sequence[str]) -> str:
    verdict = tag("h2", check_verdict(check))
    return "\n".join([verdict, "<section>", *_checked(check, names), "</section>"])


def _worst(
    mistakes: Sequence[Decision | Miscount], names: Sequence[str], page_id: str
) -> Iterator[str]:
    if mistakes:
        yield tag("h3", "The worst mistakes")
        yield '<ol class="worst">'
        for mistake in mistakes[:TOP_MISTAKES]:
            where = link(f"#{page_id}deal-{mistake.deal + 1}", occasion(mistake, names))
            verdict = (
                grade(mistake) if isinstance(mistake, Decision) else f"That cost {cost_of(mistake)}"
            )
            what = faces(f"{move_words(mistake)} {verdict}.")
            yield f"<li>{where}{tag('p', what)}</li>"
        yield "</ol>"


def _chances(wins: Sequence[float], deals: int, names: Sequence[str]) -> Iterator[str]:
    yield tag("h3", "Winning chances")
    yield tag("p", f"{possessive(names[0])} chance, before and after each deal.")
    yield f'<div class="wide">{chance_graph(wins, deals, names[0])}</div>'


def _opening(number: int, page_id: str) -> Iterator[str]:
    yield f'<section id="{page_id}deal-{number + 1}">'
    yield tag("h3", f"Deal {number + 1}")


def _flagged(words: str) -> str:
    return f"<article>{tag('p', words)}</article>"


def _checked(check: DealCheck, names: Sequence[str]) -> Iterator[str]:
    throw = check.decisions[0]
    starters = [event.card for event in check.events if isinstance(event, StarterTurned)]
    groups = {"Kept": throw.chosen.keep, "Threw": throw.chosen.cards, "Cut": starters}
    cards = (figure(name, card_texts(held)) for name, held in groups.items() if held)
    yield f'<div class="cards">{"".join(cards)}</div>'
    yield tag("p", faces(f"The throw: {graded(check, throw)}."))
    yield _mistake(throw, names)
    yield _play(check.events, check.decisions, names)
    yield from (tag("p", faces(words)) for words in caveats_in_play(check))
    yield tag("p", check_totals(check))


def _deal(deal: DealRecord, decisions: Sequence[Decision], names: Sequence[str]) -> Iterator[str]:
    scores = scores_by_name(deal.opening_scores, names)
    yield tag("small", f"{scores}. {possessive(names[deal.dealer])} crib.")
    for seat in seats_after(deal.dealer, len(names)):
        held = figure(
            f"{possessive(names[seat])} hand", sorted(deal.keeps[seat] or deal.dealt[seat])
        )
        thrown = figure("Thrown", sorted(deal.discards[seat])) if deal.discards[seat] else ""
        yield f'<div class="cards">{held}{thrown}</div>'
        for decision in decisions:
            if decision.view.seat == seat and decision.view.phase is Phase.DISCARD:
                yield tag("p", faces(f"The throw: {grade(decision)}."))
                yield _mistake(decision, names)
    if all(deal.discards):
        crib = figure("The crib", deal.crib) + figure("Starter", deal.starter)
        yield f'<div class="cards">{crib}</div>'
    yield _play(deal.events, decisions, names)


def _play(events: Sequence[Event], decisions: Sequence[Decision], names: Sequence[str]) -> str:
    rows = []
    for seat, what, count, points, call, decision in lines_of(events, decisions):
        note = "; ".join(filter(None, [call, grade(decision) if decision else ""]))
        rows.append(row("td", (names[seat], faces(what), count, str(points or ""), faces(note))))
        if decision and is_mistake(decision):
            rows.append(f'<tr><td colspan="5">{_mistake(decision, names)}</td></tr>')
    header = row("th", PLAY_HEADINGS)
    return f'<table class="play">{header}{"".join(rows)}</table>' if rows else ""


def _mistake(decision: Decision, names: Sequence[str]) -> str:
    if not is_mistake(decision):
        return ""
    move = "throw" if decision.view.phase is Phase.DISCARD else "card"
    cost = f"This {move} cost {in_sentence(names[decision.view.seat])} {cost_of(decision)}"
    why = faces(
        reasons_for(decision.view, decision.best, decision.chosen, voice_for(decision.view, names))
    )
    return f"<article>{tag('strong', cost)}{tag('p', why)}</article>"


def _ends_of_deals(game: Game) -> list[View]:
    """The board after each deal, which is that at the first move of the next."""
    starts: dict[int, View] = {}
    for number, before, _ in replay(game):
        starts.setdefault(number, before.view(0))
    return [starts.get(number + 1, game.view(0)) for number in range(len(game.deals))]
