"""Draws a report in text, as paragraphs and columns. A terminal styles those."""

import textwrap
from collections.abc import Iterable, Iterator

from cribscore.report.model import (
    GAP,
    PLAY_HEADINGS,
    Block,
    Grid,
    Mistakes,
    Paragraph,
    PlayTable,
)
from cribscore.text import aligned

WIDTH = 80


def passages(blocks: Iterable[Block]) -> Iterator[Paragraph | Grid]:
    for block in blocks:
        if isinstance(block, Paragraph | Grid):
            yield block
        elif isinstance(block, PlayTable):
            rows = [
                (*row[:4], row.grade or ("" if row.count_after else row.call)) for row in block.rows
            ]
            yield from (GAP, Grid([PLAY_HEADINGS, *rows], "<<>><"))
        elif isinstance(block, Mistakes):
            yield from (
                GAP,
                Paragraph(f"The costliest mistakes ({len(block.shown)} of {block.total}):"),
            )
            for mistake in block.shown:
                yield Paragraph(f"{'-' + mistake.cost:>6}  {mistake.occasion}", "bold", cards=False)
                yield from (Paragraph(w, indent=8) for w in (mistake.move, mistake.reasons) if w)


def wrapped(words: str, indent: int = 0, width: int = WIDTH) -> list[str]:
    lines = textwrap.wrap(words, width - indent, break_on_hyphens=False)
    return [" " * indent + line for line in lines]


def plain_text(blocks: Iterable[Block]) -> str:
    lines = []
    for passage in passages(blocks):
        if isinstance(passage, Grid):
            lines += aligned(passage.rows, passage.alignments.ljust(len(passage.rows[0]), ">"))
        else:
            lines += wrapped(passage.words, passage.indent) or [""]
    return "\n".join(lines)
