"""A position in the play, from the cards that a player types."""

from collections.abc import Callable
from itertools import chain
from typing import TypeVar

from cribscore.cards import CardLike, Cards, read_one, read_play, read_tokens, require_count
from cribscore.discard import only_place
from cribscore.errors import Argument, IllegalMoveError, InvalidCardError, Message
from cribscore.game import Rules, scores_crib, variant_of
from cribscore.strategy.advice.readings import (
    ME,
    Impossible,
    Reading,
    Remembered,
    Stage,
    only_reading,
    play_through,
)
from cribscore.strategy.outcomes import Standpoint
from cribscore.strategy.search import Position, position_after

T = TypeVar("T")


def at_only_place(standpoint: Standpoint, read: Callable[[int], T]) -> tuple[int, T]:
    """The one place at which the cards can be read, and what is read there."""
    found, failures = {}, []
    for place in standpoint.places:
        try:
            found[place] = read(place)
        except (IllegalMoveError, InvalidCardError) as failure:
            failures.append(failure)
    if not found:
        if len(set(map(str, failures))) > 1:
            seats = ((place + 1) % standpoint.rules.players for place in standpoint.places)
            reasons = (
                Message("; with ", Argument("from_dealer", seat), ", ", failure)
                for seat, failure in zip(seats, failures, strict=True)
            )
            raise IllegalMoveError(Message("the cards fit no place at the table", *reasons))
        raise failures[0]
    place = only_place(standpoint.rules, list(found))
    return place, found[place]


def from_cards(
    rules: Rules, keep: Cards, played: Cards, starter: CardLike, discards: Cards, place: int
) -> Position:
    kept, thrown, play = read_tokens(keep), read_tokens(discards), read_play(played).cards
    require_count(kept, variant_of(rules).kept, "the keep, with any cards that you have laid,")
    if thrown:
        require_count(thrown, rules.cards_discarded, Argument("discards"))
    if len(play) >= rules.players * len(kept):
        over = f" has {len(play)} cards, and the play is over after {rules.players * len(kept)}"
        raise IllegalMoveError(Message(Argument("played"), over))
    deal = Remembered(rules, place, kept, thrown, read_one(starter, Argument("starter")), play)

    def position_in(reading: Reading) -> Position:
        pegging, events = play_through(deal, reading)
        if pegging.turn != ME:
            reason = (
                "the play is over"
                if pegging.turn is None
                else f"{deal.who(pegging.turn)} plays next"
            )
            reason = reason if pegging.hands[ME] else "you have laid all your cards"
            error = IllegalMoveError(f"it is not your turn: {reason}")
            raise Impossible(len(play), Stage.LEGAL, error)
        known = scores_crib(rules, place), reading.keep, reading.discards, reading.starter
        return position_after(chain(*events), ME, rules.players, *known, pegging.playable(ME))

    return only_reading(deal, position_in)
