"""The exceptions that cribscore raises, and how they quote what was wrong."""

_LONGEST_QUOTE = 60


class CribbageError(ValueError):
    """Input that cribscore refuses. Every other error here derives from it.

    Examples:
        >>> try:
        ...     cribscore.Rules(players=5)
        ... except cribscore.CribbageError as error:
        ...     print(error)
        players must be a whole number from 2 to 4, not 5
    """


class InvalidCardError(CribbageError):
    """Something that is not a card, a repeated card, or the wrong number of cards.

    Examples:
        >>> cribscore.parse_cards("5H 6Z")
        Traceback (most recent call last):
        cribscore.errors.InvalidCardError: '6Z' is not a card
    """


class IllegalMoveError(CribbageError):
    """A move that the rules forbid. Whatever it was tried on is left as it was.

    Examples:
        >>> cribscore.score_play("KH QH JH", "5D")
        Traceback (most recent call last):
        cribscore.errors.IllegalMoveError: 5D would take the count from 30 to 35, past 31
    """


class InvalidRecordError(CribbageError):
    """A saved game or match that cannot be loaded. The message says where it is wrong.

    Examples:
        >>> cribscore.Game.from_json("[]")
        Traceback (most recent call last):
        cribscore.errors.InvalidRecordError: the record: expected an object, found []
    """


def quote(value: object) -> str:
    """A one-line repr, short enough for a message."""
    try:
        text = " ".join(repr(value).splitlines())
    except (ValueError, RecursionError):  # An integer with too many digits, or deep nesting.
        return f"a huge {type(value).__name__}"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."
