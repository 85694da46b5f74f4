"""A position in the play, from the cards that a player types."""

from cribscore.cards import CardLike, Cards, read_one, read_play, read_tokens, require_count
from cribscore.discard import THROWN
from cribscore.errors import Argument, IllegalMoveError, Message
from cribscore.scoring import HAND_SIZE
from cribscore.strategy.advice.readings import (
    ME,
    Impossible,
    Reading,
    Remembered,
    Stage,
    only_reading,
    play_through,
)
from cribscore.strategy.search import Position, play_so_far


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
        pegging, events = play_through(deal, reading)
        if pegging.turn != ME:
            reason = (
                "the opponent plays next" if pegging.hands[ME] else "you have laid all your cards"
            )
            raise Impossible(
                len(play), Stage.LEGAL, IllegalMoveError(f"it is not your turn: {reason}")
            )
        laid, pegged = play_so_far([event for card in events for event in card], ME)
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
