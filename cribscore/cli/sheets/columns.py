"""Reads the cells of a sheet of hands, and says which column a fault is in."""

import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from operator import itemgetter

import numpy as np

from cribscore.cards import SUIT_SPELLINGS, Token, could_be, read_card, read_text, tidy
from cribscore.cli.sheets.headings import KEYS, key_of, places_of, suit_columns
from cribscore.cli.sheets.reading import Sheet, padded
from cribscore.cli.sheets.yes_or_no import (
    TELLING_WORDS,
    meanings_of,
    not_understood,
    refuse_doubtful_t,
    word_in,
)
from cribscore.columns import UNREAD, number_for, plain_numbers, whole_number_in
from cribscore.data import Bools, Ints
from cribscore.errors import CribbageError, InvalidCardError, Message, quote
from cribscore.game import parse_deal
from cribscore.scoring import HAND_SIZE, RANKS

_MOST_SPELLINGS, _ROWS_SEEN = 2000, 200
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "average", "mean", "summe", "totaal"}
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet makes of some hands: 5/6/07, 05-Jun, a time, or the number of a day. Five
# digits with no 0 or 1 among them are five ranks.
_LIKE_A_DATE = re.compile(
    r"(\d\d?([-/.])\d\d?\2(19|20)?\d\d|(19|20)\d\d[-/.]\d\d?[-/.]\d\d?)([ T][\d:.]+( ?[ap]m)?)?"
    rf"|(\d\d?[-/. ]+)?({_MONTHS})[a-z]*\.?([-/, ]+\d+){{0,2}}"
    r"|\d\d?:\d\d(:\d\d)?|[34](?=\d*[01])\d{4}",
    re.IGNORECASE,
)
# Saved in an encoding that lacks them, suit symbols become one of these two signs.
_LOST_SUIT = re.compile(r"\?\w|\w\?.*\w\?|^\s*\w\w?\?\s*$|[^\W_]_(?![^\W_])|(?<![^\W_])_[^\W_]")


class BadCell(CribbageError):
    """A fault in a row, which names its column."""


def row_fault(cells: list[str], error: BadCell) -> BadCell:
    if _TOTALS.isdisjoint(map(key_of, cells)):
        return error
    return BadCell("it is a row of totals: delete it")


class Columns:
    """Where each thing is in a sheet. A thing that the sheet lacks has no places.

    Attributes:
        left_alone: Why, by the place of each column that is not used although its heading fits.
    """

    def __init__(self, sheet: Sheet, options: Namespace, things: Sequence[str]) -> None:
        line, header = sheet.top.lines[-1], sheet.top.cells[-1]
        self.header = [heading.strip() for heading in header]
        self.places = {t: places_of(t, self.header, options, sheet.name) for t in things}
        kept = [at for at, heading in enumerate(header) if key_of(heading) in KEYS["kept"]]
        if "throw" in things and kept and kept[0] not in self.places["hand"]:
            self.places["kept"] = kept[:1]
        self._suits = suit_columns(self.header, self.places, sheet.name)
        self.places["suits"] = sorted(self._suits.values())
        self.left_alone: dict[int, str] = {}
        # C1 to C5 are also clubs, to someone who writes the suit first.
        self._may_be_a_hand = all(re.fullmatch(r"[cC]\d", heading) for heading in self.header)
        self._meanings = {
            thing: meanings_of(thing, header[at], (padded(row, at + 1)[at] for row in sheet.sample))
            for thing in ("crib", "dealer")
            for at in self.places.get(thing, ())
        }
        self._words: set[str] = set()  # All that the column of yes and no has held so far.
        self._spellings: dict[object, int] = {}  # Of single cards.
        self._sample = sheet.sample
        for above, cells in zip(sheet.top.lines, sheet.top.cells[:-1], strict=False):
            if _holds_cards(cells):
                raise CribbageError(
                    f"{sheet.name}, line {above}: it holds cards, but is above the headings on "
                    f"line {line}; keep one row of headings, at the top"
                )

    @property
    def used(self) -> set[int]:
        return {at for places in self.places.values() for at in places}

    @property
    def says_what_was_thrown(self) -> bool:
        return bool(self.places["throw"] or self.places.get("kept"))

    def telling_columns(self) -> dict[int, str]:
        """Unused columns whose cells say just what a missing one would, and which thing that is."""
        found = {}
        for thing, words in TELLING_WORDS.items():
            for at in (
                set(range(len(self.header))) - self.used if self.places.get(thing) == [] else ()
            ):
                seen = {word_in(row[at]) for row in self._sample[:_ROWS_SEEN] if at < len(row)}
                if set() < seen - {""} <= words:
                    found[at] = thing
        return found

    def leave_alone(self, thing: str, reason: str) -> None:
        self.left_alone |= dict.fromkeys(self.places[thing], reason)
        self.places[thing] = []

    def is_one_cell(self, thing: str) -> bool:
        """Whether all its cards are in one text, suits and all."""
        return len(self.places[thing]) == 1 and self.places[thing][0] not in self._suits

    def numbers(self, rows: list[list[str]], thing: str, size: int) -> Ints:
        """`[row, card]`, for rows that have just so many, plainly written. Others are `UNREAD`."""
        places = self.places[thing]
        if len(places) == size and (size > 1 or thing == "starter"):
            return np.column_stack([self._single_cards(rows, thing, place) for place in places])
        if self.is_one_cell(thing):
            return plain_numbers(list(map(str.strip, map(itemgetter(*places), rows))), size)
        return np.full((len(rows), size), UNREAD, np.int8)

    def _single_cards(self, rows: list[list[str]], thing: str, place: int) -> Ints:
        """Each spelling is read once."""
        spelling = (
            itemgetter(place, self._suits[place]) if place in self._suits else itemgetter(place)
        )
        keys = list(map(spelling, rows))
        numbers = self._spellings if len(self._spellings) < _MOST_SPELLINGS else {}
        with suppress(KeyError):
            return np.frombuffer(bytearray(map(numbers.__getitem__, keys)), np.int8)
        for key, cells in dict(zip(keys, rows, strict=True)).items():
            if key not in numbers:
                numbers[key] = UNREAD % 256
                with suppress(ValueError):  # It is no card, or is blank.
                    (numbers[key],) = map(number_for, self._cards_at(cells, thing, place))
        return np.frombuffer(bytearray(map(numbers.__getitem__, keys)), np.int8)

    def cards(self, cells: list[str], thing: str) -> list[Token]:
        return [card for at in self.places[thing] for card in self._cards_at(cells, thing, at)]

    def _cards_at(self, cells: list[str], thing: str, place: int) -> list[Token]:
        with self.blamed(cells, [place]):
            if self._may_be_a_hand and re.match(r"[CDHS]\w", cells[place].upper()):
                raise InvalidCardError("the headings may be a hand too: name them card1 and so on")
            is_one_card = len(self.places[thing]) > 1 or thing == "starter"
            cards = _read_cell(cells[place].strip(), is_one_card)
        if place in self._suits:
            with self.blamed(cells, [self._suits[place]]):
                return _with_suits(cards, cells[self._suits[place]])
        return cards

    def flag(self, cells: list[str], thing: str, given: bool | None) -> tuple[bool, bool]:
        """What a flag has `given` for every row, or else what this says, and if they differ."""
        if not self.places[thing]:
            return bool(given), False
        (place,), meanings = self.places[thing], self._meanings[thing]
        text = word_in(cells[place])
        if given is not None:
            return given, bool(text) and meanings.get(text) != given
        if text not in meanings:
            problem = not_understood(thing, cells[place].strip(), meanings)
            raise BadCell(f"{self._name_of([place])}: {problem}")
        return meanings[text], False

    def flags(self, rows: list[list[str]], thing: str, given: bool | None) -> Bools:
        """By row: the `flag`, whether it could be read, and whether it was overridden."""
        if not self.places[thing]:
            return np.array([[bool(given)], [True], [False]]).repeat(len(rows), axis=1)
        (place,) = self.places[thing]
        texts = list(map(itemgetter(place), rows))
        numbers, read = {text: at for at, text in enumerate(set(texts))}, []
        if given is None:
            self._words |= self._meanings[thing].keys() & map(word_in, numbers)
            refuse_doubtful_t(self.header[place], self._words)
        for text in numbers:
            try:
                flag, overridden = self.flag([text] * len(self.header), thing, given)
                read.append((flag, True, overridden))
            except BadCell:
                read.append((False, False, False))
        places = np.fromiter(map(numbers.__getitem__, texts), np.intp, len(texts))
        return np.array(read).T.take(places, axis=1)

    def fault_for(self, error: str) -> BadCell:
        """From what the library says of a row, which begins with the argument at fault."""
        argument, _, problem = error.partition(": ")
        places = self.places.get("throw") if argument == "discards" else None
        return BadCell(f"{self._name_of(places or self.places['hand'])}: {problem}")

    def _name_of(self, places: Sequence[int]) -> str:
        first, last = (quote(self.header[place]) for place in (places[0], places[-1]))
        return f"column {first}" if len(places) == 1 else f"columns {first} to {last}"

    @contextmanager
    def blamed(
        self, cells: list[str], places: Sequence[int], what: str = "cards"
    ) -> Iterator[None]:
        try:
            yield
        except BadCell:
            raise
        except CribbageError as error:
            where = self._name_of(places)
            for text in filter(_LIKE_A_DATE.fullmatch, (cells[at].strip() for at in places)):
                raise BadCell(
                    f"{where}: {quote(text)} is a date, or looks like one: a spreadsheet may have "
                    f"changed the {what}. Format the column as text, and type it again"
                ) from None
            raise BadCell(Message(where, ": ", error)) from None


def _with_suits(cards: list[Token], text: str) -> list[Token]:
    _refuse_lost_suits(f"A{text.strip()}")
    words = re.findall(r"[^\s,;/-]+", tidy(text).lower())
    if len(words) == 1 and len(cards) > 1:
        words = list(words[0])
    if not words:
        return cards
    if len(words) != len(cards) or not all(word in SUIT_SPELLINGS for word in words):
        raise InvalidCardError(f"{quote(text)} is not a suit for each card")
    suited = [Token(c.rank, SUIT_SPELLINGS[word]) for c, word in zip(cards, words, strict=True)]
    if not all(map(could_be, cards, suited)):
        raise InvalidCardError(f"{quote(text)} is not the suit that the card is written with")
    return suited


def _refuse_lost_suits(text: str) -> None:
    if _LOST_SUIT.search(text):
        raise InvalidCardError(
            f"the suits in {quote(text)} were lost in saving: save it as CSV UTF-8, or as .xlsx"
        )


def _read_cell(text: str, is_one_card: bool) -> list[Token]:
    text = card_text_in(text)
    if is_one_card and (rank := whole_number_in(text)) is not None:
        if not 1 <= rank <= RANKS:
            raise InvalidCardError(f"{text} is not a rank, which runs from 1 to {RANKS}")
        return [Token(rank, None)]
    tokens = read_card(text) if is_one_card else read_text(text)
    if is_one_card and len(tokens) > 1:
        raise InvalidCardError(f"{quote(text)} is not one card")
    refuse_date(text, len(tokens))
    return tokens


def card_text_in(cell: str) -> str:
    """A spreadsheet may have taken ranks for a number, and written 5.0 or 34567,00."""
    _refuse_lost_suits(cell)
    number = whole_number_in(cell) if re.search(r"[.,]0+\s*$|\d[eE]\+\d", cell) else None
    return cell.strip() if number is None else str(number)


def refuse_date(text: str, cards: int) -> None:
    """Some dates, such as 5/6/2007 and the number of its day, read as a whole hand."""
    if cards > HAND_SIZE and _LIKE_A_DATE.fullmatch(text):
        raise InvalidCardError("it is a date")


def _holds_cards(cells: list[str]) -> bool:
    cards = 0
    for cell in cells:
        with suppress(CribbageError):
            if not re.search(r"(?<!\d)(19|20)\d\d(?!\d)", cell):  # A year, in a title.
                deal = parse_deal(cell)
                cards += len(deal.cards + deal.discards) + (deal.starter is not None)
    return cards >= HAND_SIZE
