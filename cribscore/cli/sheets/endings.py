"""Reads how one game ended from a row's cells, and checks any other cell that says so too."""

import re
from typing import NamedTuple

from cribscore.cli.sheets.layouts import BY_RESULT, CARD, Reading
from cribscore.club import Result, result_of
from cribscore.columns import whole_number_in
from cribscore.errors import CribbageError, quote
from cribscore.game import Rules

_BOTH_SCORES = re.compile(r"(\d{1,9})\s*(?:[-–—−:/]|to|vs?)\s*(\d{1,9})", re.IGNORECASE)
_HAS_WON = dict.fromkeys(("w", "win", "won", "yes", "y", "true"), True)
_HAS_WON |= dict.fromkeys(("l", "loss", "lost", "lose", "no", "n", "false"), False)
_SKUNK = ("yes", "y", "true", "1", "✓", "skunk", "skunked", "double")
_NO_SKUNK = ("no", "n", "false", "0")
_LOST = ("x", "-", "–", "—")  # What a card has in place of no game points.


class Ending(NamedTuple):
    result: Result
    past_target: int  # By how much the winner's score was written past it.


class EndingReader:
    def __init__(self, reading: Reading, header: list[str], rules: Rules) -> None:
        self._reading, self._header, self._rules = reading, header, rules
        self._places = reading.results | reading.checked
        self._is_by_result = reading.layout is BY_RESULT

    def read(self, cells: list[str]) -> Ending:
        """It depends on the cells that hold numbers, and on no name."""
        scores = self._scores(cells)
        if self._is_by_result and scores[0] < scores[1]:
            raise CribbageError(f"the winner has the lower score, at {scores[0]}-{scores[1]}")
        ending = Ending(result_of(self._rules, *scores), max(scores) - self._rules.target)
        self._check_numbers(cells, ending, scores)
        return ending

    def says_won(self, text: str, result: Result) -> bool | None:
        """Whether a cell under `result` agrees, or None if it is no such word or pair of scores."""
        if found := _BOTH_SCORES.fullmatch(text):
            return result_of(self._rules, int(found[1]), int(found[2])) == result
        has_won = _HAS_WON.get(text.casefold())
        return None if has_won is None else has_won == (result.winner == 0)

    def fault(self, heading: str, cells: list[str], problem: str) -> CribbageError:
        at = self._places[heading]
        what = quote(text) if (text := cells[at].strip()) else "it is empty, and"
        return CribbageError(f"column {quote(self._header[at].strip())}: {what} {problem}")

    def _scores(self, cells: list[str]) -> tuple[int, int]:
        target = self._rules.target
        match tuple(self._reading.results):
            case ("score",):
                if found := _BOTH_SCORES.fullmatch(self._text("score", cells)):
                    return int(found[1]), int(found[2])
                problem = f"should be both scores, as in {target}-88"
                if self._is_by_result:
                    problem += ". If it is the loser's alone, head it 'loser score'"
                raise self.fault("score", cells, problem)
            case ("loser score",):
                return target, self._score("loser score", cells)
            case ("spread",):
                return target, target - self._margin("spread", cells)
            case ("game points" | "result" as heading, *spreads):
                has_won = self._has_won(cells) if heading == "result" else self._game_points(cells)
                margin = self._margin(spreads[0 if has_won else -1], cells)
                return (target, target - margin) if has_won else (target - margin, target)
            case first, second:
                return self._score(first, cells), self._score(second, cells)
        raise AssertionError(self._reading)

    def _check_numbers(self, cells: list[str], ending: Ending, scores: tuple[int, int]) -> None:
        result, has_won = ending.result, ending.result.winner == 0
        margins = (result.margin, result.margin + ending.past_target)
        lead = [margin if has_won else -margin for margin in margins]
        for heading in self._places:
            if not (text := self._text(heading, cells)):
                continue
            number = 0 if text in _LOST else whole_number_in(text)
            match heading:
                case "spread":
                    is_signed = text.startswith(("+", "-", "−")) and bool(self._reading.names)
                    agrees = number in lead if is_signed else abs(number or 0) in margins
                case "plus" | "minus":
                    is_its_side = (heading == "plus") == has_won
                    agrees = abs(number or 0) in margins if is_its_side else number == 0
                case "skunk" if result.is_skunk:
                    # On a card, a "no" may only mean that this player was not the one skunked.
                    agrees = self._reading.layout is CARD or text.casefold() not in _NO_SKUNK
                case "skunk":
                    agrees = text.casefold() not in _SKUNK
                case "winner score":
                    agrees = number == scores[0]
                case "game points":
                    if self._game_points(cells) != (due := result.points * has_won):
                        why = f"a win by {result.margin}" if has_won else "a loss"
                        problem = f"should be {due}, for {why} (or give your club's --scoring)"
                        raise self.fault(heading, cells, problem)
                    continue
                case _:
                    continue
            if not agrees:
                how = "win" if has_won else "loss"
                problem = f"does not fit the rest of the row, which is a {how} by {result.margin}"
                if heading == "spread" and abs(number or 0) in margins:
                    problem = f"has the wrong sign for a {how}"
                raise self.fault(heading, cells, problem)

    def _text(self, heading: str, cells: list[str]) -> str:
        return cells[self._places[heading]].strip()

    def _score(self, heading: str, cells: list[str]) -> int:
        score = whole_number_in(self._text(heading, cells))
        if score is None or score < 0:
            raise self.fault(heading, cells, "should be a score, which is a whole number")
        return score

    def _margin(self, heading: str, cells: list[str]) -> int:
        margin = abs(whole_number_in(self._text(heading, cells)) or 0)
        if not 1 <= margin <= self._rules.target:
            raise self.fault(heading, cells, f"should be a margin from 1 to {self._rules.target}")
        return margin

    def _has_won(self, cells: list[str]) -> bool:
        has_won = _HAS_WON.get(self._text("result", cells).casefold())
        if has_won is None:
            raise self.fault("result", cells, "should be W or L")
        return has_won

    def _game_points(self, cells: list[str]) -> int:
        text = self._text("game points", cells)
        points = 0 if text.casefold() in _LOST else whole_number_in(text)
        if points is None or points < 0:
            raise self.fault("game points", cells, "should be the game points, or 0 for a loss")
        return points
