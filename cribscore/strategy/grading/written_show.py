"""The other hand and the crib of a remembered deal, which may be written as cards or as points."""

from collections.abc import Sequence
from typing import NamedTuple

from cribscore.cards import (
    Card,
    Counted,
    Token,
    as_token,
    assign_suits,
    could_be,
    require_count,
)
from cribscore.errors import CribbageError, InvalidCardError
from cribscore.event import Event
from cribscore.scoring import (
    CRIB_SIZE,
    HIGHEST_HAND,
    Played,
    count_hand,
    possible_suit_points,
    suit_points,
)
from cribscore.strategy.outcomes import Position

_NO_HAND_SCORES = (19, 25, 26, 27)


class Held(NamedTuple):
    """Where the writer of a deal sat, and what they did with their cards."""

    at: Position
    keep: tuple[Card, ...]
    thrown: tuple[Card, ...]  # Empty if not known.


class Show(NamedTuple):
    """What is written of the other hand and of the crib, with all that the deal adds to it."""

    theirs: Counted = None
    crib: Counted = None


NO_SHOW = Show()


def whole_show(written: Show, starter: Token | None, held: Held, events: Sequence[Event]) -> Show:
    """The show, checked against the rest of the deal, and with any suits that are given there."""
    rules, size = held.at.rules, len(held.keep)
    if starter is None:
        raise CribbageError("a hand or crib needs the cut too")
    if written.theirs is not None and rules.players > 2:
        raise CribbageError("several others play, so leave out 'theirs'")
    kept, thrown = (list(map(as_token, cards)) for cards in (held.keep, held.thrown))
    seen = [as_token(e.card) for e in events if isinstance(e, Played) and e.seat != 0]
    theirs = _with_known(written.theirs, seen, size, "their hand", "they laid")
    crib = _with_known(written.crib, thrown, CRIB_SIZE, "the crib", "you threw")
    if len(seen) == size and isinstance(theirs, int):
        raise CribbageError("the play shows their hand, so leave out its points")
    assign_suits(  # It refuses a card that is in two places.
        [*kept, starter],
        theirs if isinstance(theirs, list) else seen,
        crib if isinstance(crib, list) else thrown,
    )
    return Show(theirs, crib)


def _with_known(given: Counted, known: Sequence[Token], size: int, what: str, how: str) -> Counted:
    """A hand or crib as written, checked against the cards `known` to be in it."""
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


def shown_points(held: Counted, starter: Token, crib: bool) -> list[int] | None:
    """The points that a hand or crib surely has, and then each total that some suits would give."""
    if not isinstance(held, list):
        return None if held is None else [held]
    cards, (turned,) = assign_suits(held, [starter])
    known = count_hand(cards, turned, crib).points
    by_rank = known - suit_points(cards, turned, crib)
    return [known, *(by_rank + points for points in possible_suit_points(held, starter, crib))]
