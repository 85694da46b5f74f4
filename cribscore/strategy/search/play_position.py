"""A position in the play, as one player knows it."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from cribscore.cards import DECK, BareCard, Card, any_bare, card_of
from cribscore.event import Event
from cribscore.game import View, events_of_this_deal, floors_in
from cribscore.scoring import SUITS, CountEnded, Played, pegged_by_seat
from cribscore.strategy.outcomes import PointsToGo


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
    def cards_held(self) -> int:
        return len(self.keep) - sum(laid.mine for laid in self.laid)

    @property
    def their_cards(self) -> list[Card]:
        return [laid.card for laid in self.laid if not laid.mine]


def before_the_play(position: PlayPosition, to_go: PointsToGo) -> PointsToGo:
    """A score that was typed, or left out, may be less than what has been pegged."""
    mine, theirs = position.pegged
    most = to_go.goal.target
    return PointsToGo(min(to_go.mine + mine, most), min(to_go.theirs + theirs, most), to_go.goal)


def with_each_cut(position: PlayPosition) -> list[tuple[PlayPosition, int]]:
    """For one whose starter only stands in: each rank that it may be, and in how many ways."""
    seen = {card.id for card in (*position.keep, *position.discards, *position.their_cards)}
    unseen = (card for card in DECK if card.id not in seen)
    by_rank = [list(cards) for _, cards in groupby(unseen, lambda card: card.rank)]
    starters = (card_of(cards[0].rank, cards[0].id % SUITS, BareCard) for cards in by_rank)
    return [
        (position._replace(starter=card), len(cards))
        for card, cards in zip(starters, by_rank, strict=True)
    ]


def from_view(view: View) -> PlayPosition:
    """The view in a check may have no starter. Any card then stands in, for `with_each_cut`."""
    known = view.own_crib, view.keep, view.discards, view.starter or DECK[0]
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
