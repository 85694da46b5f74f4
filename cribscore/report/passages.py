"""The parts of a report in text. A terminal styles them, and `plain_text` joins them."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cribscore.report.tables import Table
from cribscore.text import aligned

WIDTH = 80


class Paragraph(NamedTuple):
    """An empty one is a blank line. One with names in it has no `cards` to draw."""

    words: str = ""
    style: str = ""
    indent: int = 0
    cards: bool = True


class Columns(NamedTuple):
    """A table, with a header. Columns past the `alignments` go to the right."""

    rows: Table
    alignments: str
    cards: bool = True


Passage = Paragraph | Columns


def wrapped(words: str, indent: int = 0, width: int = WIDTH) -> list[str]:
    lines = textwrap.wrap(words, width - indent, break_on_hyphens=False)
    return [" " * indent + line for line in lines]


def plain_text(passages: Iterable[Passage]) -> str:
    return "\n".join(_lines(passages))


def _lines(passages: Iterable[Passage]) -> Iterator[str]:
    for passage in passages:
        if isinstance(passage, Columns):
            yield from aligned(passage.rows, passage.alignments.ljust(len(passage.rows[0]), ">"))
        else:
            yield from wrapped(passage.words, passage.indent) or [""]
