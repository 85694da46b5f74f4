"""Reads an order of play as it is printed: `K 7 (17) 7 (24-2) go 2?`."""

import re
from itertools import accumulate
from typing import NamedTuple

from cribscore.errors import InvalidCardError, quote
from cribscore.notation.grammar import count_or_cards, read_text
from cribscore.notation.tokenize import Token, ambiguous, no_job, tidy, without_numbering
from cribscore.notation.vocabulary import DASHES, NUMBERS, RANK_SIGNS, Call, pattern_for

_NUMBER = rf"(?:\d\d?|{'|'.join(sorted(NUMBERS, key=len, reverse=True))})\b"
_MARKS = re.compile(
    rf"""(?P<mark>[(\[]\s*(?=\+?\s*\d)(?P<count>\d{{1,3}})?
            (?:(?:\s*(?:[{DASHES}/:,+]|for)\s*|\s+)(?P<points>\d{{1,3}}))?
            (?P<said>[-,\s]*go)?\s*[)\]])
        |(?P<call>(?<![\w{DASHES}])(?:
            (?P<count2>1[4-9]|2\d|3[01]|fifteen|thirty[-\ ]one)\s+for\s+(?P<points2>{_NUMBER})
            |(?P<count3>fifteen|thirty[-\ ]one|(?:15|31)(?=[{DASHES}]))
                [\s{DASHES}](?P<points3>{_NUMBER})(?![{DASHES}])
            |for\s+(?P<either>{_NUMBER})))
        |(?P<end>{pattern_for(Call.COUNT_ENDS)}|[/|])
        |(?P<go>\bgo\b)
        |(?P<doubt>(?<![\s,?!])[?!]+)
        |(?P<unknown>\?+)""",
    re.VERBOSE | re.IGNORECASE,
)


# A card that has a mark of its own is surely a card.
_UNMARKED = r"(?![\w.]|\s*(?:[(\[]|of\b))"


_LIKE_A_COUNT = re.compile(rf"(?<![\w(\[])(1[123]){_UNMARKED}|(?<!\S)(\d\d?)[{DASHES}]\d(?!\S)")


_LIKE_A_GO_POINT = re.compile(rf"\bgo\W+(1|one){_UNMARKED}", re.IGNORECASE)


_MOST_POINTS = 14
_COULD_BE_A_COUNT = range(14, 32)  # Lower numbers are ranks.


class Written(NamedTuple):
    """A card of a play, with what its writer says of it."""

    token: Token
    stated_count: int | None = None
    stated_points: int | None = None  # With any go or last card.
    gos: int = 0  # How many times "go" follows it.
    ends_count: bool = False  # Whether a slash or "last card" does.


class WrittenPlay(NamedTuple):
    cards: list[Written]
    goes_on: bool  # Whether it ends in a lone "?", for a card still to be chosen.

    @property
    def tokens(self) -> list[Token]:
        return [card.token for card in self.cards]


def read_order(items: list[str]) -> WrittenPlay:
    text = without_numbering(tidy(", ".join(items)))
    if re.fullmatch(r"\s*[^\s,/|-]{1,3}(\s*[/|]\s*[^\s,/|-]{1,3})+\s*", text):
        text = re.sub("[/|]", " ", text)  # They stand between all the cards, so group none.
    play = _read(text)
    if len(items) == 1:
        _refuse_counts_without_brackets(text)
    return play


def _read(text: str) -> WrittenPlay:
    marks = list(_MARKS.finditer(text))
    is_a_count = text.strip().isdecimal() and int(text) in _COULD_BE_A_COUNT
    cards: list[Written] = []
    start, goes_on = 0, False
    for mark in [*marks, None]:
        stretch = text[start : mark.start()] if mark else text[start:]
        tokens = read_text(stretch, separated=bool(marks) or is_a_count)
        if any(token.matched for token in tokens):
            raise no_job("flush", "suits do not matter in the play")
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
        elif mark["count"] and not cards:  # No mark, but cards in brackets.
            cards += map(Written, read_text(mark[0], separated=True))
        elif not cards:
            raise InvalidCardError(f"{quote(mark[0])} comes before any card")
        elif not mark["doubt"]:
            cards[-1] = _marked(cards[-1], mark)
    return WrittenPlay(cards, goes_on)


def _marked(card: Written, mark: re.Match[str]) -> Written:
    if mark["mark"] or mark["call"]:
        if (card.stated_count, card.stated_points) != (None, None):
            raise InvalidCardError(f"{quote(mark[0])} is a second mark for the {card.token}")
        count, points, either = (
            _number(next(filter(None, mark.group(*names)), None))
            for names in (
                ("count", "count2", "count3"),
                ("points", "points2", "points3"),
                ("either",) * 2,
            )
        )
        if either is not None:  # "For 2" is the points, but "for 15" the count.
            count, points = (either, None) if either > _MOST_POINTS else (None, either)
        card = card._replace(stated_count=count, stated_points=points)
    gos = card.gos + bool(mark["go"] or mark["said"])
    return card._replace(gos=gos, ends_count=card.ends_count or bool(mark["end"]))


def _number(text: str | None) -> int | None:
    return None if text is None else NUMBERS.get(text.lower()) or int(text)


def _refuse_counts_without_brackets(text: str) -> None:
    """The 12 of "6 6 12" is the count as well as a queen, and the 1 of "go 1" a point or an ace."""
    if point := _LIKE_A_GO_POINT.search(text):
        raise ambiguous(point[1], "the point for the go", "an ace", "leave it out, or write A")
    unmarked = _MARKS.sub(lambda mark: "(" * len(mark[0]), text)
    for number in _LIKE_A_COUNT.finditer(unmarked):
        earlier = _read(text[: number.start()]).tokens
        _, *counts = [*accumulate(min(token.rank, 10) for token in reversed(earlier)), 0]
        if int(number[1] or number[2]) in counts:
            raise count_or_cards(number[0], [RANK_SIGNS[n] for n in re.findall(r"\d+", number[0])])
