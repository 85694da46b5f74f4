"""The course of the play: whose turn it is, the go, and when the count starts again."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from functools import cache
from itertools import islice

from cribscore.arguments import whole_number
from cribscore.cards import (
    RANK_VALUES,
    Card,
    Cards,
    Token,
    Written,
    assign_suits,
    find_card,
    read_play,
    read_tokens,
)
from cribscore.errors import CribbageError, IllegalMoveError, InvalidCardError, quote
from cribscore.scoring.marks import at_card, check_marks
from cribscore.scoring.play import GO_POINTS, HIGHEST_COUNT, count_play, past_the_limit
from cribscore.scoring.play_events import CountEnded, Played, SaidGo
from cribscore.scoring.score import NO_SCORE, Combo, Kind, Score
from cribscore.scoring.variants import FEWEST_PLAYERS, MOST_PLAYERS, VariantName, variant_for

_HIGHEST_VALUE = max(RANK_VALUES)
PlayEvent = Played | SaidGo | CountEnded


@cache
def seats_after(seat: int, players: int) -> tuple[int, ...]:
    """Every seat, from the left of `seat` round to `seat` itself."""
    return (*range(seat + 1, players), *range(seat + 1))


@cache
def go_score(card: Card, is_last: bool) -> Score:
    """For the card that ends a count short of 31."""
    return Score([Combo(Kind.LAST_CARD if is_last else Kind.GO, (card,), GO_POINTS)])


class Pegging:
    """One deal's play in progress. `turn` is a seat that can lay a card, or None at the end."""

    __slots__ = ("count", "hands", "one_count", "pile", "said_go", "turn")

    def __init__(
        self, hands: Iterable[tuple[Card, ...]], leader: int, one_count: bool = False
    ) -> None:
        self.one_count = one_count
        self.hands = list(hands)
        self.turn: int | None = leader
        self.pile: tuple[Card, ...] = ()
        self.count = 0
        self.said_go: tuple[int, ...] = ()

    def copy(self) -> Pegging:
        twin = copy.copy(self)
        twin.hands = self.hands.copy()
        return twin

    def playable(self, seat: int) -> tuple[Card, ...]:
        room = HIGHEST_COUNT - self.count
        if room >= _HIGHEST_VALUE:
            return self.hands[seat]
        return tuple([card for card in self.hands[seat] if card.value <= room])

    def lay(self, seat: int, card: Card) -> tuple[PlayEvent, ...]:
        """Lay one of the playable cards of `seat`, whose turn it is."""
        hands = self.hands
        place = hands[seat].index(card)
        hands[seat] = hands[seat][:place] + hands[seat][place + 1 :]
        pile = self.pile = (*self.pile, card)
        count = self.count = self.count + card.value
        events: tuple[PlayEvent, ...] = (Played(seat, card, count, count_play(pile, count)),)
        rotation, room = seats_after(seat, len(hands)), HIGHEST_COUNT - count
        for other in rotation if room else ():
            for held in hands[other]:
                if held.value <= room:
                    self.turn = other
                    return events
            if other != seat and hands[other] and other not in self.said_go:
                self.said_go += (other,)
                events += (SaidGo(other),)
        self.pile, self.count, self.said_go, self.turn = (), 0, (), None
        for other in () if self.one_count else rotation:
            if hands[other]:
                self.turn = other
                break
        return (*events, CountEnded(seat, go_score(card, not any(hands)) if room else NO_SCORE))

    def lay_written(self, written: Written, to_go: int | None = None) -> tuple[PlayEvent, ...]:
        """Lay the next card of a written order, or say why it cannot come next.

        If the card itself scores the points that its player has `to_go`, no go need follow it.
        """
        seat, token = self.turn, written.token
        if seat is None:
            end = "the one count is over" if any(self.hands) else "every card has been laid"
            raise IllegalMoveError(f"{token} comes after {end}")
        held = find_card(token, self.hands[seat])
        if not held:
            holders = [other for other, hand in enumerate(self.hands) if find_card(token, hand)]
            if not holders:
                raise IllegalMoveError(f"{token} is in no hand, or has been laid already")
            raise IllegalMoveError(
                f"{token} is seat {holders[0]}'s, but it is seat {seat}'s turn: "
                f"the count is {self.count}, and whoever can play must"
            )
        self.require_room(held[0], token)
        count, earlier_gos = self.count + held[0].value, self.said_go
        events = self.lay(seat, held[0])
        players = len(self.hands)
        points = {pegged_by_seat(events, players)[seat]}
        own_points = pegged_by_seat(events[:1], players)[seat]
        if to_go is not None and own_points >= to_go:
            points.add(own_points)
        # Writers put a go after any card from which somebody is stuck, and one for each player
        # after a card that ends the count.
        most_gos = 0
        if count < HIGHEST_COUNT and (len(events) > 1 or earlier_gos or self.turn == seat):
            most_gos = players if isinstance(events[-1], CountEnded) else players - 1
        check_marks(written, count, points, most_gos)
        return events

    def require_room(self, card: Card, written: Card | Token) -> None:
        if self.count + card.value > HIGHEST_COUNT:
            raise past_the_limit(written, card.value, self.count)


def explain_pegging(
    hands: Iterable[Cards], order: Cards, *, leader: int = 0, variant: VariantName = "six-card"
) -> tuple[Played | SaidGo | CountEnded, ...]:
    """Everything that happens when `hands` are laid in `order`, which may stop early.

    Args:
        hands: The cards of 2, 3 or 4 players, by seat: the same number each, up to four.
            Bare ranks work.
        order: The cards as they were laid. Every go and reset is worked out. Any counts and
            points in brackets, as in "7 8 (15-2)", are checked.
        leader: The seat that lays the first card.
        variant: With `"five-card"`, two hands of up to three cards play one count only.

    Raises:
        IllegalMoveError: For an order that the rules forbid, naming the card and the reason.

    Examples:
        >>> for event in explain_pegging(["KH QH 9C 8C", "5D 7S 8S 9S"], "KH 5D QH"):
        ...     print(event)
        Seat 0 plays KH for 10.
        Seat 1 plays 5D for 15: fifteen two.
        Seat 0 plays QH for 25.
        Seat 1 says go.
        Seat 0 scores one for the go.
    """
    return tuple(_play_out(hands, order, leader, variant)[1])


def score_pegging(
    hands: Iterable[Cards], order: Cards, *, leader: int = 0, variant: VariantName = "six-card"
) -> tuple[int, ...]:
    """Each seat's points for a whole play, with every go, 31 and last card.

    The arguments are those of `explain_pegging`, but `order` must go to the end of the play.

    Examples:
        >>> score_pegging(["K-Q-9-8", "5-7-8-9"], "K-5-Q-7-8-9-9-8")
        (3, 7)
    """
    pegging, events = _play_out(hands, order, leader, variant)
    if pegging.turn is not None:
        raise InvalidCardError(
            f"the order stops with {sum(map(len, pegging.hands))} of the cards still to be laid; "
            "explain_pegging takes an unfinished play"
        )
    return pegged_by_seat(events, len(pegging.hands))


def pegged_by_seat(events: Iterable[PlayEvent], players: int) -> tuple[int, ...]:
    points = [0] * players
    for event in events:
        if not isinstance(event, SaidGo):
            points[event.seat] += event.score.points
    return tuple(points)


def list_hands(hands: Iterable[Cards]) -> list[Cards]:
    """One entry for each player, from an argument that should hold 2 to 4 hands."""
    if isinstance(hands, Iterable) and not isinstance(hands, str | dict | set):
        listed = list(islice(hands, MOST_PLAYERS + 1))
        if FEWEST_PLAYERS <= len(listed) <= MOST_PLAYERS:
            return listed
    raise CribbageError(f"hands must be a list of 2, 3 or 4 hands, not {quote(hands)}")


def _play_out(
    hands: Iterable[Cards], order: Cards, leader: int, name: VariantName
) -> tuple[Pegging, list[PlayEvent]]:
    held = assign_suits(*map(read_tokens, list_hands(hands)))
    variant = variant_for(name, len(held))
    sizes = [len(hand) for hand in held]
    if len(set(sizes)) > 1 or not 1 <= sizes[0] <= variant.kept:
        raise InvalidCardError(
            f"every hand must have the same number of cards, from 1 to {variant.kept}, "
            f"found {sizes}"
        )
    pegging = Pegging(held, whole_number("leader", leader, 0, len(held) - 1), variant.one_count)
    events: list[PlayEvent] = []
    for place, written in enumerate(read_play(order).cards):
        try:
            events += pegging.lay_written(written)
        except IllegalMoveError as error:
            raise at_card(place, error) from None
    return pegging, events
