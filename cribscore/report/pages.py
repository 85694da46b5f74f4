"""Reviews and checks as HTML: the bodies of web pages."""

from collections.abc import Iterator, Sequence

from cribscore import svg
from cribscore.cards import card_texts
from cribscore.event import Event
from cribscore.game import DealRecord, Game, Phase, StarterTurned, View, replay
from cribscore.report.checks import (
    caveats_in_play,
    check_names,
    check_totals,
    check_verdict,
    graded,
)
from cribscore.report.deals import lines_of
from cribscore.report.markup import figure, row, table, tag
from cribscore.report.reasons import reasons_for, voice_for
from cribscore.report.reviews import (
    MEANING,
    luck_account,
    miscount_words,
    player_summaries,
    result_words,
    review_verdict,
    scores_by_name,
    side_names,
    summary_table,
)
from cribscore.report.wording import faces, in_sentence, names_of, possessive
from cribscore.scoring import seats_after
from cribscore.strategy.grading import DealCheck, Decision, Review, is_mistake
from cribscore.svg import chance_graph, luck_graph


def review_html(game: Game, review: Review) -> str:
    names = names_of(game)
    first = in_sentence(side_names(names)[0])
    parts = [
        tag("h2", result_words(game, review, names)),
        tag("p", review_verdict(review, names)),
        table(list(zip(*luck_account(game, review, names), strict=True))),
        tag("small", MEANING),
        tag("h3", "Winning chances"),
        tag("p", f"{possessive(names[0])} chance, before and after each deal."),
        f'<div class="wide">{chance_graph(review, names[0])}</div>',
        tag("h3", "Luck against skill"),
        tag("p", f"A bar above the line favours {first}."),
        f'<div class="wide">{luck_graph(review, names[0])}</div>',
    ]
    for number, (deal, end) in enumerate(zip(game.deals, _ends_of_deals(game), strict=True)):
        decisions = [decision for decision in review.decisions if decision.deal == number]
        parts += ["<section>", *_deal(number, deal, decisions, names)]
        for miscount in review.miscounts:
            if miscount.deal == number:
                parts.append(f"<article>{tag('p', miscount_words(miscount, names))}</article>")
        parts.append(f'<div class="wide">{svg.board(end, names=names)}</div></section>')
    return "\n".join(parts)


def summary_html(reviewed: Sequence[tuple[Game, Review]]) -> str:
    parts = [tag("h2", f"{len(reviewed)} games")]
    for player in player_summaries(reviewed):
        parts.append(table(summary_table(player)))
    return "\n".join([*parts, tag("small", MEANING)])


def check_html(check: DealCheck) -> str:
    throw = check.decisions[0]
    starters = [event.card for event in check.events if isinstance(event, StarterTurned)]
    groups = {
        "Kept": sorted(set(throw.view.hand) - set(throw.chosen.cards)),
        "Threw": throw.chosen.cards,
        "Cut": starters,
    }
    cards = (figure(name, card_texts(held)) for name, held in groups.items() if held)
    return "\n".join(
        [
            tag("h2", check_verdict(check)),
            f'<section><div class="cards">{"".join(cards)}</div>',
            tag("p", faces(f"The throw: {graded(check, throw)}.")),
            _mistake(throw, check_names(check)),
            _play(check.events, check.decisions, check_names(check)),
            *(tag("p", faces(words)) for words in caveats_in_play(check)),
            tag("p", check_totals(check)),
            "</section>",
        ]
    )


def _deal(
    number: int, deal: DealRecord, decisions: Sequence[Decision], names: Sequence[str]
) -> Iterator[str]:
    yield tag("h3", f"Deal {number + 1}")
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
                yield _mistake(decision, names)
    if all(deal.discards):
        crib = figure("The crib", deal.crib) + figure("Starter", deal.starter)
        yield f'<div class="cards">{crib}</div>'
    yield _play(deal.events, decisions, names)


def _play(events: Sequence[Event], decisions: Sequence[Decision], names: Sequence[str]) -> str:
    rows = []
    for seat, what, count, points, call, decision in lines_of(events, decisions):
        rows.append(row("td", (names[seat], faces(what), count, str(points or ""), faces(call))))
        if decision and is_mistake(decision):
            rows.append(f'<tr><td colspan="5">{_mistake(decision, names)}</td></tr>')
    header = row("th", ("Who", "Card", "Count", "Points", "For"))
    return f'<table class="play">{header}{"".join(rows)}</table>' if rows else ""


def _mistake(decision: Decision, names: Sequence[str]) -> str:
    if not is_mistake(decision):
        return ""
    move = "throw" if decision.view.phase is Phase.DISCARD else "card"
    cost = f"This {move} cost {in_sentence(names[decision.view.seat])} {decision.loss:.1%}"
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
