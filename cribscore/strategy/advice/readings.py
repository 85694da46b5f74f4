"""Works out who laid each card of a typed play, by trying every reading.

Say that I led a 9 from 6-7-9-J, and the play went 9 9 J. The second 9 cannot be mine, and the jack
must be: it was my turn, and I had a card that fitted.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from itertools import chain
from typing import NamedTuple, NoReturn, TypeVar

from cribscore.cards import (
    BareCard,
    Card,
    Token,
    Written,
    assign_suits,
    card_of,
    could_be,
)
from cribscore.errors import Argument, CribbageError, IllegalMoveError, InvalidCardError, Message
from cribscore.game import (
    Rules,
    variant_of,
)
from cribscore.scoring import (
    RANKS,
    SUITS,
    CountEnded,
    Pegging,
    PlayEvent,
    lay_written,
    pegged_by_seat,
)

ME = 0
# By the number of players, each seat from mine: in a list of cards, and in a sentence.
SIDE_NAMES = {
    2: ("you", "they"),
    3: ("you", "left", "right"),
    4: ("you", "left", "across", "right"),
}
_IN_FULL = {
    "they": "the opponent",
    "left": "the player on your left",
    "across": "the player across from you",
    "right": "the player on your right",
    "partner": "your partner",
}
T = TypeVar("T")


class Hints(NamedTuple):
    """What the rest of a written game shows about one deal's play."""

    writes_gos: bool = False  # So that a go which is not written was not said.
    is_over: bool = False  # Though cards are still held, as in five-card cribbage.


class Remembered(NamedTuple):
    """A deal as one player wrote it down."""

    rules: Rules
    place: int
    kept: Sequence[Token]
    thrown: Sequence[Token]  # Empty if not known.
    starter: Token  # From `stand_in_starter`, if it is not known.
    play: Sequence[Written]
    to_go: tuple[int, ...] | None = None  # By side at the lead, if the game may end.
    hints: Hints = Hints()
    is_cut_known: bool = True

    def who(self, seat: int) -> str:
        return _IN_FULL.get(seat_names(self.rules)[seat], "you")


class Reading(NamedTuple):
    """One way that a typed play can have gone. I am seat 0."""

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
    for seats, reading in _legal_readings(deal).items():
        try:
            found[seats] = follow(reading), reading
        except Impossible as failure:
            failures.append(failure)
    if not found:
        raise furthest(failures).error
    # Only a go can tell which of the others laid a card, and then only one that is written.
    is_among_others = len({tuple(seat == ME for seat in seats) for seats in found}) == 1
    writes_gos = deal.hints.writes_gos or any(card.gos for card in deal.play)
    if len(found) > 1 and (writes_gos or is_among_others):
        found = {seats: one for seats, one in found.items() if _has_its_gos(deal, one[1])} or found
    if len(found) == 1:
        return found.popitem()[1][0]
    first, second, *_ = found
    place = next(at for at, seat in enumerate(first) if seat != second[at])
    names = seat_names(deal.rules)
    both = (
        ", ".join(f"{names[seat]} {token}" for seat, token in zip(seats, order, strict=True))
        for seats in (first, second)
    )
    remedy = "the suits of all the cards of that rank"
    if ME not in (first[place], second[place]):
        remedy = 'writing "go" wherever a player said it'
    doubt = f" ({order[place]}) is ambiguous: it could be ({next(both)}) or ({next(both)}); "
    raise CribbageError(
        Message(f"card {place + 1} of ", Argument("played"), doubt, f"{remedy} would settle it")
    )


def _legal_readings(deal: Remembered) -> dict[tuple[int, ...], Reading]:
    """The readings that the rules allow, keyed by the seat that laid each card.

    They grow a card at a time. Written counts and points are not checked yet.
    """
    unmarked = [Written(card.token) for card in deal.play]
    readings: dict[tuple[int, ...], Reading] = {(): _reading(deal._replace(play=[]), ())}
    for laid, card in enumerate(deal.play, 1):
        so_far = deal._replace(play=unmarked[:laid], to_go=None)
        tried = [(*seats, seat) for seats in readings for seat in _seats_for(card.token, deal)]
        readings = {}
        for seats in tried:
            with suppress(Impossible):
                play_through(so_far, reading := _reading(so_far, seats))
                readings[seats] = reading
        if not readings:
            raise furthest(_failures(deal._replace(play=deal.play[:laid]), tried)).error
    return readings


def _failures(deal: Remembered, tried: Iterable[tuple[int, ...]]) -> Iterator[Impossible]:
    for seats in tried:
        try:
            play_through(deal, _reading(deal, seats))
        except Impossible as failure:
            yield failure


def _has_its_gos(deal: Remembered, reading: Reading) -> bool:
    """Whether as many gos are written after each card as were said, where the count went on."""
    events = play_through(deal, reading)[1]
    if deal.play[-1].gos == 0:  # What follows the last card may not be known yet.
        events.pop()
    return all(
        isinstance(after[-1], CountEnded) or card.gos == len(after) - 1
        for card, after in zip(deal.play, events, strict=False)
    )


def play_through(
    deal: Remembered, reading: Reading, unseen_rank: int = RANKS
) -> tuple[Pegging, list[list[PlayEvent]]]:
    """The play, and each card's events, if the others' unseen cards are all of one rank.

    If any hands explain their gos, then those of kings do.
    """
    hands = hands_in(reading, deal.rules.players, unseen_rank)
    pegging = Pegging(hands, -deal.place % len(hands), variant_of(deal.rules).one_count)
    events: list[list[PlayEvent]] = []
    for place, (written, (seat, card)) in enumerate(zip(deal.play, reading.laid, strict=True)):
        held = len(pegging.hands[seat])
        try:
            to_go = _still_to_go(deal, events, seat)
            _require_turn(deal, pegging.turn, seat, written.token)
            by_rank = written._replace(token=Token(card.rank, None))
            events.append([*lay_written(pegging, by_rank, to_go)])
        except IllegalMoveError as error:
            stage = Stage.MARKED if len(pegging.hands[seat]) < held else Stage.LEGAL
            if seat != pegging.turn and ME not in (seat, pegging.turn) and stage is Stage.LEGAL:
                stage = Stage.HELD  # The reading in which it is that player's card says more.
            raise Impossible(place, stage, at_card(place, error)) from None
    return pegging, events


def hands_in(reading: Reading, players: int, unseen_rank: int | None) -> list[tuple[Card, ...]]:
    """Each seat's hand, in the order laid. Cards of the `unseen_rank` fill up the others' hands."""
    hands = [tuple(sorted(reading.keep, key=lambda card: _place_of(card, reading)))]
    unseen = [card_of(unseen_rank, suit, BareCard) for suit in range(SUITS)] if unseen_rank else []
    for other in range(1, players):
        theirs = [card for seat, card in reading.laid if seat == other]
        hands.append((*theirs, *unseen)[: len(reading.keep)])
    return hands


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


def _seats_for(token: Token, deal: Remembered) -> range:
    if token.suit is not None and token in deal.kept:
        return range(1)
    return range(0 if any(could_be(token, own) for own in deal.kept) else 1, deal.rules.players)


def _reading(deal: Remembered, seats: Sequence[int]) -> Reading:
    """Gives every card a suit, and each of mine that was laid its place in the keep."""
    order = [card.token for card in deal.play]
    mine = [at for at, seat in enumerate(seats) if seat == ME]
    theirs = [at for at, seat in enumerate(seats) if seat != ME]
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
    to_go = list(deal.to_go)
    for scorer, points in enumerate(pegged_by_seat(chain(*events), deal.rules.players)):
        to_go[deal.rules.side_of(scorer)] -= points
    if min(to_go) <= 0:
        who, laid = "they" if to_go[ME] > 0 else "you", len(events)
        when = f"card {laid} ({deal.play[laid - 1].token})" if laid else "the cut"
        raise IllegalMoveError(f"the game was over by then, since {who} went out with {when}")
    return to_go[deal.rules.side_of(seat)]


def _require_turn(deal: Remembered, turn: int | None, seat: int, token: Token) -> None:
    if turn is None or turn == seat:
        return
    if turn == ME:
        raise IllegalMoveError(
            f"it was your turn and you could play, but that {token} is not yours"
        )
    whose = "yours" if seat == ME else "another's"
    raise IllegalMoveError(f"the {token} is {whose}, but {deal.who(turn)} could play, and had to")


def seat_names(rules: Rules) -> tuple[str, ...]:
    return ("you", "left", "partner", "right") if rules.partners else SIDE_NAMES[rules.players]
