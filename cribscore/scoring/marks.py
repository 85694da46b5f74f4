"""Checks the counts, points and gos that a writer has put in an order of play."""

from collections.abc import Collection

from cribscore.cards import Written
from cribscore.errors import IllegalMoveError


def check_marks(card: Written, count: int, points: Collection[int], most_gos: int) -> None:
    """`points` are what the card can have brought: two values where a go is in doubt."""
    if card.stated_count not in (None, count):
        raise IllegalMoveError(
            f"the count after the {card.token} is {count}, not {card.stated_count}"
        )
    if card.stated_points is not None and card.stated_points not in points:
        brings = " or ".join(map(str, sorted(points)))
        raise IllegalMoveError(
            f"the {card.token} at a count of {count} brings {brings}, not {card.stated_points}"
        )
    if card.gos > most_gos:
        who = "not so many can" if most_gos else "nobody can"
        raise IllegalMoveError(f"{who} have said go after the {card.token}, at a count of {count}")


def at_card(place: int, error: IllegalMoveError) -> IllegalMoveError:
    """The same error, with the card's place in the order, counted from 0."""
    return IllegalMoveError(f"card {place + 1} of the order: {error}")
