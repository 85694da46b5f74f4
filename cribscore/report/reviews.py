"""A review in words, for the terminal and for the page."""

from collections.abc import Sequence
from typing import NamedTuple

from cribscore.cards import card_text, score_text
from cribscore.game import Game, Phase, Rules, View
from cribscore.report.tables import Table
from cribscore.report.wording import in_sentence, names_of, possessive, skunk_words
from cribscore.strategy.grading import (
    Decision,
    Miscount,
    Review,
    chances_before,
    is_mistake,
    skill_of,
)
from cribscore.strategy.outcomes import standpoint_in
from cribscore.text import listed, percent

# A smaller edge rounds to 0.0%.
_LEAST_EDGE = 0.0005
_KINDS = ("throws as dealer", "throws as pone", "leads", "other cards")
MEANING = "All figures are chances of winning: an error of 5% costs one game in twenty."


def costliest_mistakes(decisions: Sequence[Decision]) -> list[Decision]:
    """The costliest first."""
    found = filter(is_mistake, decisions)
    return sorted(found, key=lambda decision: -decision.loss)


def side_names(names: Sequence[str]) -> list[str]:
    """From those of the seats."""
    sides = Rules(players=len(names)).sides
    return [" and ".join(names[side::sides]) for side in range(sides)]


def result_words(game: Game, review: Review, names: Sequence[str]) -> str:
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
        if max(edges) < _LEAST_EDGE:
            return f"The {what} favoured {'neither' if len(sides) == 2 else 'nobody'}."
        name = in_sentence(sides[edges.index(max(edges))])
        return f"The {what} favoured {name} by {max(edges):.1%}."

    skills = [sum(skill_of(side, review.errors)) for side in range(len(sides))]
    return f"{favoured('cards', review.luck[: len(sides)])} {favoured('play', skills)}"


def luck_account(game: Game, review: Review, names: Sequence[str]) -> Table:
    """A table of how each side got from its opening chance to its result."""
    rows: Table = [("Player", "Start", "Luck", "Own errors", "Their errors", "End")]
    starts = chances_before(game.deals[0], game.rules)
    for side, (name, start) in enumerate(zip(side_names(names), starts, strict=True)):
        changes = review.luck[side], *skill_of(side, review.errors)
        end = start + sum(changes)
        rows.append((name, f"{start:.1%}", *(f"{c:+z.1%}" for c in changes), f"{end:z.1%}"))
    return rows


def occasion(decision: Decision, names: Sequence[str]) -> str:
    return f"{names[decision.view.seat]}, deal {decision.deal + 1}, {seat_and_score(decision.view)}"


def seat_and_score(view: View) -> str:
    at = standpoint_in(view.rules, view.seat, view.dealer, view.scores)
    role = "dealer" if view.seat == view.dealer else "pone"
    if view.rules.players > 2 and view.seat != view.dealer:
        role = f"{('first', 'second', 'third')[at.place]} to play"
    return f"{role} at {score_text(at.scores)}"


def move_words(decision: Decision) -> str:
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
    cost = f"cost {miscount.loss:.1%}" if miscount.loss >= _LEAST_EDGE else "hardly mattered"
    return (
        f"{names[claim.seat]} claimed {claim.claimed} for {what} of {claim.score.points} in deal "
        f"{miscount.deal + 1}. That {cost}."
    )


class PlayerSummary(NamedTuple):
    """One player's totals over several games, in chances of winning."""

    name: str
    games: int
    wins: int
    luck: float
    decisions: dict[str, int]  # By kind.
    losses: dict[str, float]  # By kind, and for miscounts.


def player_summaries(reviewed: Sequence[tuple[Game, Review]]) -> list[PlayerSummary]:
    """Players are known by their names, whichever seats they had."""
    seats: dict[str, list[tuple[Game, Review, int]]] = {}
    for game, review in reviewed:
        for seat, name in enumerate(names_of(game)):
            seats.setdefault(name, []).append((game, review, seat))
    players = []
    for name, sat in seats.items():
        made = [d for _, review, seat in sat for d in review.decisions if d.view.seat == seat]
        by_kind = {kind: [d.loss for d in made if _kind(d) == kind] for kind in _KINDS}
        losses = {kind: sum(found) for kind, found in by_kind.items()}
        miscounts = sum(
            wrong.loss
            for _, review, seat in sat
            for wrong in review.miscounts
            if wrong.claim.seat == seat
        )
        players.append(
            PlayerSummary(
                *(
                    name,
                    len(sat),
                    sum(game.winner == game.rules.side_of(seat) for game, _, seat in sat),
                ),
                luck=sum(review.luck[seat] for _, review, seat in sat),
                decisions={kind: len(found) for kind, found in by_kind.items()},
                losses=losses | ({"miscounts": miscounts} if miscounts > _LEAST_EDGE else {}),
            )
        )
    return players


def summary_table(player: PlayerSummary) -> Table:
    def cells(total: float) -> tuple[str, str]:
        return f"{total:+z.1%}", f"{total / player.games:+z.1%}"

    return [
        (f"{player.name}: won {player.wins} of {player.games}", "Decisions", "In all", "A game"),
        *(
            (kind.capitalize(), str(player.decisions.get(kind, "")), *cells(-loss))
            for kind, loss in player.losses.items()
        ),
        ("All errors", str(sum(player.decisions.values())), *cells(-sum(player.losses.values()))),
        ("Luck", "", *cells(player.luck)),
    ]


def _kind(decision: Decision) -> str:
    if decision.view.phase is Phase.DISCARD:
        return _KINDS[0] if decision.view.own_crib else _KINDS[1]
    return _KINDS[3] if decision.view.pile else _KINDS[2]
