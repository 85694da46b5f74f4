"""Printing. A terminal gets colour and suit symbols; a pipe gets plain ASCII."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from cribscore.cli.options import as_flag
from cribscore.errors import worded
from cribscore.report import WIDTH, Block, Grid, faces, passages, wrapped
from cribscore.text import aligned, printable

# Exit statuses. A shell adds the number of the signal to the second.
BAD_INPUT, SIGNALLED = 2, 128


_STYLES = {"title": "bold", "bold": "bold", "dim": "dim"}


class Screen(Console):
    """A console that reads no markup, so that names and file names stay text."""

    def __init__(self) -> None:
        super().__init__(markup=False, highlight=False, emoji=False)
        self.soft_wrap = not self.is_terminal
        self.has_symbols = self.is_terminal and self.encoding.startswith("utf")

    def faces(self, words: str) -> str:
        """`words` with each card in them as a player sees it: 10♥ for TH."""
        return faces(words) if self.has_symbols else words

    def styled(self, words: str, style: str = "") -> Text:
        text = Text(self.faces(words), style)
        text.highlight_regex(r"\w+[♦♥]", "red")
        return text

    def say(self, words: str = "", style: str = "") -> None:
        self.print(self.styled(words, style))

    def table(
        self,
        rows: Sequence[Sequence[str]],
        alignments: str,
        *,
        best: bool = False,
        cards: bool = True,
    ) -> None:
        """The first row is the header. With `best`, the next one stands out.

        Grid past the `alignments` go to the right. A table of names has no `cards` to draw.
        """
        if cards:
            rows = [list(map(self.faces, row)) for row in rows]
        for place, line in enumerate(aligned(rows, alignments.ljust(len(rows[0]), ">"), cell_len)):
            style = "underline" if place == 0 else "bold" if best and place == 1 else ""
            self.print(self.styled(line, style) if cards else Text(line, style))

    def paragraph(self, words: str, indent: int = 0, style: str = "") -> None:
        """Wrapped to 80 columns, in a pipe too."""
        width = min(self.width, WIDTH) if self.is_terminal else WIDTH
        for line in wrapped(self.faces(words), indent, width):
            self.say(line, style)

    def plain(self, words: str, style: str = "") -> None:
        """The same for words with names in them, which are never drawn as cards."""
        for line in wrapped(words):
            self.print(line, style=style)

    def show(self, report: Iterable[Block]) -> None:
        for passage in passages(report):
            if isinstance(passage, Grid):
                self.table(passage.rows, passage.alignments, cards=passage.cards)
            elif not passage.words:
                self.say()
            elif passage.cards:
                self.paragraph(passage.words, passage.indent, _STYLES.get(passage.style, ""))
            else:
                self.plain(passage.words, _STYLES.get(passage.style, ""))

    def note(self, words: str) -> None:
        self.paragraph(words, style="dim")

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def print_json(data: object) -> None:
    print(json.dumps(data, indent=1))


def in_flags(error: BaseException) -> str:
    """An error with its notes, in the command's words."""
    return ". ".join([worded(error, as_flag), *getattr(error, "__notes__", ())])


def complain(message: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(f"cribscore: {printable(message)}", file=sys.stderr)
