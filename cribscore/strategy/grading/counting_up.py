"""Counts a written deal through to the scores after it, allowing for suits that are not given."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cribscore.cards import Token, as_token, assign_suits, could_be, require_count
from cribscore.errors import CribbageError, InvalidCardError
from cribscore.game import (
    Board,
    Counted,
    Rules,
    SheetDeal,
    StarterTurned,
    points_of,
    show_order,
    variant_of,
)
from cribscore.scoring import (
    CRIB_SIZE,
    HIGHEST_HAND,
    CountEnded,
    Played,
    count_hand,
    possible_suit_points,
    suit_points,
)
from cribscore.strategy.grading.one_deal import DealCheck

Scores = tuple[int, ...]
_NO_HAND_SCORES = (19, 25, 26, 27)


class Standing(NamedTuple):
    """The scores, the writer's first, and all that unknown suits could have made them."""

    scores: Scores
    possible: frozenset[Scores]
    is_whole: bool = True  # Whether everything before it has been counted.

    @property
    def is_approximate(self) -> bool:
        return len(self.possible) > 1

    def after(self, side: int, points: Sequence[int], target: int) -> "Standing":
        """The first of `points` is pegged, and the rest are possible."""

        def pegged(scores: Scores, gain: int) -> Scores:
            is_over = max(scores) >= target
            return scores if is_over else Board(scores, scores).after(side, gain, target).scores

        possible = frozenset(pegged(*pair) for pair in product(self.possible, points))
        return Standing(pegged(self.scores, points[0]), possible)


def exactly(scores: Scores) -> Standing:
    return Standing(scores, frozenset([scores]))


def count_up(before: Standing, written: SheetDeal, check: DealCheck, rules: Rules) -> Standing:
    """As far as the deal is written."""
    standing = before
    for side, points in _scoring(written, check, rules):
        if points is None:
            return standing._replace(is_whole=max(standing.scores) >= rules.target)
        standing = standing.after(side, points, rules.target)
    return standing


def _scoring(
    written: SheetDeal, check: DealCheck, rules: Rules
) -> Iterator[tuple[int, list[int] | None]]:
    """Each side that scores, in order, with its points. They are None where the writing stops."""
    throw, size = check.decisions[0], variant_of(rules).kept
    dealer = throw.view.dealer
    table = [e for e in check.events if isinstance(e, StarterTurned | Played | CountEnded)]
    yield from ((event.seat, [points_of(event)]) for event in table)
    laid = [event for event in table if isinstance(event, Played)]
    is_played_out = len(laid) == rules.players * size or (
        variant_of(rules).one_count and any(isinstance(event, CountEnded) for event in table)
    )
    is_shown = written.theirs is not None or written.crib is not None
    if is_shown and not table:
        raise CribbageError("a hand or crib needs the cut too")
    if not table:
        yield dealer, None
        return

    assert isinstance(table[0], StarterTurned)
    starter = as_token(table[0].card)
    kept, thrown = (list(map(as_token, cards)) for cards in (throw.chosen.keep, throw.chosen.cards))
    seen = [as_token(event.card) for event in laid if event.seat != 0]
    theirs = _with_known(written.theirs, seen, size, "their hand", "they laid")
    crib = _with_known(written.crib, thrown, CRIB_SIZE, "the crib", "you threw")
    if len(seen) == size and isinstance(theirs, int):
        raise CribbageError("the play shows their hand, so leave out its points")
    if len(seen) == size and theirs is None:
        theirs = seen
    assign_suits(  # It refuses a card that is in two places.
        [*kept, starter],
        theirs if isinstance(theirs, list) else seen,
        crib if isinstance(crib, list) else thrown,
    )
    if not is_played_out:
        yield dealer, None
    for seat, is_crib in show_order(rules.players, dealer):
        yield seat, _points(crib if is_crib else (kept, theirs)[seat], starter, is_crib)


def _with_known(given: Counted, known: Sequence[Token], size: int, what: str, how: str) -> Counted:
    """Cards that include those `known`, with the suits from either. Or points that can be."""
    if isinstance(given, int) and (given > HIGHEST_HAND or given in _NO_HAND_SCORES):
        raise CribbageError(f"{what} cannot score {given}: if it had nothing, write 0")
    if not isinstance(given, list):
        return given
    require_count(given, size, what)
    others, merged = list(given), []
    for token in sorted(known, key=lambda token: token.suit is None):
        fitting = [card for card in others if could_be(card, token)]
        if not fitting:
            raise InvalidCardError(f"{what} lacks the {token} that {how}")
        others.remove(card := token if token in fitting else fitting[0])
        merged.append(card if token.suit is None else token)
    return merged + others


def _points(held: Counted, starter: Token, crib: bool) -> list[int] | None:
    """What is known to be there, and then each total that some suits would give."""
    if not isinstance(held, list):
        return None if held is None else [held]
    cards, (turned,) = assign_suits(held, [starter])
    known = count_hand(cards, turned, crib).points
    by_rank = known - suit_points(cards, turned, crib)
    return [known, *(by_rank + points for points in possible_suit_points(held, starter, crib))]
