"""Splits the cards dealt into a keep and a throw, where some may lack their suits."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from cribscore.errors import InvalidCardError
from cribscore.notation import Token


def keep_and_throw(
    dealt: list[Token], kept: list[Token], throw: list[Token]
) -> tuple[list[Token], list[Token]]:
    """From "dealt 5 5 6 7 J K, kept 5 5 6 7". Any `throw` that is given must agree."""
    splits = splits_for(dealt, kept, "keep")
    if len(splits) > 1:
        raise which_throw([Split(split.thrown, split.kept) for split in splits])
    if throw:
        splits_for(splits[0].kept, throw)
    return splits[0].thrown, throw or splits[0].kept


class Split(NamedTuple):
    kept: list[Token]
    thrown: list[Token]


def all_dealt(held: list[Token], thrown: list[Token], kept: int) -> list[Token]:
    """The whole hand, whether or not the cards `held` include those thrown."""
    return held + thrown if len(held) == kept else held


def splits_for(dealt: Sequence[Token], thrown: Sequence[Token], verb: str = "throw") -> list[Split]:
    """Each way to take a throw from a hand. There are several if a bare rank fits two suits.

    A card has its suit if that was given in either place.
    """
    ways: dict[tuple[frozenset[Token], int], Split] = {}
    fitting = [
        [place for place, own in enumerate(dealt) if could_be(token, own)] for token in thrown
    ]
    for places in permutations(sorted({at for fit in fitting for at in fit}), len(thrown)):
        if all(place in fit for place, fit in zip(places, fitting, strict=True)):
            pairs = [(token, dealt[place]) for token, place in zip(thrown, places, strict=True)]
            known = [own if token.suit is None else token for token, own in pairs]
            kept = [own for place, own in enumerate(dealt) if place not in places]
            unlike = sum(token != own for token, own in pairs)
            ways.setdefault((frozenset(known), unlike), Split(kept, known))
    if not ways:
        missing = next((t for t, fit in zip(thrown, fitting, strict=True) if not fit), None)
        card = f"other {thrown[-1]}" if missing is None else missing
        raise InvalidCardError(f"the hand has no {card} to {verb}")
    # A card that is written in both places alike is that very card.
    fewest = min(unlike for _, unlike in ways)
    return [way for (_, unlike), way in ways.items() if unlike == fewest]


def could_be(token: Token, other: Token) -> bool:
    return token.rank == other.rank and (None in (token.suit, other.suit) or token == other)


def which_throw(splits: Sequence[Split]) -> InvalidCardError:
    first, second = (" ".join(map(str, split.thrown)) for split in splits[:2])
    return InvalidCardError(
        f"the throw is ambiguous: it could be {first}, or {second}, and which it was matters; "
        "give its suits"
    )
