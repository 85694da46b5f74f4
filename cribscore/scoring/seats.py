"""The order of the seats, and a seat's cards."""

from functools import cache

from cribscore.cards import Card


@cache
def seats_after(seat: int, players: int) -> tuple[int, ...]:
    """Every seat, from the left of `seat` round to `seat` itself."""
    return (*range(seat + 1, players), *range(seat + 1))


@cache
def rotations(players: int) -> tuple[tuple[int, ...], ...]:
    """`seats_after` for each seat."""
    return tuple(seats_after(seat, players) for seat in range(players))


def without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """It raises `IndexError` if the card is not in the hand."""
    place = 0
    while hand[place] is not card:  # Several times as quick as comparing cards.
        place += 1
    return hand[:place] + hand[place + 1 :]
