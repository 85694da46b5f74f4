"""Adds up a written deal, allowing for suits that are not given, to set against the next score."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cribscore.cards import (
    JACK,
    as_token,
)
from cribscore.game import (
    Board,
    Rules,
    StarterTurned,
    points_of,
    show_order,
    variant_of,
)
from cribscore.scoring import (
    HIGHEST_HAND,
    CountEnded,
    Played,
)
from cribscore.strategy.grading.deal_check import (
    DealCheck,
    SuitScore,
    held_in,
    show_of,
)
from cribscore.strategy.grading.written_show import shown_points

ScorePair = tuple[int, ...]


class KnownScores(NamedTuple):
    """The scores, the writer's first, and all that unknown suits could have made them."""

    scores: ScorePair
    possible: frozenset[ScorePair]
    is_whole: bool = True  # Whether everything before it has been counted.

    @property
    def is_approximate(self) -> bool:
        return len(self.possible) > 1

    def after(self, side: int, points: Sequence[int], target: int) -> "KnownScores":
        """The scores after a side gains the first of `points`, where any of them is possible."""

        def pegged(scores: ScorePair, gain: int) -> ScorePair:
            is_over = max(scores) >= target
            return scores if is_over else Board(scores, scores).after(side, gain, target).scores

        possible = frozenset(pegged(*pair) for pair in product(self.possible, points))
        return KnownScores(pegged(self.scores, points[0]), possible)


def exactly(scores: ScorePair) -> KnownScores:
    return KnownScores(scores, frozenset([scores]))


class Step(NamedTuple):
    """How one deal moved the pegs."""

    line: int
    dealer: int
    before: KnownScores
    counted: KnownScores  # By its cards.
    after: KnownScores  # As written, or else as counted.

    @property
    def is_miscount(self) -> bool:
        return self.counted.is_whole and self.after.scores not in self.counted.possible


def count_up(before: KnownScores, check: DealCheck, rules: Rules) -> KnownScores:
    """The scores after a deal, as far as it is written."""
    standing = before
    for side, points, _ in _scoring(check, rules):
        if points is None:
            return standing._replace(is_whole=max(standing.scores) >= rules.target)
        standing = standing.after(side, points, rules.target)
    return standing


def suits_shown(check: DealCheck, step: Step, rules: Rules) -> dict[SuitScore, bool]:
    """Whether the writer's keep scored a flush, and nobs, where the next score leaves no doubt."""
    gains = list(_scoring(check, rules))
    hand = next((gain.points for gain in gains if gain.is_my_hand), None)
    if hand is None or len(set(hand)) == 1 or not step.after.is_whole:
        return {}

    def fits(mine: int) -> bool:
        standing = step.before
        for side, points, is_my_hand in gains:
            possible = [mine] if is_my_hand else points or range(HIGHEST_HAND + 1)
            standing = standing.after(side, possible, rules.target)
        return not standing.possible.isdisjoint(step.after.possible)

    # What suits add: a flush has a point for each card, with the starter or without, and nobs one.
    keep, flush = held_in(check).keep, variant_of(rules).kept
    has_a_jack = any(card.rank == JACK for card in keep)
    added = [mine - min(hand) for mine in set(hand) if fits(mine)]
    readings: dict[SuitScore, set[bool]] = {
        "flush": {points >= flush for points in added},
        "nobs": {has_a_jack and points not in (0, flush) for points in added},
    }
    return {score: seen.pop() for score, seen in readings.items() if len(seen) == 1}


class _Gain(NamedTuple):
    side: int
    points: list[int] | None  # As counted, and then all that suits allow. None if not written.
    is_my_hand: bool = False


def _scoring(check: DealCheck, rules: Rules) -> Iterator[_Gain]:
    """What each side scores, in order. It stops where the cut or the play is not all written."""
    dealer, size = held_in(check).at.dealer, variant_of(rules).kept
    table = [e for e in check.events if isinstance(e, StarterTurned | Played | CountEnded)]
    yield from (_Gain(event.seat, [points_of(event)]) for event in table)
    laid = [event for event in table if isinstance(event, Played)]
    is_played_out = len(laid) == rules.players * size or (
        variant_of(rules).one_count and any(isinstance(event, CountEnded) for event in table)
    )
    if not (is_played_out and isinstance(table[0], StarterTurned)):
        yield _Gain(dealer, None)
        return

    starter = as_token(table[0].card)
    kept, (theirs, crib) = list(map(as_token, held_in(check).keep)), show_of(check)
    seen = [as_token(event.card) for event in laid if event.seat != 0]
    if len(seen) == size and theirs is None:
        theirs = seen
    for seat, is_crib in show_order(rules.players, dealer):
        points = shown_points(crib if is_crib else (kept, theirs)[seat], starter, is_crib)
        yield _Gain(seat, points, is_my_hand=seat == 0 and not is_crib)
