"""A card as it was written, which may lack its suit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cribscore.errors import Argument, InvalidCardError, Message, quote
from cribscore.notation.vocabulary import RANK_LETTERS, RANK_NAMES, SUIT_LETTERS
from cribscore.text import counted


class Token(NamedTuple):
    """A bare rank has no suit. Those that are `matched` are known to share one."""

    rank: int
    suit: int | None
    matched: bool = False

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + ("" if self.suit is None else SUIT_LETTERS[self.suit])


def of_one_suit(tokens: Sequence[Token]) -> list[Token] | None:
    """The same cards, now known to share a suit. None if they cannot."""
    suits = {token.suit for token in tokens} - {None}
    if len(suits) > 1 or len({token.rank for token in tokens}) < len(tokens):
        return None
    suit = suits.pop() if suits else None
    return [Token(token.rank, suit, matched=suit is None) for token in tokens]


def token_text(tokens: Iterable[Token]) -> str:
    """Text that reads back as these cards, with any flush first."""
    flush: list[str] = []
    others: list[str] = []
    for token in tokens:
        (flush if token.matched else others).append(str(token))
    return " ".join([*flush, "flush", *others]) if flush else "-".join(others)


def rank_face(rank: int) -> str:
    """A rank as it is printed on a card."""
    return RANK_LETTERS[rank - 1].replace("T", "10")


def rank_name(rank: int) -> str:
    """A rank in words, with its article."""
    return f"{'an' if rank in (1, 8) else 'a'} {RANK_NAMES[rank - 1]}"


def require_count(
    cards: Sequence[object], count: int, what: str | Argument, hint: str = ""
) -> None:
    if len(cards) != count:
        found = f"{len(cards)}: {quote(' '.join(map(str, cards)))}" if cards else "none"
        wanted = counted(count, "card")
        raise InvalidCardError(Message(what, f" must be {wanted}, found {found}", hint))
