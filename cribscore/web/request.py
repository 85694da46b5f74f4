"""The fields of a question from the pages, which may come from any link or file."""

import re
from typing import Any

from cribscore.arguments import flag
from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.game import Rules
from cribscore.scoring import HIGHEST_HAND
from cribscore.strategy.outcomes import Position, position_at

_LARGEST_AMOUNT = 1e9


class Request:
    """A field that is absent or null is empty, false or None."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise CribbageError("the request must be a JSON object")
        self._fields = {name: value for name, value in fields.items() if value is not None}

    def text(self, name: str) -> str:
        value = self._fields.get(name, "")
        if not isinstance(value, str):
            raise CribbageError(f"{name} must be text, not {quote(value)}")
        return value

    def flag(self, name: str) -> bool:
        return flag(name, self._fields.get(name, False))

    def entries(self, name: str) -> list["Request"]:
        values = self._fields.get(name, [])
        if not isinstance(values, list):
            raise CribbageError(f"{name} must be a list, not {quote(values)}")
        return list(map(Request, values))

    def amount(self, name: str) -> float:
        """A figure that the pages have kept."""
        value = self._fields.get(name, 0)
        if not isinstance(value, int | float) or not 0 <= value <= _LARGEST_AMOUNT:
            raise CribbageError(f"{name} cannot be {quote(value)}")
        return float(value)

    def number(self, name: str) -> int | None:
        """It comes as it was typed."""
        text = self.text(name).strip()
        if text and not re.fullmatch("[0-9]{1,4}", text):
            raise CribbageError(
                Message(Argument(name), f" must be a whole number, not {quote(text)}")
            )
        return int(text) if text else None

    def points(self, name: str) -> int:
        """Of a hand or a crib, as a player has counted it."""
        text = self.text(name).strip()
        if not re.fullmatch("[0-9]{1,2}", text) or int(text) > HIGHEST_HAND:
            raise CribbageError(f"give the points as a number from 0 to {HIGHEST_HAND}")
        return int(text)

    def rules(self) -> Rules:
        terms: dict[str, Any] = {name: self.text(name) for name in ("variant", "counting")}
        terms = {name: value for name, value in terms.items() if value}
        return Rules(players=self.number("players") or 2, target=self.number("target"), **terms)

    def scores(self) -> list[int]:
        """By side, from mine, if they are given."""
        names = ("my_score", "their_score", "third_score")[: self.rules().sides]
        given = [score for score in map(self.number, names) if score is not None]
        if 0 < len(given) < len(names):
            raise CribbageError("give every score, or leave them all empty")
        return given

    def position(self) -> Position:
        rules = self.rules().replace(match_scoring=self.text("scoring") or "plain")
        mine, *theirs = self.scores() or [0] * rules.sides
        return position_at(rules, self.flag("own_crib"), self.number("from_dealer"), mine, theirs)
