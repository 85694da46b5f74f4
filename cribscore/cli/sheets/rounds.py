"""Which round a row of results is in, and who is already in it."""

import re
from collections import Counter
from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from cribscore.cli.sheets.layouts import CARD, Reading
from cribscore.club import BYE, Table
from cribscore.columns import whole_number_in
from cribscore.errors import CribbageError, quote

_NUMBER = r"\d+|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_ORDINAL = r"\w*(first|second|third|\dst|\dnd|\drd|th)|last|final"
_ONE_ROUND = rf"(round|rd|game)\W*({_NUMBER})|r\d+|({_ORDINAL})\W+(round|game)"
_SEVERAL_ROUNDS = r"(week|night|day|session)\W*\w+|(\w+\W*)?(finals?|play-?offs?)"
_TITLE = re.compile(rf"(?i)\W*((?P<round>{_ONE_ROUND})|{_SEVERAL_ROUNDS})\b[^;\t|]*")
_LONGEST_TITLE = 80


class Occasion(NamedTuple):
    """When a game was played, as far as the sheet says."""

    round: Hashable = ()
    within: Hashable = ()  # Which of that round's games it is.
    is_a_round: bool = False  # A date alone is not: a player may have many games in one.


class Rounds:
    """It is told of one sheet's rows, from the top."""

    def __init__(self, reading: Reading, table: Table) -> None:
        self._reading, self._table = reading, table
        self._places = reading.occasion + reading.within
        self._occasion_of = cache(self._occasion)
        self._titles: Counter[int | str] = Counter()
        # The last title of several rounds, and of one, each with how often it has been seen.
        self._section: Hashable = ()
        self._round: Hashable = ()
        self._above = [""] * len(self._places)
        # By player: the opponent, the line, and whether that line is on the player's own card.
        self._seats: dict[Occasion, dict[str, tuple[str, int, bool]]] = {}

    def take_title(self, text: str) -> bool:
        """Whether it is a title, which then holds for the rows below it."""
        found = _TITLE.fullmatch(text[:_LONGEST_TITLE])
        if found:
            self._titles[title := _tidied(text)] += 1
            if found["round"]:
                self._round = title, self._titles[title]
            else:
                self._section, self._round = (title, self._titles[title]), ()
            self._occasion_of.cache_clear()
        return bool(found)

    def seat(self, line: int, cells: list[str], first: str, second: str) -> Occasion:
        """Nobody may be in a round twice, but a game may be on both players' cards."""
        if first == second:
            raise CribbageError(f"{quote(self._table.names[first])} cannot play against themselves")
        written = [cells[at] for at in self._places]
        if written != self._above:  # A round or a date is often written in its first row alone.
            for at in range(len(self._reading.occasion)):
                written[at] = written[at].strip() or self._above[at]
            self._above = written
        occasion, seats = self._occasion_of(*written)
        if seats is None:
            return occasion
        for player, seat in ((first, (second, line, True)), (second, (first, line, False))):
            earlier = seats.setdefault(player, seat)
            if earlier is seat or player == BYE:
                continue
            is_other_card = earlier[0] == seat[0] and not (earlier[2] and seat[2])
            if not (self._reading.layout is CARD and is_other_card):
                name, met = (quote(self._table.names.get(key, key)) for key in (player, earlier[0]))
                raise CribbageError(
                    f"{name} is already in this round, on line {earlier[1]}, against {met}. "
                    "If that is right, add a column 'date', or rename the one that numbers rounds"
                )
            if seat[2]:
                seats[player] = seat
        return occasion

    def _occasion(self, *cells: str) -> tuple[Occasion, dict[str, tuple[str, int, bool]] | None]:
        """With its seats, if it is one round."""
        reading, tidied = self._reading, tuple(map(_tidied, cells))
        written, within = tidied[: len(reading.occasion)], tidied[len(reading.occasion) :]
        if reading.has_rounds:
            occasion = Occasion((self._section, written), within, written[-1] != "")
        else:
            occasion = Occasion((self._section, self._round, written), within, bool(self._round))
        return occasion, self._seats.setdefault(occasion, {}) if occasion.is_a_round else None


def _tidied(text: str) -> int | str:
    """A round is the same one whether it is written 1, 01 or 1.0."""
    number = whole_number_in(text)
    return "".join(text.casefold().split()) if number is None else number
