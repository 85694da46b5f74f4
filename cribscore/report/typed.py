"""Splits a line of cards as players type it: a keep with its throw, or a hand with its starter."""

from cribscore.cards.notation import Token, read_groups, read_text
from cribscore.discard.opponent import THROWN
from cribscore.errors import InvalidCardError
from cribscore.scoring.show import HAND_SIZE


def keep_and_throw(cards: str, thrown: str) -> tuple[str, str]:
    """Takes a throw that is written after the keep, as in "6-7-9-J (3-Q)", out of the cards."""
    groups = read_groups(cards)
    if thrown or list(map(len, groups)) != [HAND_SIZE, THROWN]:
        return cards, thrown
    return as_text(groups[0]), as_text(groups[1])


def dealt_and_thrown(cards: str, thrown: str) -> tuple[str, str]:
    """All six cards, whether or not `cards` has the two thrown, and those two."""
    cards, thrown = keep_and_throw(cards, thrown)
    if not thrown:
        raise InvalidCardError('say which two cards you threw, as in "6-7-9-J (3-Q)"')
    held = read_text(cards)
    return as_text(held + read_text(thrown) * (len(held) == HAND_SIZE)), thrown


def hand_and_starter(text: str) -> tuple[list[Token], Token]:
    """The starter is set apart by a marker, or else is the last card."""
    groups = read_groups(text)
    held = [token for group in groups for token in group]
    if not held:
        raise InvalidCardError("there are no cards to count")
    if len(groups) == 2 and len(groups[0]) == 1:
        return held[1:], held[0]
    if len(groups) == 1 or len(groups[-1]) == 1:
        return held[:-1], held[-1]
    raise InvalidCardError("it is not clear which card is the starter: put it last")


def as_text(tokens: list[Token]) -> str:
    return "-".join(map(str, tokens))
