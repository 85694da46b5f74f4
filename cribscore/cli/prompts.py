"""Reads what is typed at a prompt."""

import sys
from collections.abc import Sequence

from cribscore.cards import Card, Token, card_text, find_card, read_card, read_tokens
from cribscore.errors import IllegalMoveError
from cribscore.game import parse_deal, parts_besides
from cribscore.text import listed


def read_line(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    typed = input(prompt)
    if not sys.stdin.isatty():
        print()  # Nobody pressed Enter to end the prompt's line.
    return typed.strip()


def is_terminal() -> bool:
    """Whether there is someone to ask."""
    return sys.stdin is not None and sys.stdin.isatty()


def confirm(question: str, *, if_ended: bool) -> bool:
    try:
        return read_line(question).lower() in ("y", "yes")
    except EOFError:
        return if_ended


def _read_throw(typed: str) -> list[Token]:
    """Two cards, with or without a word such as "throw" before them."""
    deal = parse_deal(typed)
    used = "discards" if deal.discards else "cards"
    if unused := parts_besides(deal, used):
        raise IllegalMoveError(f"Type two cards, without {listed(unused, 'or')}")
    return read_tokens(getattr(deal, used))


def pick_cards(typed: str, hand: Sequence[Card], count: int, *, suits_matter: bool) -> list[Card]:
    """The cards of a hand that were typed."""
    tokens = read_card(typed) if count == 1 else _read_throw(typed)
    if len(tokens) != count:
        raise IllegalMoveError(f"Type {'one card' if count == 1 else 'two cards'}")
    picked: list[Card] = []
    tokens.sort(key=lambda token: token.suit is None)
    for place, token in enumerate(tokens):
        held = find_card(token, (card for card in hand if card not in picked))
        if not held:
            other = "other " if find_card(token, hand) else ""
            raise IllegalMoveError(f"You hold no {other}{token}")
        if suits_matter and len(held) > tokens[place:].count(token):
            raise IllegalMoveError(f"Which {token}? You hold {card_text(sorted(held))}")
        picked.append(held[0])
    return picked
