"""Works out who laid each card of a play from one player's hand, by trying every reading.

Say that I led a 9 from 6-7-9-J, and the play went 9 9 J. The second 9 cannot be mine, and the jack
must be: it was my turn, and I had a card that fitted.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import chain, product
from typing import NamedTuple, NoReturn, TypeVar

from cribscore.cards import Card, Token, Written, assign_suits, could_be
from cribscore.errors import Argument, CribbageError, IllegalMoveError, InvalidCardError, Message
from cribscore.scoring import HAND_SIZE, RANKS, Pegging, PlayEvent, pegged_by_seat

ME, THEM = 0, 1
T = TypeVar("T")


class Remembered(NamedTuple):
    """A deal as one player wrote it down."""

    own_crib: bool
    kept: Sequence[Token]
    thrown: Sequence[Token]  # Empty if not known.
    starter: Token
    play: Sequence[Written]
    to_go: tuple[int, int] | None = None  # Mine and theirs at the lead, if the game may end.


class Reading(NamedTuple):
    """One way that it can have gone. I am seat 0."""

    keep: tuple[Card, ...]
    discards: tuple[Card, ...]
    starter: Card
    laid: tuple[tuple[int, Card], ...]  # Each card, with its seat.


class Stage(IntEnum):
    """What is asked of each card, in order."""

    HELD = 0  # Its player has such a card.
    LEGAL = 1  # It is their turn, and it fits.
    IN_THE_PACK = 2  # It is not a card already seen.
    MARKED = 3  # Its count and points are as written.


class Impossible(Exception):
    """A reading fails at a card. The error shown is that of the one that gets furthest."""

    def __init__(self, place: int, stage: Stage, error: CribbageError) -> None:
        self.place, self.stage, self.error = place, stage, error


def furthest(failures: Iterable[Impossible]) -> Impossible:
    return max(failures, key=lambda failure: (failure.place, failure.stage))


def only_reading(deal: Remembered, follow: Callable[[Reading], T]) -> T:
    """What `follow` makes of the one reading for which it does not raise `Impossible`."""
    order = [card.token for card in deal.play]
    assign_suits(deal.kept, deal.thrown, [deal.starter])
    found, failures = {}, []
    for seats in product(*(_seats_for(token, deal.kept) for token in order)):
        try:
            found[seats] = follow(_reading(deal, seats))
        except Impossible as failure:
            failures.append(failure)
    if not found:
        raise furthest(failures).error
    if len(found) == 1:
        return found.popitem()[1]
    first, second, *_ = found
    place = next(at for at, seat in enumerate(first) if seat != second[at])
    both = (
        ", ".join(
            f"{('you', 'they')[seat]} {token}" for seat, token in zip(seats, order, strict=True)
        )
        for seats in (first, second)
    )
    doubt = (
        f" ({order[place]}) is ambiguous: it could be ({next(both)}) or ({next(both)}); "
        "the suits of all the cards of that rank would settle it"
    )
    raise CribbageError(Message(f"card {place + 1} of ", Argument("played"), doubt))


def play_through(
    deal: Remembered, reading: Reading, unseen_rank: int = RANKS
) -> tuple[Pegging, list[list[PlayEvent]]]:
    """The play, and each card's events, if the opponent's other cards are all of one rank.

    If any hand explains their gos, then one of kings does.
    """
    theirs = [card for seat, card in reading.laid if seat == THEM][:HAND_SIZE]
    stand_ins = assign_suits([Token(unseen_rank, None)] * (HAND_SIZE - len(theirs)))[0]
    # Each is laid by its rank, so put the hands in the order that they are laid.
    mine = sorted(reading.keep, key=lambda card: _place_of(card, reading))
    pegging = Pegging([tuple(mine), (*theirs, *stand_ins)], int(deal.own_crib))
    events: list[list[PlayEvent]] = []
    for place, (written, (seat, card)) in enumerate(zip(deal.play, reading.laid, strict=True)):
        held = len(pegging.hands[seat])
        try:
            to_go = _still_to_go(deal, events, seat)
            _require_turn(pegging, seat, written.token)
            by_rank = written._replace(token=Token(card.rank, None))
            events.append([*pegging.lay_written(by_rank, to_go)])
        except IllegalMoveError as error:
            stage = Stage.MARKED if len(pegging.hands[seat]) < held else Stage.LEGAL
            raise Impossible(place, stage, at_card(place, error)) from None
    return pegging, events


def at_card(place: int, problem: object) -> IllegalMoveError:
    return IllegalMoveError(Message(f"card {place + 1} of ", Argument("played"), ": ", problem))


def _take_out(tokens: Sequence[Token], held: Sequence[Token]) -> list[int | None]:
    """The place among `held` of the card that each token stands for, the closest matches first."""
    matches = sorted(
        # Equal with suits, then a suit for a bare card, then two bare ones, then a bare for a suit.
        ((token.suit is None, token != own), at, place)
        for at, token in enumerate(tokens)
        for place, own in enumerate(held)
        if could_be(token, own)
    )
    places: list[int | None] = [None] * len(tokens)
    for _, at, place in matches:
        if places[at] is None and place not in places:
            places[at] = place
    return places


def _seats_for(token: Token, kept: Sequence[Token]) -> tuple[int, ...]:
    if token.suit is not None and token in kept:
        return (ME,)
    return (ME, THEM) if any(could_be(token, own) for own in kept) else (THEM,)


def _reading(deal: Remembered, seats: Sequence[int]) -> Reading:
    """Gives every card a suit, and each of mine that was laid its place in the keep."""
    order = [card.token for card in deal.play]
    mine, theirs = ([at for at, seat in enumerate(seats) if seat == who] for who in (ME, THEM))
    in_keep = dict(zip(mine, _take_out([order[at] for at in mine], deal.kept), strict=True))
    for at, place in in_keep.items():
        if place is None:
            _fail_at(deal, seats, at, Stage.HELD, at_card(at, f"you have no other {order[at]}"))
    groups = deal.kept, deal.thrown, [deal.starter], [order[at] for at in theirs]
    try:
        keep, discards, (starter,), their_cards = assign_suits(*groups)
    except InvalidCardError:
        for shown, at in enumerate(theirs, 1):
            try:
                assign_suits(*groups[:-1], groups[-1][:shown])
            except InvalidCardError as error:
                _fail_at(
                    deal,
                    seats,
                    at,
                    Stage.IN_THE_PACK,
                    InvalidCardError(Message(at_card(at, error))),
                )
        raise
    laid = dict(zip(theirs, their_cards, strict=True)) | {
        at: keep[n or 0] for at, n in in_keep.items()
    }
    return Reading(
        *(keep, discards, starter),
        laid=tuple((seat, laid[at]) for at, seat in enumerate(seats)),
    )


def _fail_at(
    deal: Remembered, seats: Sequence[int], at: int, stage: Stage, error: CribbageError
) -> NoReturn:
    """Raise the error for this card, unless an earlier card is wrong already."""
    earlier = deal._replace(play=deal.play[:at])
    play_through(earlier, _reading(earlier, seats[:at]))
    raise Impossible(at, stage, error)


def _place_of(card: Card, reading: Reading) -> int:
    return next(
        (at for at, (_, laid) in enumerate(reading.laid) if laid is card), len(reading.laid)
    )


def _still_to_go(deal: Remembered, events: list[list[PlayEvent]], seat: int) -> int | None:
    """What a seat needs after these cards. No card can follow the end of the game."""
    if deal.to_go is None:
        return None
    pegged = pegged_by_seat(chain(*events), 2)
    for winner, who in ((ME, "you"), (THEM, "they")):
        if pegged[winner] >= deal.to_go[winner]:
            laid = len(events)
            when = f"card {laid} ({deal.play[laid - 1].token})" if laid else "the cut"
            raise IllegalMoveError(f"the game was over by then, since {who} went out with {when}")
    return deal.to_go[seat] - pegged[seat]


def _require_turn(pegging: Pegging, seat: int, token: Token) -> None:
    if pegging.turn == THEM and seat == ME:
        raise IllegalMoveError(f"the {token} is yours, but the opponent could play, and had to")
    if pegging.turn == ME and seat == THEM:
        raise IllegalMoveError(
            f"it was your turn and you could play, but that {token} is not yours"
        )
