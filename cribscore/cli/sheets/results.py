"""Reads the rows of sheets of results into a club's table."""

import re
from argparse import Namespace
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, partial
from operator import itemgetter

from cribscore.cli.options import game_rules
from cribscore.cli.output import complain
from cribscore.cli.sheets.columns import BadCell, row_fault
from cribscore.cli.sheets.endings import Ending, EndingReader
from cribscore.cli.sheets.layouts import (
    CARD,
    SAY_WHO_WON,
    NoLayout,
    Reading,
    flagged_in,
    layouts_in_words,
    likeness,
    reading_of,
)
from cribscore.cli.sheets.opening import opened_sheets
from cribscore.cli.sheets.reading import NoHeadings, Sheet, is_blank
from cribscore.cli.sheets.rounds import Occasion, Rounds
from cribscore.cli.sheets.scorecards import CardLine, games_on
from cribscore.club import BYE, NobodyWon, Result, Table, bye_cannot_win
from cribscore.columns import whole_number_in
from cribscore.errors import CribbageError, quote
from cribscore.game import Rules
from cribscore.text import counted, listed, name_key

_MOST_LISTED = 10
_FEWEST_PEGS = 31  # Lower scores are no game's, but a tally of games or legs.


class _Progress:
    """How far some rounds have got."""

    def __init__(self) -> None:
        self.played: set[Occasion] = set()
        self.unplayed: set[Occasion] = set()
        self.byes: list[tuple[Occasion, str]] = []

    def byes_due(self) -> list[str]:
        """A player for each, but for the rounds whose games are all still to come."""
        to_come = {when.round for when in self.unplayed if when.is_a_round}
        to_come -= {when.round for when in self.played}
        return [player for when, player in self.byes if when.round not in to_come]


class Results:
    """Adds any number of sheets to a table. The games on cards are added by `finish`.

    Attributes:
        counts: Of each kind of row, for the summary.
        doubts: What is allowed but unlikely, for the user to look at.
    """

    def __init__(self, table: Table, options: Namespace) -> None:
        self.table, self._options = table, options
        self.counts: Counter[str] = Counter()
        self.card_lines: list[CardLine] = []
        self.doubts: list[str] = []
        self.on_cards = _Progress()  # All the cards are of the same rounds.
        self.progress = [self.on_cards]

    @cached_property
    def rules(self) -> Rules:
        """Made only if there is a sheet, since saved games have their own."""
        return game_rules(self._options, match_scoring="acc")

    def add_file(self, path: str) -> None:
        flagged = flagged_in(self._options)
        try:
            with opened_sheets(path, self._options, partial(likeness, flagged=flagged)) as sheets:
                for sheet in sheets:
                    _SheetReader(sheet, _reading(sheet, flagged), self).read()
        except NoHeadings as error:
            raise _with_layouts(
                f"{error.name} has no row of headings that this command knows: head it as above, "
                f"or {error.remedy}"
            ) from None

    def byes_due(self) -> list[str]:
        return [player for progress in self.progress for player in progress.byes_due()]

    def finish(self) -> None:
        owners = {line.player for line in self.card_lines}
        if len(owners) > 1 and owners.isdisjoint(line.opponent for line in self.card_lines):
            self.doubts.append(
                "no opponent has a card of their own. If a player is written in two ways, such as "
                "by name and by number, their games count twice"
            )
        games = games_on(self.card_lines, self.table)
        for line in games:
            self.table.add(line.player, line.opponent, line.result)
        self.counts.update(game=len(games), twice=len(self.card_lines) - len(games))

    def summary(self) -> Iterator[str]:
        counts = self.counts
        games = f"counted {counted(counts['game'], 'game')}"
        if self.card_lines:
            games += f" ({counts['twice']:,} on both cards)"
        others = [
            f"{counted(counts[kind], noun)}{rest}"
            for kind, noun, rest in (
                ("bye", "bye", ""),
                ("unplayed", "game", " not yet played"),
                ("title", "row", " of titles or notes"),
            )
            if counts[kind]
        ]
        yield f"{games}; left out {listed(others)}" if others else games
        if past := counts["past"]:
            yield f"{counted(past, 'score')} past the target counted as {self.rules.target}"
        yield from self.doubts[:_MOST_LISTED]


def _reading(sheet: Sheet, flagged: dict[str, list[str]]) -> Reading:
    try:
        return reading_of(sheet.top.cells[-1], flagged)
    except NoLayout as error:
        raise _with_layouts(f"{sheet.name}: {error}") from None
    except CribbageError as error:
        raise CribbageError(f"{sheet.name}: {error}") from None


def _with_layouts(problem: str) -> CribbageError:
    """They are printed apart, since a message is one line."""
    for line in layouts_in_words():
        complain(line)
    return CribbageError(problem)


def _account(reading: Reading, header: list[str]) -> Iterator[str]:
    """Which columns are used for what, and which are not."""

    def headings(*places: int) -> str:
        return listed([quote(header[at].strip()) for at in places])

    if reading.names and reading.scores:
        sides = zip(reading.names, reading.scores, strict=True)
        using = ", and ".join(f"{headings(name)} with {headings(score)}" for name, score in sides)
    else:
        who = headings(*reading.names) or listed(list(map(quote, reading.people)))
        using = f"{headings(*reading.results.values())} for the result between {who}"
    if reading.occasion or reading.within:
        using += f"; {headings(*reading.occasion, *reading.within)} to tell rounds apart"
    if reading.checked:
        using += f"; checking {headings(*reading.checked.values())}"
    yield f"each row is {reading.layout.row}; using {using}"
    places = reading.places
    if spare := [at for at, heading in enumerate(header) if heading.strip() and at not in places]:
        more = f", or {len(spare) - _MOST_LISTED:,} more" if len(spare) > _MOST_LISTED else ""
        yield f"not using {headings(*spare[:_MOST_LISTED])}{more}"


class _SheetReader:
    def __init__(self, sheet: Sheet, reading: Reading, results: Results) -> None:
        self._sheet, self._reading, self._results = sheet, reading, results
        self._table, self._counts, self._header = results.table, results.counts, sheet.top.cells[-1]
        self._reader = EndingReader(reading, self._header, results.rules)
        self._rounds = Rounds(reading, results.table)
        self._winners = {own: at for own, at in reading.checked.items() if own in SAY_WHO_WON}
        places = reading.results | reading.checked
        self._numbers_in = itemgetter(*(places[own] for own in places if own not in self._winners))
        self._endings: dict[Hashable, Ending] = {}  # A large sheet has few that differ.
        # A spreadsheet pads the headings of a CSV file to the width of its longest row.
        self._width = max(at for at, heading in enumerate(self._header) if heading.strip()) + 1
        self._progress = results.on_cards if reading.layout is CARD else _Progress()
        results.progress += [] if reading.layout is CARD else [self._progress]

    def read(self) -> None:
        sheet = self._sheet
        sheet.use(self._reading.places)
        for words in _account(self._reading, self._header):
            complain(f"{sheet.name}: {words}")
        for line, cells in zip(sheet.top.lines, sheet.top.cells[:-1], strict=False):
            self._read_above(line, cells)
        for line, cells in sheet.rows():
            try:
                self._read_row(line, cells)
            except CribbageError as error:
                problem = f"{sheet.name}, line {line}: {row_fault(cells, BadCell(str(error)))}"
                if isinstance(error, NobodyWon) and error.highest and not self._progress.played:
                    problem += ". A row must be one whole game. For a shorter one, give --target"
                    if error.highest < _FEWEST_PEGS:
                        raise _with_layouts(problem) from None
                raise CribbageError(problem) from None

    def _read_above(self, line: int, cells: list[str]) -> None:
        """A row above the headings is a title, and must not be a game."""
        filled = [cell.strip() for cell in cells if cell.strip()]
        winning_score = rf"(\d+\W+)?{self._results.rules.target}(\W+\d+)?"
        if len(filled) > 2 and any(re.fullmatch(winning_score, cell) for cell in filled):
            raise CribbageError(
                f"{self._sheet.name}, line {line}: it looks like a game, but is above the headings "
                f"on line {self._sheet.top.lines[-1]}; keep one row of headings, at the top"
            )
        if len(filled) == 1:
            self._rounds.take_title(filled[0])

    def _read_row(self, line: int, cells: list[str]) -> None:
        sheet, reading = self._sheet, self._reading
        if line in sheet.faults:
            raise CribbageError(sheet.faults[line])
        if len(cells) > self._width and not is_blank(cells[self._width :]):
            raise CribbageError(
                "it has cells past the last heading: write one game to a row, "
                "and give any column of remarks a heading"
            )
        if line in sheet.repeated and sheet.repeated[line].issuperset(reading.results.values()):
            raise CribbageError("its result is merged with the row above: write a game in one row")
        names = reading.people or (cells[reading.names[0]], cells[reading.names[1]])
        ending = self._endings.get(numbers := self._numbers_in(cells))
        if ending is None or not (names[0].strip() and names[1].strip()):
            if self._take_as_no_game(line, cells, names):
                return
            ending = self._endings[numbers] = self._reader.read(cells)
        first, second = self._table.enter(names[0]), self._table.enter(names[1])
        if BYE in (first, second):
            self._add_bye(line, cells, (first, second))
            return
        self._progress.played.add(occasion := self._rounds.seat(line, cells, first, second))
        if self._winners:
            self._check_winner(cells, (first, second), ending.result)
        if ending.past_target:
            self._counts["past"] += 1
        if ending.result.margin == self._results.rules.target:
            self._results.doubts.append(
                f"{sheet.name}, line {line}: the loser has no points at all, and it counts as a "
                "game. If none was played, write bye as the opponent"
            )
        if reading.layout is CARD:
            if second.isdecimal() and not first.isdecimal():
                raise CribbageError("the opponent is a number: write the name that their card has")
            card_line = CardLine(first, second, occasion, ending.result, sheet.name, line)
            self._results.card_lines.append(card_line)
        else:
            self._table.add(first, second, ending.result)
            self._counts["game"] += 1

    def _take_as_no_game(self, line: int, cells: list[str], names: tuple[str, ...]) -> bool:
        """Whether the row is a title, a bye or a game not yet played, which is then counted."""
        reading, filled = self._reading, [at for at, cell in enumerate(cells) if cell.strip()]
        is_title = len(filled) == 1 and self._rounds.take_title(cells[filled[0]])
        if is_title or cells == self._header:
            self._counts["title"] += 1
            return True
        players = [self._table.enter(name) for name in names if name.strip()]
        if len(players) == 1 and any(name_key(cells[at]) == BYE for at in filled):
            players.append(BYE)  # It is written in place of a score.
        if BYE in players:
            self._add_bye(line, cells, players)
        elif not {*reading.results.values(), *reading.checked.values()}.isdisjoint(filled):
            if len(players) == 2:
                return False
            empty = self._header[next(at for at in reading.names if at not in filled)]
            raise CribbageError(f"column {quote(empty)}: it is empty, and should be a name")
        elif len(filled) == 1 and filled[0] in reading.names:
            raise CribbageError(
                f"{quote(cells[filled[0]])} is alone in its row: for a round sat out, write bye "
                "as the opponent, and otherwise delete the row"
            )
        elif players and (totals := row_fault(cells, fault := BadCell())) is not fault:
            raise totals
        else:
            if len(players) == 2:
                self._progress.unplayed.add(self._rounds.seat(line, cells, *players))
            self._counts["unplayed" if players else "title"] += 1
        return True

    def _add_bye(self, line: int, cells: list[str], players: Sequence[str]) -> None:
        for name, score in zip(self._reading.names, self._reading.scores, strict=False):
            has_won = (whole_number_in(cells[score]) or 0) >= self._results.rules.target
            if has_won and cells[name].strip() and self._table.is_called(BYE, cells[name]):
                raise bye_cannot_win()
        sitting = [player for player in players if player != BYE]
        for player in sitting:
            self._progress.byes.append((self._rounds.seat(line, cells, player, BYE), player))
        self._counts["bye" if sitting else "title"] += 1

    def _check_winner(self, cells: list[str], players: tuple[str, str], result: Result) -> None:
        """A side may be given by its name, by its column's heading, or as 1 or 2."""
        for heading, at in self._winners.items():
            if not (text := cells[at].strip()):
                continue
            side = 1 - result.winner if heading == "loser" else result.winner
            agrees = self._reader.says_won(text, result) if heading == "result" else None
            if agrees is None:
                agrees = self._names_side(text, players, side)
            if agrees is None and heading == "result":
                problem = (
                    "is not W, L, a player's name or both scores. "
                    "If the column holds remarks, head it 'notes'"
                )
                raise self._reader.fault(heading, cells, problem)
            if not agrees:
                winner = quote(self._table.names[players[result.winner]])
                raise self._reader.fault(heading, cells, f"does not fit a win for {winner}")

    def _names_side(self, text: str, players: tuple[str, str], side: int) -> bool | None:
        """Whether the text is for this side or the other, or None if it is for neither."""
        if self._table.is_called(players[1 - side], text):
            return False
        column = [self._header[own] for own in self._reading.names[side : side + 1]]
        labels = (*map(name_key, column), str(side + 1))
        if self._table.is_called(players[side], text) or name_key(text) in labels:
            return True
        return False if text in ("1", "2") else None
