"""Each player's totals over several games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cribscore.game import Phase
from cribscore.report.deals import LEAST_EDGE
from cribscore.report.model import GAP, Block, Grid, Table
from cribscore.report.wording import names_of, plain_names
from cribscore.strategy.grading import (
    Decision,
    GameCheck,
    Review,
    steps_of,
)

_KINDS = ("throws as dealer", "throws as pone", "leads", "other cards")


class PlayerSummary(NamedTuple):
    """In chances of winning."""

    name: str
    games: int
    wins: int
    luck: float | None  # A written game cannot tell it from the opponent's errors.
    decisions: dict[str, int]  # By kind.
    losses: dict[str, float]  # By kind, and for any miscounts and resigning.
    mistakes: dict[str, float]  # The same losses by `MistakeKind`, the greatest first.


class _Sitting(NamedTuple):
    name: str
    won: bool
    luck: float | None
    decisions: Sequence[Decision]
    other_losses: dict[str, float]


def player_summaries(games: Sequence[Review | GameCheck]) -> list[PlayerSummary]:
    """Players are known by their names, whichever seats they had."""
    by_name: dict[str, list[_Sitting]] = {}
    for game in games:
        for sitting in _sittings(game):
            by_name.setdefault(sitting.name, []).append(sitting)
    return [_summary(name, sittings) for name, sittings in by_name.items()]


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
        *([] if player.luck is None else [("Luck", "", *cells(player.luck))]),
    ]


def losses_by_kind(made: Iterable[Decision]) -> dict[str, float]:
    losses: dict[str, float] = {}
    for decision in made:
        if kind := decision.kind:
            losses[kind] = losses.get(kind, 0) + decision.loss
    return dict(sorted(losses.items(), key=lambda entry: -entry[1]))


def losses_of(review: Review, seat: int) -> dict[str, float]:
    """By kind of mistake, and by miscounts and resigning."""
    made = losses_by_kind(d for d in review.decisions if d.view.seat == seat)
    return made | _other_losses(review, seat)


def _other_losses(review: Review, seat: int) -> dict[str, float]:
    losses = {
        "miscounts": _lost_in_counting(review, seat),
        "resigning": lost_by_resigning(review, seat),
    }
    return {kind: loss for kind, loss in losses.items() if loss >= LEAST_EDGE}


def _lost_in_counting(review: Review, seat: int) -> float:
    return sum(wrong.loss for wrong in review.miscounts if wrong.claim.seat == seat)


def lost_by_resigning(review: Review, seat: int) -> float:
    """The chance that a seat had left, if it resigned: the rest of its errors."""
    moves = sum(decision.loss for decision in review.decisions if decision.view.seat == seat)
    counts = _lost_in_counting(review, seat)
    return max(review.errors[seat] - moves - counts, 0) if review.game.resigned == seat else 0


def kinds_table(made: Mapping[str, Mapping[str, float]]) -> Iterator[Block]:
    """From each player's losses by kind."""
    kinds = list(dict.fromkeys(kind for losses in made.values() for kind in losses))
    kinds.sort(key=lambda kind: -sum(losses.get(kind, 0) for losses in made.values()))
    rows = [
        (
            kind.capitalize(),
            *(f"{losses[kind]:.1%}" if kind in losses else "" for losses in made.values()),
        )
        for kind in kinds
    ]
    if rows:
        yield from (GAP, Grid([("Lost by mistakes", *made), *rows], "<", cards=False))


def _sittings(found: Review | GameCheck) -> Iterator[_Sitting]:
    if isinstance(found, GameCheck):
        ends = steps_of(found)[-1].after.possible
        won = all(scores[0] >= found.rules.target for scores in ends)
        yield _Sitting(plain_names(found.names)[0], won, None, found.decisions, {})
        return
    game = found.game
    for seat, name in enumerate(names_of(game)):
        made = [decision for decision in found.decisions if decision.view.seat == seat]
        won = game.winner == game.rules.side_of(seat)
        yield _Sitting(name, won, found.luck[seat], made, _other_losses(found, seat))


def _summary(name: str, sittings: Sequence[_Sitting]) -> PlayerSummary:
    made = [decision for sitting in sittings for decision in sitting.decisions]
    by_kind = {kind: [d.loss for d in made if _kind(d) == kind] for kind in _KINDS}
    losses = {kind: sum(found) for kind, found in by_kind.items()}
    for kind, loss in (entry for sitting in sittings for entry in sitting.other_losses.items()):
        losses[kind] = losses.get(kind, 0) + loss
    lucks = [sitting.luck for sitting in sittings if sitting.luck is not None]
    return PlayerSummary(
        name,
        games=len(sittings),
        wins=sum(sitting.won for sitting in sittings),
        luck=sum(lucks) if lucks else None,
        decisions={kind: len(found) for kind, found in by_kind.items()},
        losses=losses,
        mistakes=losses_by_kind(made),
    )


def _kind(decision: Decision) -> str:
    if decision.view.phase is Phase.DISCARD:
        return _KINDS[0] if decision.view.own_crib else _KINDS[1]
    return _KINDS[3] if decision.view.pile else _KINDS[2]
