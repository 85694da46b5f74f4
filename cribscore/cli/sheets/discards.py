"""`cribscore discard --csv`."""

from argparse import Namespace
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cribscore.batch.discards import best_throws, sorted_values
from cribscore.cards.card import Card, any_bare, is_bare
from cribscore.cards.parse import assign_suits, card_texts, require_count
from cribscore.cards.token import Token
from cribscore.cli.output import complain
from cribscore.cli.sheets.adding import Job, add_columns
from cribscore.cli.sheets.columns import Columns
from cribscore.cli.sheets.reading import Row
from cribscore.discard.opponent import DEALT, KEEP_PLACES, THROW_PLACES, THROWN
from cribscore.errors import CribbageError
from cribscore.scoring.show import HAND_SIZE
from cribscore.strategy.readings import _take_out as take_out

_HEADINGS = ("best_keep", "best_throw", "hand_points", "crib_points", "net_points")
_THROWS = list(combinations(range(DEALT), THROWN))


class _Hand(NamedTuple):
    cards: list[Card]  # Sorted.
    own_crib: bool
    throw: int | None  # Which of the 15 was made.


def discard_sheet(options: Namespace) -> None:
    bare_rows = 0

    def plan(columns: Columns) -> Job[_Hand]:
        if not (columns.places["dealer"] or options.dealer or options.pone):
            raise CribbageError(
                "no column says whose crib it is: name one with --dealer-column, "
                "or give --dealer or --pone for every row"
            )
        has_throws = bool(columns.places["throw"])
        headings = (*_HEADINGS, *["points_lost"] * has_throws)
        return Job(headings, partial(_read, columns, options), partial(answer, has_throws))

    def answer(has_throws: bool, hands: list[_Hand]) -> list[list[str]]:
        nonlocal bare_rows
        bare_rows += sum(any_bare(hand.cards) for hand in hands)
        return [cells if has_throws else cells[:-1] for cells in _answers(hands, options)]

    add_columns(options, ("hand", "dealer", "throw"), plan)
    if bare_rows:
        complain(f"cards without a suit are in no flush, in {bare_rows:,} of the rows")


def _read(columns: Columns, options: Namespace, row: Row) -> _Hand:
    own_crib = options.dealer or (not options.pone and columns.flag(row, "dealer"))
    tokens, thrown = columns.cards(row, "hand"), columns.cards(row, "throw")
    if len(tokens) == HAND_SIZE and len(thrown) == THROWN:
        tokens += thrown
    try:
        require_count(tokens, DEALT, "a hand")
        (cards,) = assign_suits(tokens)
    except CribbageError as error:
        raise columns.fault(row, "hand", error) from None
    hand, throw = sorted(cards), None
    if thrown:
        try:
            throw = _THROWS.index(
                tuple(sorted(hand.index(cards[at]) for at in _places(thrown, tokens)))
            )
        except CribbageError as error:
            raise columns.fault(row, "throw", error) from None
    return _Hand(hand, own_crib, throw)


def _places(thrown: list[Token], tokens: list[Token]) -> list[int]:
    require_count(thrown, THROWN, "a throw")
    places = take_out(thrown, tokens)
    if None in places:
        raise CribbageError(f"the hand has no {thrown[places.index(None)]} to throw")
    return [place or 0 for place in places]


def _answers(hands: list[_Hand], options: Namespace) -> list[list[str]]:
    ids = np.array([[card.id for card in hand.cards] for hand in hands]).T
    has_suit = np.array([[not is_bare(card) for card in hand.cards] for hand in hands]).T
    own_crib = np.array([hand.own_crib for hand in hands], np.int8)
    values = sorted_values(ids, own_crib, options.opponent, has_suit)
    best = best_throws(values, ids, own_crib, options.opponent, has_suit)
    answers = []
    for place, (hand, throw) in enumerate(zip(hands, best.tolist(), strict=True)):
        texts, nets = card_texts(hand.cards), values["net"][:, place]
        # With spaces, since a spreadsheet would make a date of 5-6.
        cards = [" ".join(texts[at] for at in part[throw]) for part in (KEEP_PLACES, THROW_PLACES)]
        lost = "" if hand.throw is None else f"{max(nets[throw] - nets[hand.throw], 0):.3f}"
        answers.append([*cards, *(f"{part[throw, place]:z.3f}" for part in values.values()), lost])
    return answers
