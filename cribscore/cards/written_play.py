"""Reads an order of play as it is printed: `K 7 (17) 7 (24-2) go 2?`."""

import re
import unicodedata
from typing import NamedTuple

from cribscore.cards.card import Card
from cribscore.cards.notation import Token, read_text
from cribscore.cards.parse import Cards, list_items, read_tokens
from cribscore.errors import InvalidCardError, quote

_MARKS = re.compile(
    r"""(?P<mark>[(\[]\s*(?P<count>\d{1,3})\s*
            (?:(?:[-\u2010-\u2015\u2212/:,+]|for)\s*(?P<points>\d{1,3})\s*)?
            (?P<said>[-,\s]*go\s*)?[)\]])
        |(?P<go>\bgo\b)
        |(?P<doubt>(?<![\s,?!])[?!]+)
        |(?P<unknown>\?+)""",
    re.VERBOSE | re.IGNORECASE,
)


class Written(NamedTuple):
    """A card of a play, with what its writer says of it."""

    token: Token
    stated_count: int | None = None
    stated_points: int | None = None  # With any go or last card.
    then_go: bool = False


class WrittenPlay(NamedTuple):
    cards: list[Written]
    goes_on: bool  # Whether it ends in a lone "?", for a card still to be chosen.

    @property
    def tokens(self) -> list[Token]:
        return [card.token for card in self.cards]


def read_play(order: Cards) -> WrittenPlay:
    """The marks are read here, and checked by `scoring.marks`."""
    items = list_items(order)
    if all(isinstance(item, Card) for item in items):
        return WrittenPlay(list(map(Written, read_tokens(items))), False)
    text = unicodedata.normalize("NFKC", ", ".join(map(str, items)))
    marks = list(_MARKS.finditer(text))
    cards: list[Written] = []
    start, goes_on = 0, False
    for mark in [*marks, None]:
        stretch = text[start : mark.start()] if mark else text[start:]
        tokens = read_text(stretch, separated=bool(marks))
        if goes_on and tokens:
            raise InvalidCardError(
                "a lone ? stands for the card still to be chosen, so must be last"
            )
        cards += map(Written, tokens)
        if mark is None:
            break
        start = mark.end()
        if mark["unknown"]:
            goes_on = True
        elif mark["mark"] and not cards:  # No mark, but cards in brackets.
            cards += map(Written, read_text(mark[0]))
        elif not cards:
            raise InvalidCardError(f"{quote(mark[0])} comes before any card")
        elif mark["go"] or mark["mark"]:
            cards[-1] = _marked(cards[-1], mark)
    return WrittenPlay(cards, goes_on)


def _marked(card: Written, mark: re.Match[str]) -> Written:
    if mark["mark"]:
        if card.stated_count is not None:
            raise InvalidCardError(f"{quote(mark[0])} is a second mark for the {card.token}")
        points = int(mark["points"]) if mark["points"] else None
        card = card._replace(stated_count=int(mark["count"]), stated_points=points)
    return card._replace(then_go=card.then_go or bool(mark["go"] or mark["said"]))
