"""A review in words, for the terminal and for the page."""

from collections.abc import Sequence

from cribscore.cards import card_text, score_text
from cribscore.game import Phase, Rules, View
from cribscore.report.tables import Table
from cribscore.report.wording import in_sentence, possessive, skunk_words
from cribscore.strategy.grading import (
    Decision,
    Miscount,
    Review,
    chances_before,
    game_of,
    gravity,
    is_mistake,
    skill_of,
)
from cribscore.strategy.outcomes import position_in_game
from cribscore.text import listed, percent

# A smaller edge rounds to 0.0%.
LEAST_EDGE = 0.0005
TOP_MISTAKES = 4
MEANING = "All figures are chances of winning: an error of 5% costs one game in twenty."


def costliest_mistakes(
    decisions: Sequence[Decision], miscounts: Sequence[Miscount] = ()
) -> list[Decision | Miscount]:
    """The costliest first."""
    found: list[Decision | Miscount] = [*filter(is_mistake, decisions)]
    found += [wrong for wrong in miscounts if wrong.loss >= LEAST_EDGE]
    return sorted(found, key=lambda it: -it.loss if isinstance(it, Miscount) else -gravity(it))


def side_names(names: Sequence[str]) -> list[str]:
    """From those of the seats."""
    sides = Rules(players=len(names)).sides
    return [" and ".join(names[side::sides]) for side in range(sides)]


def result_words(review: Review, names: Sequence[str]) -> str:
    game = game_of(review)
    if game.winner is None:
        chance = f"{possessive(names[0])} chance is {percent(review.win)}"
        return f"Unfinished: {scores_by_name(game.scores, names)}. {chance}."
    return final_words(game.rules, game.scores, names)


def scores_by_name(scores: Sequence[int], names: Sequence[str]) -> str:
    return ", ".join(map("{} {}".format, side_names(names), scores))


def final_words(rules: Rules, scores: tuple[int, ...], names: Sequence[str]) -> str:
    won, *lost = map(str, sorted(scores, reverse=True))
    winner = side_names(names)[scores.index(max(scores))]
    return f"{winner} won, {won} to {listed(lost)}. {skunk_words(rules, scores)}".strip()


def review_verdict(review: Review, names: Sequence[str]) -> str:
    sides = side_names(names)

    def favoured(what: str, edges: Sequence[float]) -> str:
        if max(edges) < LEAST_EDGE:
            return f"The {what} favoured {'neither' if len(sides) == 2 else 'nobody'}."
        name = in_sentence(sides[edges.index(max(edges))])
        return f"The {what} favoured {name} by {max(edges):.1%}."

    skills = [sum(skill_of(side, review.errors)) for side in range(len(sides))]
    return f"{favoured('cards', review.luck[: len(sides)])} {favoured('play', skills)}"


def luck_account(review: Review, names: Sequence[str]) -> Table:
    """A table of how each side got from its opening chance to its result."""
    rows: Table = [("Player", "Start", "Luck", "Own errors", "Their errors", "End")]
    game = game_of(review)
    starts = chances_before(game.deals[0], game.rules)
    for side, (name, start) in enumerate(zip(side_names(names), starts, strict=True)):
        changes = review.luck[side], *skill_of(side, review.errors)
        end = start + sum(changes)
        rows.append((name, f"{start:.1%}", *(f"{c:+z.1%}" for c in changes), f"{end:z.1%}"))
    return rows


def occasion(decision: Decision | Miscount, names: Sequence[str]) -> str:
    if isinstance(decision, Miscount):
        return f"{names[decision.claim.seat]}, deal {decision.deal + 1}, counting"
    return f"{names[decision.view.seat]}, deal {decision.deal + 1}, {seat_and_score(decision.view)}"


def seat_and_score(view: View) -> str:
    at = position_in_game(view.rules, view.seat, view.dealer, view.scores)
    role = "dealer" if view.seat == view.dealer else "pone"
    if view.rules.players > 2 and view.seat != view.dealer:
        role = f"{('first', 'second', 'third')[at.place]} to play"
    return f"{role} at {score_text(at.scores)}"


def move_words(decision: Decision | Miscount) -> str:
    if isinstance(decision, Miscount):
        claim = decision.claim
        return f"Claimed {claim.claimed} for {card_text(claim.cards)}, worth {claim.score.points}."
    view, chosen = decision.view, card_text(decision.chosen.cards)
    hand = card_text(sorted(view.hand))
    if view.phase is Phase.DISCARD:
        return f"Threw {chosen} from {hand}."
    if not view.pile:
        return f"Led {chosen} from {hand}."
    return f"Laid {chosen} from {hand}, on {card_text(view.pile)} (count {view.count})."


def miscount_words(miscount: Miscount, names: Sequence[str]) -> str:
    claim = miscount.claim
    what = "the crib" if claim.crib else "a hand"
    cost = f"cost {miscount.loss:.1%}" if miscount.loss >= LEAST_EDGE else "hardly mattered"
    return (
        f"{names[claim.seat]} claimed {claim.claimed} for {what} of {claim.score.points} in deal "
        f"{miscount.deal + 1}. That {cost}."
    )
