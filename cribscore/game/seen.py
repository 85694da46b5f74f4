"""What a view tells of the hidden cards.

A seat that was passed over at a count of 25 holds nothing under a seven: its *floor* is 7.
"""

from collections.abc import Iterable
from typing import NamedTuple

from cribscore.cards import DECK, Card
from cribscore.event import Event
from cribscore.game.events import Claimed, Shown
from cribscore.game.view import View, events_of_this_deal
from cribscore.scoring import HIGHEST_COUNT, CountEnded, Played, SaidGo, Score, seats_after


class Seen(NamedTuple):
    """What a view tells of this deal's cards. Lists are by seat."""

    held: list[list[Card]]  # Known to have been kept, whether laid or not.
    floors: list[int]  # The lowest value that a seat's other cards can have.
    crib: list[Card]  # Known to be in the crib, other than this seat's discards.
    unseen: list[Card]


def floors_in(events: Iterable[Event], players: int, turn: int | None) -> list[int]:
    """Each seat's floor. `turn` is the seat to play next, or None if that is not known."""
    floors = [1] * players
    last: Played | None = None

    def stuck(seat: int) -> None:
        if last is not None and last.count < HIGHEST_COUNT:
            floors[seat] = max(floors[seat], HIGHEST_COUNT - last.count + 1)

    def passed_over(next_seat: int | None) -> None:
        """Everyone from the last card to `next_seat` was stuck. With None, all were."""
        for seat in seats_after(last.seat, players) if last else ():
            if seat == next_seat:
                break
            stuck(seat)

    for event in events:
        if isinstance(event, Played):
            passed_over(event.seat)
            last = event
        elif isinstance(event, SaidGo):  # No card may follow it, if a seat then resigned.
            stuck(event.seat)
        elif isinstance(event, CountEnded):
            passed_over(None)
            last = None
    if turn is not None:
        passed_over(turn)
    return floors


def seen_in(view: View) -> Seen:
    players, events = view.rules.players, events_of_this_deal(view)
    held: list[list[Card]] = [[] for _ in range(players)]
    # A card that wins may have ended its count too, though the events stop before saying so.
    ended = () if view.turn is not None or view.pile else (CountEnded(0, Score([])),)
    floors, crib = floors_in((*events, *ended), players, view.turn), []
    shown = [(view.turn, view.to_count, view.counting_crib)] if view.to_count else []
    for event in events:
        if isinstance(event, Played):
            held[event.seat].append(event.card)
        elif isinstance(event, Shown | Claimed):
            shown.append((event.seat, event.cards, event.crib))
    for seat, cards, is_crib in shown:
        if is_crib:
            crib = [card for card in cards if card not in view.discards]
        elif seat is not None:
            held[seat] = list(cards)
    held[view.seat] = list(view.keep or view.hand)
    known = {view.starter, *view.discards, *crib, *(card for cards in held for card in cards)}
    return Seen(held, floors, crib, [c for c in DECK if c not in known])
