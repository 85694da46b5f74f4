"""What the pages share. All words go through `tag`, which escapes them."""

from collections.abc import Sequence
from html import escape
from importlib import resources

from cribscore import svg
from cribscore.cards import Cards

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
"""


def whole_page(title: str, body: str) -> str:
    """One self-contained web page."""
    head = f"{_HEAD}{tag('title', title)}\n<style>\n{page_style()}</style>\n"
    return f'{head}<main class="report">\n{tag("h1", title)}\n{body}\n</main>\n</html>\n'


def page_style() -> str:
    return (resources.files("cribscore.report") / "report.css").read_text("utf-8")


def tag(name: str, words: str) -> str:
    return f"<{name}>{escape(words)}</{name}>"


def link(address: str, words: str) -> str:
    return f'<a href="{escape(address)}">{escape(words)}</a>'


def row(cell: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(tag(cell, words) for words in cells)}</tr>"


def table(rows: Sequence[Sequence[str]]) -> str:
    return f"<table>{row('th', rows[0])}{''.join(row('td', cells) for cells in rows[1:])}</table>"


def figure(caption: str, cards: Cards) -> str:
    return f"<figure>{tag('figcaption', caption)}{svg.cards(cards)}</figure>"
