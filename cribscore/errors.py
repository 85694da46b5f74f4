"""The exceptions that cribscore raises, and how they quote what was wrong."""

from collections.abc import Callable
from typing import NamedTuple

_LONGEST_QUOTE = 60


class Argument(NamedTuple):
    """An argument that a message names, with any value that it suggests for it."""

    name: str
    value: str | int | None = None

    def __str__(self) -> str:
        value = f'"{self.value}"' if isinstance(self.value, str) else self.value
        return self.name if value is None else f"{self.name}={value}"


class Message(str):
    """Text that remembers which of its parts are arguments. An error stands for its message."""

    parts: tuple[str | Argument, ...]

    def __new__(cls, *given: object) -> "Message":
        parts = tuple(part for piece in given for part in _parts_of(piece))
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message


class CribbageError(ValueError):
    """Input that cribscore refuses. Every other error here derives from it.

    Attributes:
        argument: The name of the argument that the message finds fault with, or None.
        line: The line at fault in a game written as text, counted from 1, or None.
        row: The row at fault in an array or a data frame, counted from 0, or None.

    See Also:
        `InvalidCardError`, `IllegalMoveError` and `InvalidRecordError` are its kinds.

    Examples:
        >>> try:
        ...     cribscore.Rules(players=7)
        ... except cribscore.CribbageError as error:
        ...     print(error.argument, error, sep=": ")
        players: players must be a whole number from 2 to 6, not 7
    """

    line: int | None = None
    row: int | None = None

    def __str__(self) -> str:
        return _place_of(self) + super().__str__()

    @property
    def argument(self) -> str | None:
        named = (part for part in _parts_of(self) if isinstance(part, Argument))
        return next((part.name for part in named if part.value is None), None)


class InvalidCardError(CribbageError):
    """Something that is not a card, a repeated card, or the wrong number of cards.

    See Also:
        `CribbageError` catches this and every other refusal.

    Examples:
        >>> cribscore.parse_cards("5H 6Z")
        Traceback (most recent call last):
        cribscore.errors.InvalidCardError: '6Z' is not a card: write one as 5H, 5 or five of hearts
    """


class IllegalMoveError(CribbageError):
    """A move that the rules forbid. Whatever it was tried on is left as it was.

    See Also:
        `CribbageError` catches this and every other refusal.

    Examples:
        >>> cribscore.score_play("KH QH JH", "5D")
        Traceback (most recent call last):
        cribscore.errors.IllegalMoveError: 5D would take the count from 30 to 35, past 31
    """


class InvalidRecordError(CribbageError):
    """A saved game or match that cannot be loaded. The message says where it is wrong.

    See Also:
        `CribbageError` catches this and every other refusal.

    Examples:
        >>> cribscore.Game.from_json("[]")
        Traceback (most recent call last):
        cribscore.errors.InvalidRecordError: the record: expected an object, found []
    """


def worded(error: BaseException | Message, name_of: Callable[[Argument], str]) -> str:
    """The message, with its arguments named as the reader knows them."""
    return "".join(name_of(p) if isinstance(p, Argument) else p for p in _parts_of(error))


def reword(error: CribbageError, name_of: Callable[[Argument], str]) -> None:
    """Names the arguments in the error itself, for a reader who never passed them."""
    if error.args and isinstance(error.args[0], Message):
        error.args = (worded(error.args[0], name_of),)


def _place_of(error: CribbageError) -> str:
    return "" if error.line is None else f"line {error.line}: "


def _parts_of(piece: object) -> tuple[str | Argument, ...]:
    if isinstance(piece, CribbageError) and piece.args and isinstance(piece.args[0], Message):
        return (_place_of(piece), *piece.args[0].parts)
    if isinstance(piece, Message):
        return piece.parts
    return (piece if isinstance(piece, Argument) else str(piece),)


def quote(value: object) -> str:
    """A one-line repr, short enough for a message."""
    try:
        text = " ".join(repr(value).splitlines())
    except (ValueError, RecursionError):  # An integer with too many digits, or deep nesting.
        return f"a huge {type(value).__name__}"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."
