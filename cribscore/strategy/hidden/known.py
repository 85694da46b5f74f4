"""The cards of a deal that one player has seen."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from cribscore.cards import DECK, BareCard, Card, any_bare, card_of
from cribscore.event import Event
from cribscore.game import View, events_of_this_deal, floors_in
from cribscore.scoring import (
    HIGHEST_COUNT,
    MOST_PLAYERS,
    SUITS,
    CountEnded,
    Played,
    pegged_by_seat,
)


class Laid(NamedTuple):
    seat: int  # How far to my left its player sits.
    card: Card
    count_before: int

    @property
    def mine(self) -> bool:
        return self.seat == 0


class KnownCards(NamedTuple):
    """All that I have seen when it is my turn. Seats are numbered from mine, going left."""

    keep: tuple[Card, ...]  # Before the throw, all the cards dealt.
    discards: tuple[Card, ...] = ()  # Empty if not known.
    starter: Card | None = None
    laid: tuple[Laid, ...] = ()
    count_now: int = 0
    pegged: tuple[int, ...] = (0,) * MOST_PLAYERS  # By seat, in this play so far.
    floors: tuple[int, ...] = (1,) * MOST_PLAYERS  # By seat: the lowest value that its gos allow.

    @property
    def cut(self) -> Card:
        """The starter, for code that runs only once it is known or supposed."""
        assert self.starter is not None
        return self.starter

    @property
    def before_the_play(self) -> tuple[Card, ...]:
        """The cards that I had seen before any was laid."""
        return (*self.keep, *self.discards, *([self.starter] if self.starter else ()))

    @property
    def seen(self) -> tuple[Card, ...]:
        return (*self.before_the_play, *self.their_cards)

    @property
    def all_suits_known(self) -> bool:
        return not any_bare(self.seen)

    @property
    def their_cards(self) -> list[Card]:
        return [laid.card for laid in self.laid if not laid.mine]

    def laid_by(self, seat: int) -> list[Card]:
        return [laid.card for laid in self.laid if laid.seat == seat]

    @property
    def i_lead(self) -> bool:
        """Whether the first card of the play is mine."""
        return not self.laid or self.laid[0].mine

    @property
    def hand(self) -> list[Card]:
        """The cards that I have yet to lay."""
        mine = self.laid_by(0)
        return [card for card in self.keep if card not in mine]

    @property
    def legal(self) -> list[Card]:
        return [card for card in self.hand if self.count_now + card.value <= HIGHEST_COUNT]

    @property
    def pile(self) -> tuple[Card, ...]:
        leads = [at for at, laid in enumerate(self.laid) if not laid.count_before]
        return tuple(laid.card for laid in self.laid[leads[-1] :]) if self.count_now else ()

    def with_each_cut(self) -> dict["KnownCards", int]:
        """Where the starter is not known: each rank that it may be, and in how many ways."""
        seen = {card.id for card in self.seen}
        unseen = (card for card in DECK if card.id not in seen)
        by_rank = (list(cards) for _, cards in groupby(unseen, lambda card: card.rank))
        return {
            self._replace(starter=card_of(cards[0].rank, cards[0].id % SUITS, BareCard)): len(cards)
            for cards in by_rank
        }


def from_view(view: View) -> KnownCards:
    """What a view in the play knows."""
    own = KnownCards(view.keep, view.discards, view.starter)
    return known_after(own, events_of_this_deal(view), view.seat, view.rules.players)


def known_after(own: KnownCards, events: Iterable[Event], me: int, players: int) -> KnownCards:
    """My `own` cards and the starter, with all that a deal's events tell of the play."""
    play = [event for event in events if isinstance(event, Played | CountEnded)]
    pegged, floors = pegged_by_seat(play, players), floors_in(play, players, me)
    return own._replace(
        laid=tuple(
            Laid((event.seat - me) % players, event.card, event.count - event.card.value)
            for event in play
            if isinstance(event, Played)
        ),
        count_now=play[-1].count if play and isinstance(play[-1], Played) else 0,
        pegged=(*pegged[me:], *pegged[:me]),
        floors=(*floors[me:], *floors[:me]),
    )
