"""A position in the play, as one player knows it."""

from collections.abc import Iterable
from typing import NamedTuple

from cribscore.cards import Card, any_bare
from cribscore.event import Event
from cribscore.game import View, events_of_this_deal, floors_in
from cribscore.scoring import CountEnded, Played, pegged_by_seat


class Laid(NamedTuple):
    seat: int  # How far to my left its player sits.
    card: Card
    count_before: int

    @property
    def mine(self) -> bool:
        return self.seat == 0


class PlayPosition(NamedTuple):
    """It is always my turn."""

    own_crib: bool
    keep: tuple[Card, ...]
    discards: tuple[Card, ...]  # Empty if not known.
    starter: Card
    laid: tuple[Laid, ...]
    count_now: int
    legal: tuple[Card, ...]
    pegged: tuple[int, ...]  # In this play so far, by seat from mine.
    floors: tuple[int, ...] = ()  # The same for the lowest value that a seat's gos leave it.

    @property
    def all_suits_known(self) -> bool:
        return not any_bare((*self.keep, *self.discards, self.starter, *self.their_cards))

    @property
    def pile(self) -> tuple[Card, ...]:
        leads = [at for at, laid in enumerate(self.laid) if not laid.count_before]
        return tuple(laid.card for laid in self.laid[leads[-1] :]) if self.count_now else ()

    @property
    def their_cards(self) -> list[Card]:
        return [laid.card for laid in self.laid if not laid.mine]


def from_view(view: View) -> PlayPosition:
    assert view.starter is not None
    known = view.own_crib, view.keep, view.discards, view.starter
    return position_after(
        events_of_this_deal(view), view.seat, view.rules.players, *known, view.legal
    )


def position_after(
    events: Iterable[Event],
    me: int,
    players: int,
    own_crib: bool,
    keep: tuple[Card, ...],
    discards: tuple[Card, ...],
    starter: Card,
    legal: tuple[Card, ...],
) -> PlayPosition:
    play = [event for event in events if isinstance(event, Played | CountEnded)]
    laid = tuple(
        Laid((event.seat - me) % players, event.card, event.count - event.card.value)
        for event in play
        if isinstance(event, Played)
    )
    count = play[-1].count if play and isinstance(play[-1], Played) else 0
    by_seat = pegged_by_seat(play, players), floors_in(play, players, me)
    pegged, floors = ((*values[me:], *values[:me]) for values in by_seat)
    return PlayPosition(own_crib, keep, discards, starter, laid, count, legal, pegged, floors)
