"""Draws a report as HTML. All words are escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib import resources

from cribscore import svg
from cribscore.report.model import (
    PLAY_HEADINGS,
    Block,
    Detail,
    Drawing,
    Grid,
    Hands,
    Mistakes,
    Paragraph,
    PlayRow,
    PlayTable,
)
from cribscore.report.wording import faces

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
"""
_TAGS = {"": "p", "title": "h2", "heading": "h3", "bold": "strong", "dim": "small", "alert": "p"}
_LONGEST_WORD = 10
_AROUND = {"bold": "p", "dim": "p", "alert": "article"}


def whole_page(title: str, blocks: Iterable[Block]) -> str:
    """One self-contained web page."""
    head = f"{_HEAD}{_tag('title', title)}\n<style>\n{page_style()}</style>\n"
    return f'{head}<main class="report">\n{_tag("h1", title)}\n{markup(blocks)}\n</main>\n</html>\n'


def page_style() -> str:
    return (resources.files("cribscore.report") / "report.css").read_text("utf-8")


def markup(blocks: Iterable[Block]) -> str:
    return "\n".join(filter(None, map(_drawn, blocks)))


def _drawn(block: Block) -> str:
    match block:
        case Paragraph(words, style, _, cards):
            drawn = words and _tag(_TAGS[style], faces(words) if cards else words)
            around = _AROUND.get(style) if drawn else None
            return f"<{around}>{drawn}</{around}>" if around else drawn
        case Grid(rows, turned=turned):
            header, *body = zip(*rows, strict=True) if turned else rows
            lines = [_grid_row("th", header), *(_grid_row("td", row) for row in body)]
            return f"<table>{''.join(lines)}</table>"
        case Mistakes(shown):
            items = "".join(
                f'<li><a href="#{escape(one.anchor)}">{escape(one.occasion)}</a>'
                f"{_tag('p', faces(f'{one.move} {one.verdict}.'))}</li>"
                for one in shown
            )
            return f'{_tag("h3", "The worst mistakes")}<ol class="worst">{items}</ol>'
        case PlayTable(lines):
            drawn = "".join(map(_play_row, lines))
            return f'<table class="play">{_row("th", PLAY_HEADINGS)}{drawn}</table>'
        case Hands(groups):
            figures = (
                f"<figure>{_tag('figcaption', caption)}{svg.cards(cards)}</figure>"
                for caption, cards in groups.items()
                if cards
            )
            return f'<div class="cards">{"".join(figures)}</div>'
        case Drawing(picture):
            return f'<div class="wide">{picture}</div>'
        case Detail(blocks, anchor):
            return _section(anchor, *blocks) if anchor else markup(blocks)


def _section(anchor: str, heading: Block, *rest: Block) -> str:
    """It starts unfolded, so that a page prints whole and its links need no script."""
    fold = f"<details open><summary>{_drawn(heading)}</summary>{markup(rest)}</details>"
    return f'<section id="{anchor}">{fold}</section>'


def _grid_row(cell: str, cells: Sequence[str]) -> str:
    """A figure or a word is never broken, unless it is as long as only a name can be."""

    def drawn(words: str) -> str:
        is_long = any(len(word) > _LONGEST_WORD for word in words.split())
        looks = ' class="long"' if is_long else ' class="words"' if " " in words else ""
        return f"<{cell}{looks}>{escape(words)}</{cell}>"

    return f"<tr>{''.join(map(drawn, cells))}</tr>"


def _play_row(row: PlayRow) -> str:
    note = faces("; ".join(filter(None, (row.call, row.grade))))
    cells = _row("td", (row.who, faces(row.what), row.count_after, row.points, note))
    return cells + (f'<tr><td colspan="5">{markup(row.mistake)}</td></tr>' if row.mistake else "")


def _tag(name: str, words: str) -> str:
    return f"<{name}>{escape(words)}</{name}>"


def _row(cell: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(_tag(cell, words) for words in cells)}</tr>"
