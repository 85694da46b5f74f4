"""`cribscore score --csv`."""

import re
from argparse import Namespace

from cribscore.cards.parse import assign_suits, require_suits_or_none
from cribscore.cards.token import Token
from cribscore.cards.written_deal import read_hand_and_starter
from cribscore.cli import options as flags
from cribscore.cli.output import complain
from cribscore.cli.sheets.adding import Job, add_columns
from cribscore.cli.sheets.columns import BadCell, Columns
from cribscore.cli.sheets.reading import Row
from cribscore.errors import CribbageError, InvalidCardError
from cribscore.scoring.score import Kind
from cribscore.scoring.show import count_hand, require_show_size, show_size

_PARTS = {
    "fifteens": (Kind.FIFTEEN,),
    "pairs": (Kind.PAIR,),
    "royal_pairs": (Kind.ROYAL_PAIR, Kind.DOUBLE_ROYAL_PAIR),
    "runs": (Kind.RUN,),
    "flushes": (Kind.FLUSH,),
    "nobs": (Kind.NOBS,),
}
_COLUMN_OF = {kind: place for place, kinds in enumerate(_PARTS.values(), 1) for kind in kinds}


def score_sheet(options: Namespace) -> None:
    variant, bare_rows = flags.variant(options), 0

    def score(columns: Columns, row: Row) -> list[int]:
        nonlocal bare_rows
        crib = options.crib or (bool(columns.places["crib"]) and columns.flag(row, "crib"))
        try:
            held, turned = _cards(columns, row, show_size(variant, crib))
            require_show_size(held, variant, crib)
            suited = turned.suit is not None
            require_suits_or_none([*held, turned])
            hand, (starter,) = assign_suits(held, [turned])
        except BadCell:
            raise
        except CribbageError as error:
            raise columns.fault(row, "hand", error) from None
        bare_rows += not suited
        found = count_hand(hand, starter, crib)
        points = [found.points, *[0] * len(_PARTS)]
        for combo in found.combos:
            points[_COLUMN_OF[combo.kind]] += combo.points
        return points

    add_columns(
        options,
        ("hand", "starter", "crib"),
        lambda columns: Job(("points", *_PARTS), lambda row: score(columns, row), list),
    )
    if bare_rows:
        complain(f"bare ranks count no flush or nobs, in {bare_rows:,} of the rows")


def _cards(columns: Columns, row: Row, size: int) -> tuple[list[Token], Token]:
    held = columns.cards(row, "hand")
    if columns.places["starter"]:
        turned = columns.cards(row, "starter")
        if not turned:
            raise columns.fault(row, "starter", "it is empty")
        return held, turned[0]
    if len(held) <= size:
        raise InvalidCardError(
            "there is no starter: give it as the last card, or name --starter-column"
        )
    first, *others = columns.places["hand"]
    if others:
        return held[:-1], held[-1]
    if re.fullmatch(r"[34]\d{4}", text := columns.text(row, first)):
        raise InvalidCardError(f"{text} is ambiguous: put spaces between the cards")
    held, starter = read_hand_and_starter(text, size)
    assert starter
    return held, starter
