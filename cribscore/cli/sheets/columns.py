"""Finds a sheet's columns by their headings, and reads their cells."""

import re
from argparse import Namespace
from collections.abc import Sequence
from functools import lru_cache

from cribscore.cards.notation import read_text
from cribscore.cards.token import Token
from cribscore.cli.sheets.reading import Row, Sheet, readable
from cribscore.errors import CribbageError, InvalidCardError, quote
from cribscore.scoring.ranks import RANKS

# As `_key` writes them. A heading of a hand or throw may end in a number, for one of its cards.
_HEADINGS = {
    "hand": r"(my)?(hand|cards?|c|dealt|keep|kept|holding|hand(cards?)|cardsdealt|dealtcards?)",
    "starter": r"(starter|cut|turnup|upcard|turned)(card)?",
    "crib": r"(is|in|as)?crib",
    "dealer": r"(is|iam|i)?(dealer|dealing)|(own|my)?crib|seat|role|pone",
    "throw": r"(my)?(throw|thrown|threw|discards?|discarded)",
}
_YES = ("yes", "y", "true", "t", "1", "1.0", "x", "✓", "si", "sí", "ja", "oui", "wahr", "vrai")
_NO = ("no", "n", "false", "f", "0", "0.0", "nein", "non", "falsch", "faux")
_WORDS = {
    "crib": (("crib",), ("hand", "")),
    "dealer": (
        ("dealer", "me", "mine", "own"),
        ("pone", "non-dealer", "them", "theirs", "opponent"),
    ),
}
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"(\d\d?[-/.]\d\d?[-/.](19|20)\d\d|(19|20)\d\d[-/.]\d\d?[-/.]\d\d?)([ T][\d:.]+( ?[ap]m)?)?"
    rf"|(\d\d?[-/. ]+)?({_MONTHS})[a-z]*\.?([-/, ]+\d+){{0,2}}|\d\d?:\d\d(:\d\d)?",
    re.IGNORECASE,
)
# What a hand that became a date can also look like: 5/6/07, or the number of its day.
_MAY_BE_A_DATE = re.compile(r"\d\d?([-/.])\d\d?\1\d\d|[34]\d{4}")


class BadCell(CribbageError):
    """A fault in a row, which names its column."""


class Columns:
    """Where each thing is in a sheet. A thing that the sheet lacks has no places."""

    def __init__(self, sheet: Sheet, options: Namespace, things: Sequence[str]) -> None:
        self._header = [readable(heading).strip() for heading in sheet.header]
        self.places = {
            thing: self._find(thing, _named(options, thing), sheet.name) for thing in things
        }

    def cards(self, row: Row, thing: str) -> list[Token]:
        places = self.places[thing]
        tokens: list[Token] = []
        for place in places:
            try:
                tokens += _read_cards(self.text(row, place), len(places) > 1 or thing == "starter")
            except CribbageError as error:
                raise self._fault([place], error) from None
        return tokens

    def flag(self, row: Row, thing: str) -> bool:
        (place,) = self.places[thing]
        text, (true, false) = self.text(row, place).lower(), _WORDS[thing]
        if text in _YES or text in _NO:
            return (text in _YES) != (_key(self._header[place]) == "pone")
        if text not in true + false:
            problem = (
                f"{quote(text)} is not yes or no" if text else "it is empty, and must be yes or no"
            )
            raise self._fault([place], problem)
        return text in true

    def text(self, row: Row, place: int) -> str:
        return readable(row.cells[place]).strip() if place < len(row.cells) else ""

    def fault(self, row: Row, thing: str, problem: object) -> BadCell:
        places = self.places[thing]
        if any(_MAY_BE_A_DATE.fullmatch(self.text(row, place)) for place in places):
            problem = f"{problem}; a spreadsheet may have turned it into a date"
        return self._fault(places, problem)

    def _fault(self, places: Sequence[int], problem: object) -> BadCell:
        first, last = (quote(self._header[place]) for place in (places[0], places[-1]))
        return BadCell(
            f"column {first}: {problem}"
            if len(places) == 1
            else f"columns {first} to {last}: {problem}"
        )

    def _find(self, thing: str, named: Sequence[str], file: str) -> list[int]:
        keys = list(map(_key, self._header))
        if named:
            wanted = [
                part
                for name in named
                for part in ([name] if _key(name) in keys else name.split(","))
            ]
            for name in wanted:
                if keys.count(_key(name)) != 1:
                    some = "more than one" if _key(name) in keys else "no"
                    raise CribbageError(f"--{thing}-column: {file} has {some} column {quote(name)}")
            places = [keys.index(_key(name)) for name in wanted]
        else:
            places = [
                at
                for at, key in enumerate(keys)
                if re.fullmatch(rf"({_HEADINGS[thing]})[1-6]", key)
            ]
            if (
                len(places) > 1
                and thing in ("hand", "throw")
                and len({keys[at][-1] for at in places}) == len(places)
            ):
                return places
            places = (
                places
                if len(places) > 1
                else [at for at, key in enumerate(keys) if re.fullmatch(_HEADINGS[thing], key)]
            )
        if len(places) > 1 and not (named and thing in ("hand", "throw")):
            both = " and ".join(quote(self._header[at]) for at in places[:2])
            raise CribbageError(
                f"{file}: both {both} could be the {thing}; name it with --{thing}-column"
            )
        return places


def headings_known(cells: list[str], options: Namespace, things: Sequence[str]) -> int:
    """How many of these cells head one of the things, or 0 if none heads the hand."""
    keys = [_key(readable(cell)) for cell in cells if len(cell) < 200]
    found = []
    for thing in things:
        named = [_key(part) for name in _named(options, thing) for part in (name, *name.split(","))]
        pattern = "|".join(named) or rf"({_HEADINGS[thing]})[1-6]?"
        found.append(sum(bool(key and re.fullmatch(pattern, key)) for key in keys))
    return sum(found) if found[0] else 0


def _named(options: Namespace, thing: str) -> list[str]:
    return list(getattr(options, f"{thing}_column") or ())


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


@lru_cache(maxsize=4096)
def _read_cards(text: str, is_one_card: bool) -> tuple[Token, ...]:
    if _DATE.fullmatch(text):
        raise InvalidCardError(
            f"{quote(text)} is a date: a spreadsheet has changed the cards. Format the column as "
            "text, and type them again"
        )
    if number := re.fullmatch(r"(\d{1,3})([.,]0+)?" if is_one_card else r"(\d\d?)[.,]0+", text):
        if not 1 <= int(number[1]) <= RANKS:
            raise InvalidCardError(f"{text} is not a rank, which runs from 1 to {RANKS}")
        return (Token(int(number[1]), None),)
    tokens = tuple(read_text(text, separated=is_one_card))
    if is_one_card and len(tokens) > 1:
        raise InvalidCardError(f"{quote(text)} is not one card")
    return tokens
