"""A position in the play, as one player knows it."""

from collections.abc import Iterable
from typing import NamedTuple

from cribscore.cards import Card, any_bare
from cribscore.event import Event
from cribscore.game import View, events_of_this_deal
from cribscore.scoring import CountEnded, Played, pegged_by_seat


class Laid(NamedTuple):
    mine: bool
    card: Card
    count_before: int


class Position(NamedTuple):
    """It is always my turn."""

    own_crib: bool
    keep: tuple[Card, ...]
    discards: tuple[Card, ...]  # Empty if not known.
    starter: Card
    laid: tuple[Laid, ...]
    count_now: int
    legal: tuple[Card, ...]
    pegged: tuple[int, int]  # In this play so far: mine, then theirs.

    @property
    def all_suits_known(self) -> bool:
        return not any_bare((*self.keep, *self.discards, self.starter, *self.their_cards))

    @property
    def their_cards(self) -> list[Card]:
        return [laid.card for laid in self.laid if not laid.mine]


def from_view(view: View) -> Position:
    assert view.starter is not None
    laid, pegged = play_so_far(events_of_this_deal(view), view.seat)
    known = view.keep, view.discards, view.starter
    return Position(view.own_crib, *known, laid, view.count, view.legal, pegged)


def play_so_far(events: Iterable[Event], me: int) -> tuple[tuple[Laid, ...], tuple[int, int]]:
    """The cards laid, and the points pegged."""
    play = [event for event in events if isinstance(event, Played | CountEnded)]
    laid = tuple(
        Laid(event.seat == me, event.card, event.count - event.card.value)
        for event in play
        if isinstance(event, Played)
    )
    pegged = pegged_by_seat(play, 2)
    return laid, (pegged[me], pegged[1 - me])
