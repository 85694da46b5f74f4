"""A review in words, for the terminal and for the page."""

from collections.abc import Iterator, Sequence

from cribscore import svg
from cribscore.game import DealRecord, Phase, Rules, StarterTurned, View, replay
from cribscore.report.deals import (
    LEAST_EDGE,
    MEANING,
    chance_chart,
    flagged,
    grade,
    miscount_list,
    play_table,
    worst_mistakes,
)
from cribscore.report.model import GAP, Block, Detail, Drawing, Grid, Hands, Paragraph, Table
from cribscore.report.summaries import kinds_table, losses_of, lost_by_resigning
from cribscore.report.wording import (
    ending_words,
    in_sentence,
    possessive,
    scores_by_name,
    side_names,
)
from cribscore.scoring import seats_after
from cribscore.strategy.grading import (
    Decision,
    Miscount,
    Review,
    chances_before,
    is_mistake,
    skill_of,
)
from cribscore.svg import luck_graph
from cribscore.text import percent


def review_report(review: Review, names: Sequence[str], top: int, anchor: str) -> Iterator[Block]:
    yield Paragraph(result_words(review, names), "title", cards=False)
    yield Paragraph(review_verdict(review, names), cards=False)
    yield from (GAP, Grid(luck_account(review, names), "<", cards=False, turned=True))
    yield from kinds_table({name: losses_of(review, seat) for seat, name in enumerate(names)})
    yield Paragraph(MEANING, "dim")
    if resignation := resignation_words(review, names):
        yield from (GAP, Paragraph(resignation, "alert", cards=False))
    elif not review.miscounts and not any(map(is_mistake, review.decisions)):
        yield from (GAP, Paragraph("No mistakes."))
    starters = [deal.starter for deal in review.game.deals]
    yield from worst_mistakes([*review.decisions, *review.miscounts], names, top, anchor, starters)
    yield from miscount_list([miscount_words(miscount, names) for miscount in review.miscounts])
    yield Detail(_in_full(review, names, anchor))


def _in_full(review: Review, names: Sequence[str], anchor: str) -> Iterator[Block]:
    game = review.game
    wins = [*(deal.win for deal in review.deals), review.win]
    yield from chance_chart(wins, len(review.deals), names)
    yield Paragraph("Luck against skill", "heading")
    first = in_sentence(side_names(game.rules, names)[0])
    yield Paragraph(f"A bar above the line favours {first}.", cards=False)
    yield Drawing(luck_graph(review, names[0]))
    # The board after a deal is that at the first move of the next.
    starts: dict[int, View] = {}
    for number, before, *_ in replay(game):
        starts.setdefault(number, before.view(0))
    for number, deal in enumerate(game.deals):
        decisions = [decision for decision in review.decisions if decision.deal == number]
        board = Drawing(svg.board(starts.get(number + 1, game.view(0)), names=names))
        blocks = [
            Paragraph(f"Deal {number + 1}", "heading"),
            *_deal(game.rules, deal, decisions, names),
            board,
        ]
        yield Detail(blocks, f"{anchor}deal-{number + 1}")


def _deal(
    rules: Rules, deal: DealRecord, decisions: Sequence[Decision], names: Sequence[str]
) -> Iterator[Block]:
    scores = scores_by_name(rules, deal.opening_scores, names)
    yield Paragraph(f"{scores}. {possessive(names[deal.dealer])} crib.", "dim", cards=False)
    for seat in seats_after(deal.dealer, len(names)):
        held = sorted(deal.keeps[seat] or deal.dealt[seat])
        yield Hands(
            {f"{possessive(names[seat])} hand": held, "Thrown": sorted(deal.discards[seat])}
        )
        for decision in decisions:
            if decision.view.seat == seat and decision.view.phase is Phase.DISCARD:
                yield from (Paragraph(f"The throw: {grade(decision)}."), *flagged(decision, names))
    if any(isinstance(event, StarterTurned) for event in deal.events):
        yield Hands({"The crib": deal.crib, "Starter": [deal.starter]})
    yield from play_table(deal.events, decisions, names)


def result_words(review: Review, names: Sequence[str]) -> str:
    game = review.game
    if game.winner is None:
        chance = f"{possessive(names[0])} chance is {percent(review.win)}"
        return f"Unfinished: {scores_by_name(game.rules, game.scores, names)}. {chance}."
    return ending_words(game, names)


def review_verdict(review: Review, names: Sequence[str]) -> str:
    rules = review.game.rules
    sides = side_names(rules, names)

    def favoured(what: str, edges: Sequence[float]) -> str:
        if max(edges) < LEAST_EDGE:
            return f"The {what} favoured {'neither' if len(sides) == 2 else 'nobody'}."
        name = in_sentence(sides[edges.index(max(edges))])
        return f"The {what} favoured {name} by {max(edges):.1%}."

    skills = [sum(skill_of(rules, side, review.errors)) for side in range(len(sides))]
    return f"{favoured('cards', review.luck[: len(sides)])} {favoured('play', skills)}"


def luck_account(review: Review, names: Sequence[str]) -> Table:
    """A table of how each side got from its opening chance to its result."""
    rows: Table = [("Player", "Start", "Luck", "Own errors", "Their errors", "End")]
    game = review.game
    starts = chances_before(game.deals[0], game.rules)
    for side, (name, start) in enumerate(zip(side_names(game.rules, names), starts, strict=True)):
        changes = review.luck[side], *skill_of(game.rules, side, review.errors)
        end = start + sum(changes)
        rows.append((name, f"{start:.1%}", *(f"{c:+z.1%}" for c in changes), f"{end:z.1%}"))
    return rows


def resignation_words(review: Review, names: Sequence[str]) -> str:
    """Empty unless somebody resigned while they had a chance."""
    seat = review.game.resigned
    if seat is None or (chance := lost_by_resigning(review, seat)) < LEAST_EDGE:
        return ""
    return (
        f"{names[seat]} resigned while the chance of winning was {chance:.1%}, "
        "and that counts as an error."
    )


def miscount_words(miscount: Miscount, names: Sequence[str]) -> str:
    claim = miscount.claim
    what = "the crib" if claim.crib else "a hand"
    cost = f"cost {miscount.loss:.1%}" if miscount.loss >= LEAST_EDGE else "hardly mattered"
    return (
        f"{names[claim.seat]} claimed {claim.claimed} for {what} of {claim.score.points} in deal "
        f"{miscount.deal + 1}. That {cost}."
    )
