"""Reads an order of play, with its marks: `K 7 (17) 7 (24-2) go 2?`."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from cribscore.notation.articles import Lead
from cribscore.notation.lists import COURT_NUMBERS, read_list
from cribscore.notation.phrases import count_or_cards
from cribscore.notation.plain import plain_tokens
from cribscore.notation.reader import (
    CLOSE,
    END_OF_WORD,
    OPEN,
    Gap,
    Reader,
    Width,
    ambiguous,
    unnamed,
)
from cribscore.notation.tokens import Token
from cribscore.notation.vocabulary import NUMBERS, any_of

_REMEDY = "write the cards in order, with any counts and points in brackets, as in 7 8 (15-2) K go"
_MOST_POINTS = 14

_NUMBER = rf"(?:\d\d?|{any_of(NUMBERS)}){END_OF_WORD}"
_POINTS = rf"(?!1[5-9]|[2-9]\d){_NUMBER}"  # With more, it is a score.
_HIGH_COUNT = r"(?:1[4-9]|2\d|3[01])"  # No card is written so.
# "Twenty two" could be a count of 22, or 20 for two points.
_CALLED_COUNT = (
    f"(?:thirty~one|(?>{any_of(word for word, number in NUMBERS.items() if number > 13)})"
    rf"(?!(?<=twenty)~{_NUMBER}))"
)
# What may be said of a card. Each form names its parts alike.
_MARKS = (
    rf"{OPEN}\s*(?P<count>[1-3]?\d)(?:(?:\s*(?:[-/:,+]|for)\s*|~)(?P<points>{_POINTS}))?"
    rf"(?P<go>[-,\s]*go)?\s*{CLOSE}",
    rf"{OPEN}\s*\+\s*(?P<points>\d\d?)\s*{CLOSE}",
    rf"(?<=[\s,])\+(?P<points>\d\d?){END_OF_WORD}",
    rf"(?P<count>{_HIGH_COUNT})(?:-|~for~)(?P<points>{_POINTS})(?![-*])",
    rf"(?P<count>{_CALLED_COUNT})(?:(?:-|~for~|~)(?P<points>{_POINTS})(?!-))?{END_OF_WORD}",
    rf"(?P<end>(?:(?:1~|one~)?for~(?:the~)?(?:go|last(?:~card)?)|last~card){END_OF_WORD})",
    rf"for~(?P<either>{_NUMBER})",
    rf"(?P<go>go{END_OF_WORD}|{OPEN}go{CLOSE})",
    r"(?<![\s,?!])[?!]+",  # The writer's doubt, or delight.
)
_ANY_MARK = unnamed("|".join(_MARKS))


class Written(NamedTuple):
    """A card of a play, with what its writer says of it."""

    token: Token
    stated_count: int | None = None
    stated_points: int | None = None  # With any go or last card.
    gos: int = 0  # How many times "go" follows it.
    ends_count: bool = False  # Whether a slash or "last card" does.
    may_be_the_count: bool = False  # Whether its points may be that instead, as in "4 4 for 8".


class WrittenPlay(NamedTuple):
    cards: list[Written]
    goes_on: bool = False  # Whether it ends in a lone "?", for a card still to be chosen.

    @property
    def tokens(self) -> list[Token]:
        return [card.token for card in self.cards]


def read_order(text: str) -> WrittenPlay:
    """A text that is a play and nothing else. Its marks are checked by `scoring.plays`."""
    if (plain := plain_tokens(text)) is not None:
        return WrittenPlay(list(map(Written, plain)))
    if text.strip() in COURT_NUMBERS:
        raise count_or_cards(text.strip(), in_a_play=True)
    reader = Reader(text, _REMEDY)
    play = read_laid(reader, lambda: False, Lead.NOTHING)
    reader.finish()
    return play


def read_laid(reader: Reader, is_over: Callable[[], object], lead: Lead) -> WrittenPlay:
    """It ends where `is_over` sees something begin that is neither a card nor a mark."""
    is_enclosed = reader.take(rf"\s*{OPEN}")
    cards: list[Written] = []
    gaps: list[Gap] = []
    while True:
        listed = read_list(
            reader, lambda: reader.sees(_ANY_MARK) or is_over(), lead, in_a_play=True
        )
        end = reader.at
        gap, lead = reader.gap(), Lead.NOTHING
        mark = next(filter(None, map(reader.sees, _MARKS)), None)
        for place, (token, before, word) in enumerate(zip(*listed, strict=True), 1):
            said = mark.groupdict() if mark and place == len(listed.tokens) else {}
            if not said.get("count"):
                _refuse_a_mark_as_a_card(word, cards)
            if place == 1 and cards and not said:
                _refuse_points_as_a_card(word, before, cards[-1])
            cards.append(Written(token))
            gaps.append(before)
        if mark is None or not cards:
            break
        cards[-1] = _marked(cards[-1], mark, reader)
        cards[-1] = cards[-1]._replace(ends_count=cards[-1].ends_count or _has_a_slash(gap))
        reader.at = mark.end()
    ends = [*map(_has_a_slash, gaps[1:]), _has_a_slash(gap) and bool(reader.sees(r"\W*$"))]
    if len(cards) < 3 or not all(ends[:-1]):  # Between all the cards, slashes group nothing.
        cards = [
            card._replace(ends_count=card.ends_count or ends_count)
            for card, ends_count in zip(cards, ends, strict=False)
        ]
    reader.at = end
    goes_on = bool(reader.take_after_gap(r"\?+"))
    if goes_on and read_list(reader, is_over, lead, in_a_play=True).tokens:
        raise reader.stopped("a lone ? is the card still to be chosen, and must be last", end)
    if is_enclosed:
        reader.close()
    return WrittenPlay(cards, goes_on)


def _has_a_slash(gap: Gap) -> bool:
    return "/" in gap.text or "|" in gap.text


def _marked(card: Written, mark: re.Match[str], reader: Reader) -> Written:
    said = mark.groupdict()
    count, points, either = (_number(said.get(name)) for name in ("count", "points", "either"))
    if either is not None:  # "For 2" is the points, but "for 15" the count.
        count, points = (either, None) if either > _MOST_POINTS else (None, either)
    if None not in (count, card.stated_count) or None not in (points, card.stated_points):
        raise reader.stopped(f"the {card.token} has a mark already")
    return Written(
        card.token,
        card.stated_count if count is None else count,
        card.stated_points if points is None else points,
        card.gos + bool(said.get("go")),
        card.ends_count or bool(said.get("end")),
        card.may_be_the_count or (either is not None and points is not None),
    )


def _number(text: str | None) -> int | None:
    return None if text is None else NUMBERS.get("-".join(text.lower().split())) or int(text)


def _refuse_a_mark_as_a_card(word: str, earlier: list[Written]) -> None:
    """The 12 of "6 6 12" is the count as well as a queen, and the 1 of "go 1" a point or an ace."""
    if word == "1" and earlier and earlier[-1].gos:
        raise ambiguous(word, "the point for the go", "an ace", "write '1 for the go', or A")
    if word in COURT_NUMBERS and could_be_the_count(int(word), earlier):
        raise count_or_cards(word, in_a_play=True)


def _refuse_points_as_a_card(word: str, before: Gap, marked: Written) -> None:
    """As in "7 8 fifteen, two" and "7 8 for 15 and 2"."""
    lacks_points = marked.stated_count in (15, 31) and marked.stated_points is None
    is_a_call = lacks_points and before.width is Width.COMMA and word.lower() in ("2", "two")
    if is_a_call or (before.has_and and (word.isdigit() or word.lower() in NUMBERS)):
        remedy = "put the points with the count, as in (15-2), and then the next card"
        raise ambiguous(word, "points", "the next card", remedy)


def could_be_the_count(number: int, laid: list[Written]) -> bool:
    """Whether some last cards add up to it, wherever the count began."""
    return number in accumulate(min(card.token.rank, 10) for card in reversed(laid[-number:]))
