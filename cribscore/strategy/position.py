"""A position in the play, as one player knows it, from a view or from a list of cards."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from cribscore.cards.card import DECK, Card
from cribscore.cards.notation import Token
from cribscore.cards.parse import (
    CardLike,
    Cards,
    assign_suits,
    bare_cards,
    find_card,
    read_one,
    read_tokens,
    require_count,
)
from cribscore.cards.written_play import Written, read_play
from cribscore.discard.opponent import THROWN
from cribscore.errors import CribbageError, IllegalMoveError, InvalidCardError
from cribscore.game.view import View, events_of_this_deal
from cribscore.scoring.pegging import Pegging, PlayEvent, pegged_by_seat
from cribscore.scoring.play_events import CountEnded, Played
from cribscore.scoring.show import HAND_SIZE

_ME, _THEM = 0, 1
_HIGH_CARD = Token(DECK[-1].rank, None)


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
    bare: frozenset[Card] = frozenset()  # The cards whose suits are only placeholders.

    @property
    def all_suits_known(self) -> bool:
        return not self.bare

    @property
    def their_cards(self) -> list[Card]:
        return [laid.card for laid in self.laid if not laid.mine]


class _Impossible(Exception):
    """One reading of who laid what fails, after getting through `progress` cards."""

    def __init__(self, progress: float, error: CribbageError) -> None:
        self.progress = progress
        self.error = error


def from_view(view: View) -> Position:
    assert view.starter is not None
    events = [e for e in events_of_this_deal(view) if isinstance(e, Played | CountEnded)]
    laid = tuple(
        Laid(event.seat == view.seat, event.card, event.count - event.card.value)
        for event in events
        if isinstance(event, Played)
    )
    pegged = pegged_by_seat(events, 2)
    return Position(
        *(view.own_crib, view.keep, view.discards, view.starter, laid, view.count, view.legal),
        pegged=(pegged[view.seat], pegged[1 - view.seat]),
    )


def from_cards(
    keep: Cards, played: Cards, own_crib: bool, starter: CardLike, discards: Cards
) -> Position:
    """Works out who laid each card, by trying every reading against the rules."""
    kept, thrown, play = read_tokens(keep), read_tokens(discards), read_play(played).cards
    order = [card.token for card in play]
    require_count(kept, HAND_SIZE, "the keep, with any cards that you have laid,")
    if thrown:
        require_count(thrown, THROWN, "the discards")
    known = (kept, thrown, [read_one(starter, "the starter")])
    assign_suits(*known)
    if len(order) >= 2 * HAND_SIZE:
        raise IllegalMoveError(f"played has {len(order)} cards, and the play is over after eight")
    assign_suits(order)

    readings: dict[tuple[bool, ...], Position] = {}
    failures = []
    for owners in product(*(_could_be_mine(token, kept) for token in order)):
        try:
            readings[owners] = _read(owners, play, own_crib, *known)
        except _Impossible as failure:
            failures.append(failure)
    if not readings:
        raise max(failures, key=lambda failure: failure.progress).error
    if len(readings) > 1:
        place = next(
            i for i, owners in enumerate(zip(*readings, strict=True)) if len(set(owners)) > 1
        )
        raise CribbageError(
            f"card {place + 1} of played ({order[place]}) is ambiguous: it could be the "
            "opponent's, or yours after their go; give the suits of all cards of that rank"
        )
    return readings.popitem()[1]


def _could_be_mine(token: Token, kept: Sequence[Token]) -> tuple[bool, ...]:
    if token.suit is not None and token in kept:
        return (True,)
    possible = any(token.rank == own.rank and None in (token.suit, own.suit) for own in kept)
    return (True, False) if possible else (False,)


def _read(
    owners: Sequence[bool],
    play: Sequence[Written],
    own_crib: bool,
    kept: Sequence[Token],
    thrown: Sequence[Token],
    turned: Sequence[Token],
) -> Position:
    order = [card.token for card in play]
    theirs = [token for token, mine in zip(order, owners, strict=True) if not mine]
    # The suits of their first four are beside the point here, and high cards stand in for those
    # not yet laid: if any hand explains their gos, that one does.
    stand_in = [*theirs, *[_HIGH_CARD] * HAND_SIZE][:HAND_SIZE]
    pegging = Pegging(assign_suits(kept) + assign_suits(stand_in), _THEM if own_crib else _ME)
    held = list(kept)
    counts, events = [], []
    for place, (token, mine) in enumerate(zip(order, owners, strict=True)):
        counts.append(pegging.count)
        try:
            events += _lay(pegging, play[place]._replace(token=Token(token.rank, None)), mine)
        except IllegalMoveError as error:
            # A card that was laid, and failed only on its mark, got further than one refused.
            progress = place + (sum(map(len, pegging.hands)) < 2 * HAND_SIZE - place) / 2
            error = IllegalMoveError(f"card {place + 1} of played: {error}")
            raise _Impossible(progress, error) from None
    try:
        my_cards = [token for token, mine in zip(order, owners, strict=True) if mine]
        for token in sorted(my_cards, key=lambda token: token not in kept or token.suit is None):
            held.remove(_matching(token, held))
        rest = list(kept)
        for token in held:
            rest.remove(token)
        hand, gone, discards, (starter,), their_cards = assign_suits(
            held, rest, thrown, turned, theirs
        )
    except InvalidCardError as error:
        raise _Impossible(len(order), error) from None
    if pegging.turn != _ME:
        reason = "the opponent plays next" if hand else "you have laid all your cards"
        raise _Impossible(len(order), IllegalMoveError(f"it is not your turn: {reason}"))

    next_of_theirs = iter(their_cards)
    laid = tuple(
        Laid(
            mine,
            find_card(Token(token.rank, None), gone)[0] if mine else next(next_of_theirs),
            count,
        )
        for token, mine, count in zip(order, owners, counts, strict=True)
    )
    fitting = {card.rank for card in pegging.playable(_ME)}
    pegged = pegged_by_seat(events, 2)
    written = (*held, *rest, *thrown, *turned, *theirs)
    return Position(
        own_crib=own_crib,
        keep=hand + gone,
        discards=discards,
        starter=starter,
        laid=laid,
        count_now=pegging.count,
        legal=tuple(card for card in hand if card.rank in fitting),
        pegged=(pegged[_ME], pegged[_THEM]),
        bare=bare_cards(written, (*hand, *gone, *discards, starter, *their_cards)),
    )


def _matching(token: Token, held: Sequence[Token]) -> Token:
    """The card of my keep that a played token stands for, the closest match first."""
    for wanted in (token, Token(token.rank, None)):
        if wanted in held:
            return wanted
    for own in held:
        if own.rank == token.rank and token.suit is None:
            return own
    raise InvalidCardError(f"'{token}' is not in your keep")


def _lay(pegging: Pegging, written: Written, mine: bool) -> list[PlayEvent]:
    rank = written.token
    if pegging.turn == _THEM and mine:
        raise IllegalMoveError(f"the {rank} is yours, but the opponent could play, and had to")
    if pegging.turn == _ME and not (mine and find_card(rank, pegging.hands[_ME])):
        raise IllegalMoveError(f"it was your turn and you could play, but that {rank} is not yours")
    return pegging.lay_written(written)
