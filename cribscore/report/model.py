"""What a report is made of. `as_text` and `as_html` each draw these blocks in their own way."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from cribscore.cards import Card

Table = list[tuple[str, ...]]  # The first row is the header.


class Paragraph(NamedTuple):
    """An empty one is a gap. One with names in it has no `cards` to draw."""

    words: str = ""
    style: Literal["", "title", "heading", "bold", "dim", "alert"] = ""
    indent: int = 0
    cards: bool = True


class Grid(NamedTuple):
    """A table. Columns past the `alignments` go to the right. A page may draw it `turned`."""

    rows: Table
    alignments: str
    cards: bool = True
    turned: bool = False


class Mistake(NamedTuple):
    cost: str
    occasion: str
    anchor: str  # Of its deal.
    move: str
    verdict: str
    reasons: str


class Mistakes(NamedTuple):
    """The costliest, and how many there were in all."""

    shown: Sequence[Mistake]
    total: int


class PlayRow(NamedTuple):
    """One thing that a seat did, from the cut to the crib."""

    who: str
    what: str
    count_after: str
    points: str
    call: str
    grade: str
    mistake: Sequence[Paragraph]


class PlayTable(NamedTuple):
    rows: Sequence[PlayRow]


class Hands(NamedTuple):
    """Cards, by their captions. Only a page draws them."""

    groups: dict[str, Sequence[Card]]


class Drawing(NamedTuple):
    svg: str


class Detail(NamedTuple):
    """What only a page has room for, such as each deal in full.

    One with an `anchor` is a section, whose first block is its heading.
    """

    blocks: Iterable["Block"]
    anchor: str = ""


Block = Paragraph | Grid | Mistakes | PlayTable | Hands | Drawing | Detail
GAP = Paragraph()
PLAY_HEADINGS = ("Who", "Card", "Count", "Points", "Note")
