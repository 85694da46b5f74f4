"""A review as one self-contained web page. All words go through `_tag`, which escapes them."""

from collections.abc import Sequence
from html import escape

from cribscore import svg
from cribscore.cards.card import Card
from cribscore.cli import verdict
from cribscore.game.game import Game
from cribscore.strategy import Decision, Review
from cribscore.svg import graphs
from cribscore.text import printable

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; --page: #f3f4f6; --paper: #fff; --faint: #5d6670 }
@media (prefers-color-scheme: dark) {
  :root { --page: #16181d; --paper: #22262e; --faint: #a5adb8 }
}
body { background: var(--page); font: 16px/1.45 system-ui, sans-serif; margin: 0 auto;
  max-width: 40rem; padding: 12px; overflow-wrap: anywhere }
h1 { font-size: 1.6rem; margin: 0 } h2 { font-size: 1.2rem; margin: 1.8rem 0 0 }
h3 { font-size: 1rem; margin: 0 } p { margin: .4rem 0 }
small, figcaption { color: var(--faint); font-size: .85rem; font-weight: 400 }
table, article { background: var(--paper); border-radius: 8px; margin: 12px 0; padding: 12px }
table { table-layout: fixed; width: 100% }
td, th { text-align: right } td:first-child { text-align: left }
section > svg { width: 100% }
article div { display: flex; flex-wrap: wrap; gap: 4px 20px }
figure { margin: 0; max-width: 100% } figure svg { width: auto; max-height: 60px }
</style>
"""


def review_page(game: Game, review: Review, file_name: str) -> str:
    names = verdict.names_of(game)
    header, *entries = zip(*verdict.account(review, names), strict=True)
    rows = [_row("th", header), *(_row("td", entry) for entry in entries)]
    mistakes = verdict.mistakes(review)
    parts = [
        _tag("title", f"Review of {printable(file_name)}"),
        _tag("small", f"Review of {printable(file_name)}"),
        _tag("h1", verdict.result(game, review, names)),
        _tag("p", verdict.verdict(review, names)),
        f"<table>{''.join(rows)}</table>",
        _tag("small", verdict.MEANING),
        _tag("h2", "Winning chances"),
        _tag("p", f"For {names[0]}, before and after each deal."),
        f"<section>{graphs.chances(review, names[0])}</section>",
        _tag("h2", "Luck against skill"),
        _tag("p", f"Above the line favours {names[0]}, and below it {names[1]}."),
        f"<section>{graphs.luck_and_skill(review, names[0])}</section>",
        _tag("h2", "Mistakes, the costliest first" if mistakes else "No mistakes"),
        *(_mistake(mistake, names) for mistake in mistakes),
    ]
    return _HEAD + "\n".join(parts) + "\n</html>\n"


def _mistake(mistake: Decision, names: Sequence[str]) -> str:
    view = mistake.view
    held = _figure("Holding", sorted(view.hand))
    if view.starter is not None:
        held += _figure("Starter", [view.starter])
    if view.pile:
        held += _figure(f"On the table, count {view.count}", view.pile)
    choices = _figure("Chose", mistake.chosen.cards) + _figure("Better", mistake.best.cards)
    return (
        f"<article>{_tag('h3', f'Cost {mistake.loss:.1%}')}"
        f"{_tag('small', verdict.occasion(mistake, names))}"
        f"{_tag('p', f'{verdict.move(mistake)} {verdict.better_move(mistake)}')}"
        f"<div>{held}</div><div>{choices}</div></article>"
    )


def _figure(caption: str, cards: Sequence[Card]) -> str:
    return f"<figure>{_tag('figcaption', caption)}{svg.cards(cards)}</figure>"


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(_tag(tag, cell) for cell in cells)}</tr>"


def _tag(name: str, words: str) -> str:
    return f"<{name}>{escape(words)}</{name}>"
