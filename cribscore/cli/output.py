"""Printing. A terminal gets colour and suit symbols; a pipe gets plain ASCII."""

import json
import re
import sys
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from cribscore.cards.card import Card
from cribscore.cards.notation import RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS
from cribscore.cards.parse import card_text
from cribscore.text import aligned, printable

BAD_INPUT, INTERRUPTED = 2, 130
_CARD = re.compile(rf"\b([{RANK_LETTERS}])([{SUIT_LETTERS}])\b")


class Screen(Console):
    """A console that reads no markup, so that names and file names stay text."""

    def __init__(self) -> None:
        super().__init__(markup=False, highlight=False, emoji=False)
        self.soft_wrap = not self.is_terminal
        self.has_symbols = self.is_terminal and self.encoding.startswith("utf")

    def faces(self, words: str) -> str:
        """`words` with each card in them as a player sees it: 10♥ for TH."""
        if not self.has_symbols:
            return words
        return _CARD.sub(
            lambda card: card[1].replace("T", "10") + SUIT_SYMBOLS[SUIT_LETTERS.index(card[2])],
            words,
        )

    def styled(self, words: str, style: str = "") -> Text:
        text = Text(self.faces(words), style)
        text.highlight_regex(r"\w+[♦♥]", "red")
        return text

    def say(self, words: str = "", style: str = "") -> None:
        self.print(self.styled(words, style))

    def table(self, rows: Sequence[Sequence[str]], alignments: str, *, best: bool = False) -> None:
        """The first row is the header. With `best`, the next one stands out."""
        lines = aligned([list(map(self.faces, row)) for row in rows], alignments, cell_len)
        for place, line in enumerate(lines):
            self.say(line, "underline" if place == 0 else "bold" if best and place == 1 else "")

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def print_json(data: object) -> None:
    print(json.dumps(data, indent=1))


def card_list(cards: Iterable[Card], *, suits: bool = True) -> list[str]:
    """Cards for JSON. Bare ranks go out as they came in."""
    return [card_text([card], suits=suits) for card in cards]


def complain(message: str) -> None:
    print(f"cribscore: {printable(message)}", file=sys.stderr)
