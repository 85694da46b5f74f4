"""A review in words, for the terminal and for the page."""

from collections.abc import Sequence

from cribscore.cards.parse import card_text
from cribscore.game.game import Game
from cribscore.game.view import Phase
from cribscore.strategy import Decision, Review
from cribscore.text import percent, printable

# A smaller loss rounds to 0.0%, and is within the error of the estimates.
_LEAST_MISTAKE = 0.0005
_LONGEST_NAME = 24
MEANING = "All figures are chances of winning: an error of 5% costs one game in twenty."


def names_of(game: Game) -> list[str]:
    """The players' names from `meta["names"]`, if it has one for each seat."""
    names = game.meta.get("names")
    if not isinstance(names, list) or len(names) != game.rules.players:
        names = [None] * game.rules.players
    return [
        (printable(name[:_LONGEST_NAME]) if isinstance(name, str) else "") or f"Seat {seat}"
        for seat, name in enumerate(names)
    ]


def mistakes(review: Review) -> list[Decision]:
    """The costliest first."""
    found = (decision for decision in review.decisions if decision.loss >= _LEAST_MISTAKE)
    return sorted(found, key=lambda decision: -decision.loss)


def result(game: Game, review: Review, names: Sequence[str]) -> str:
    if game.winner is None:
        scores = f"{names[0]} {game.scores[0]}, {names[1]} {game.scores[1]}"
        return f"Unfinished: {scores}, with a {review.win:.1%} chance for {names[0]}."
    return f"{names[game.winner]} won, {max(game.scores)} to {min(game.scores)}."


def verdict(review: Review, names: Sequence[str]) -> str:
    def favoured(what: str, edge: float) -> str:
        if abs(edge) < _LEAST_MISTAKE:
            return f"The {what} favoured neither."
        return f"The {what} favoured {names[edge < 0]} by {abs(edge):.1%}."

    skill = review.errors[1] - review.errors[0]
    return f"{favoured('cards', review.luck[0])} {favoured('play', skill)}"


def account(review: Review, names: Sequence[str]) -> list[tuple[str, ...]]:
    """A table of how each seat got from its opening chance to its result."""
    rows: list[tuple[str, ...]] = [("", "Start", "Luck", "Own errors", "Their errors", "End")]
    for seat, name in enumerate(names):
        start, end = (abs(seat - win) for win in (review.deals[0].win, review.win))
        changes = review.luck[seat], -review.errors[seat], review.errors[1 - seat]
        rows.append((name, f"{start:.1%}", *(f"{c:+z.1%}" for c in changes), f"{end:.1%}"))
    return rows


def occasion(decision: Decision, names: Sequence[str]) -> str:
    view = decision.view
    score = f"{view.scores[view.seat]}-{view.scores[1 - view.seat]}"
    role = "dealer" if view.own_crib else "pone"
    return f"{names[view.seat]}, deal {decision.deal + 1}, {role} at {score}"


def move(decision: Decision) -> str:
    view, chosen = decision.view, card_text(decision.chosen.cards)
    hand = card_text(sorted(view.hand))
    if view.phase is Phase.DISCARD:
        return f"Threw {chosen} from {hand}."
    if not view.pile:
        return f"Led {chosen} from {hand}."
    return f"Laid {chosen} from {hand}, on {card_text(view.pile)} (count {view.count})."


def better_move(decision: Decision) -> str:
    best, chosen = decision.best, decision.chosen
    return (
        f"Better: {card_text(best.cards)}, which wins {percent(best.win)} "
        f"against {percent(chosen.win)} ({decision.points_lost:+z.2f} points)."
    )
