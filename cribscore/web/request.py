"""The fields of a question from the pages, which may come from any link or file."""

import re
from typing import Any

from cribscore.arguments import flag
from cribscore.errors import Argument, CribbageError, Message, quote


class Request:
    """A field that is absent is empty, false or zero."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise CribbageError("the request must be a JSON object")
        self._fields = fields

    def text(self, name: str) -> str:
        value = self._fields.get(name, "")
        if not isinstance(value, str):
            raise CribbageError(f"{name} must be text, not {quote(value)}")
        return value

    def flag(self, name: str) -> bool:
        return flag(name, self._fields.get(name, False))

    def number(self, name: str) -> int:
        """It comes as it was typed."""
        text = self.text(name).strip() or "0"
        if not re.fullmatch("[0-9]{1,4}", text):
            raise CribbageError(
                Message(Argument(name), f" must be a whole number, not {quote(text)}")
            )
        return int(text)

    def has_score(self) -> bool:
        return any(self.text(name).strip() for name in ("my_score", "their_score"))

    def standpoint(self) -> dict[str, Any]:
        scores = {name: self.number(name) for name in ("my_score", "their_score")}
        return {"own_crib": self.flag("own_crib"), **scores}
