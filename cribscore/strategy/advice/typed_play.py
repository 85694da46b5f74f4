"""Turns the cards that a player types in the middle of the play into what they know."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import TypeVar

from cribscore.cards import (
    JACK,
    CardLike,
    Cards,
    Token,
    Written,
    read_one,
    read_play,
    read_tokens,
    require_count,
)
from cribscore.discard import only_place
from cribscore.errors import Argument, IllegalMoveError, InvalidCardError, Message
from cribscore.game import (
    Rules,
    variant_of,
)
from cribscore.scoring import (
    RANKS,
)
from cribscore.strategy.advice.readings import (
    ME,
    Impossible,
    Reading,
    Remembered,
    Stage,
    only_reading,
    play_through,
)
from cribscore.strategy.hidden import KnownCards, known_after
from cribscore.strategy.outcomes import Position

T = TypeVar("T")


def at_only_place(at: Position, read: Callable[[int], T]) -> tuple[int, T]:
    """The one place at which the cards can be read, and what is read there."""
    found, failures = {}, []
    for place in at.places:
        try:
            found[place] = read(place)
        except (IllegalMoveError, InvalidCardError) as failure:
            failures.append(failure)
    if not found:
        if len(set(map(str, failures))) > 1:
            seats = ((place + 1) % at.rules.players for place in at.places)
            reasons = (
                Message("; with ", Argument("from_dealer", seat), ", ", failure)
                for seat, failure in zip(seats, failures, strict=True)
            )
            raise IllegalMoveError(Message("the cards fit no place at the table", *reasons))
        raise failures[0]
    place = only_place(at.rules, list(found))
    return place, found[place]


def from_cards(
    rules: Rules, keep: Cards, played: Cards, starter: CardLike | None, discards: Cards, place: int
) -> KnownCards:
    """What I know, from the arguments of `advise_play`, if I sit at this place."""
    kept, thrown, play = read_tokens(keep), read_tokens(discards), read_play(played).cards
    require_count(kept, variant_of(rules).kept, "the keep, with any cards that you have laid,")
    if thrown:
        require_count(thrown, rules.cards_discarded, Argument("discards"))
    if len(play) >= rules.players * len(kept):
        over = f" has {len(play)} cards, and the play is over after {rules.players * len(kept)}"
        raise IllegalMoveError(Message(Argument("played"), over))
    turned = None if starter is None else read_one(starter, Argument("starter"))
    deal = Remembered(
        rules, place, kept, thrown, turned or stand_in_starter(kept, thrown, play), play
    )

    def known_in(reading: Reading) -> KnownCards:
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
        own = KnownCards(reading.keep, reading.discards, reading.starter if turned else None)
        return known_after(own, chain(*events), ME, rules.players)

    return only_reading(deal, known_in)


def stand_in_starter(
    kept: Sequence[Token], thrown: Sequence[Token], play: Sequence[Written]
) -> Token:
    """A rank to stand in for an unknown cut: it scores no heels, and no card given rules it out."""
    ranks = [token.rank for token in (*kept, *thrown, *(card.token for card in play))]
    return Token(min((rank for rank in range(1, RANKS + 1) if rank != JACK), key=ranks.count), None)
