"""A position in the play, as one player knows it, from a view or from a list of cards."""

from collections.abc import Iterable
from typing import NamedTuple

from cribscore.cards.card import Card, any_bare
from cribscore.cards.parse import CardLike, Cards, read_one, read_tokens, require_count
from cribscore.cards.written_play import read_play
from cribscore.discard.opponent import THROWN
from cribscore.errors import Argument, IllegalMoveError, Message
from cribscore.event import Event
from cribscore.game.view import View, events_of_this_deal
from cribscore.scoring.pegging import pegged_by_seat
from cribscore.scoring.play_events import CountEnded, Played
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.readings import ME, Impossible, Reading, Remembered, only_reading, replay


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
    laid, pegged = _so_far(events_of_this_deal(view), view.seat)
    known = view.keep, view.discards, view.starter
    return Position(view.own_crib, *known, laid, view.count, view.legal, pegged)


def from_cards(
    keep: Cards, played: Cards, own_crib: bool, starter: CardLike, discards: Cards
) -> Position:
    kept, thrown, play = read_tokens(keep), read_tokens(discards), read_play(played).cards
    require_count(kept, HAND_SIZE, "the keep, with any cards that you have laid,")
    if thrown:
        require_count(thrown, THROWN, Argument("discards"))
    if len(play) >= 2 * HAND_SIZE:
        raise IllegalMoveError(
            Message(Argument("played"), f" has {len(play)} cards, and the play is over after eight")
        )
    deal = Remembered(own_crib, kept, thrown, read_one(starter, Argument("starter")), play)

    def position_in(reading: Reading) -> Position:
        pegging, events = replay(deal, reading)
        if pegging.turn != ME:
            reason = (
                "the opponent plays next" if pegging.hands[ME] else "you have laid all your cards"
            )
            raise Impossible(len(play), IllegalMoveError(f"it is not your turn: {reason}"))
        laid, pegged = _so_far([event for card in events for event in card], ME)
        legal = pegging.playable(ME)
        return Position(
            own_crib,
            reading.keep,
            reading.discards,
            reading.starter,
            laid,
            pegging.count,
            legal,
            pegged,
        )

    return only_reading(deal, position_in)


def _so_far(events: Iterable[Event], me: int) -> tuple[tuple[Laid, ...], tuple[int, int]]:
    """The cards laid, and the points pegged."""
    play = [event for event in events if isinstance(event, Played | CountEnded)]
    laid = tuple(
        Laid(event.seat == me, event.card, event.count - event.card.value)
        for event in play
        if isinstance(event, Played)
    )
    pegged = pegged_by_seat(play, 2)
    return laid, (pegged[me], pegged[1 - me])
