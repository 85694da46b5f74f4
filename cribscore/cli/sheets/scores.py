"""`cribscore score --csv`."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable

import numpy as np

from cribscore.batch import PARTS, score_parts
from cribscore.cards import Card, as_token
from cribscore.cli import options as flags
from cribscore.cli.sheets.added import Added
from cribscore.cli.sheets.adding import Job, add_columns
from cribscore.cli.sheets.columns import Columns, card_text_in, refuse_date
from cribscore.cli.sheets.summary import in_rows
from cribscore.cli.sheets.writing import Column, Numbers
from cribscore.columns import BARE, MISSING, has_repeat, number_for
from cribscore.columns import Column as ReadColumn
from cribscore.data import Array, Ints
from cribscore.errors import InvalidCardError
from cribscore.game import Rules, parse_deal, parts_besides, with_last_as_starter
from cribscore.scoring import CRIB_SIZE, show_size, take_show

_ADDED = Added(("points", *PARTS))


def score_sheet(options: Namespace) -> None:
    things = ("hand", "starter", "crib")
    add_columns(options, things, _ADDED, lambda columns: _Scorer(columns, options).job)


class _Scorer:
    """A row is read as whether it is a crib, if a flag overrode that, its starter and its hand."""

    def __init__(self, columns: Columns, options: Namespace) -> None:
        self._columns, self._variant = columns, flags.variant(options)
        self._crib = True if options.crib else None
        self._sizes = {crib: show_size(self._variant, crib) for crib in (False, True)}
        self._notes: Counter[str] = Counter()
        self.job = Job(_ADDED.always, self, self._answer, lambda: in_rows(self._notes))

    def read_plain(self, rows: list[list[str]]) -> tuple[Array, Array]:
        crib, is_plain, overridden = self._columns.flags(rows, "crib", self._crib)
        cards = np.full((1 + CRIB_SIZE, len(rows)), MISSING, np.int8)
        for size, is_here in self._by_size(crib):
            cards[: 1 + size, is_here] = found = self._starter_and_hand(rows, size)[:, is_here]
            is_plain[is_here] &= (found >= 0).all(axis=0) & ~has_repeat(found)
        return np.vstack([crib, overridden, cards]).T, is_plain

    def _by_size(self, crib: Array) -> list[tuple[int, Array | slice]]:
        """The rows with each number of cards. In five-card, a crib has one more than a hand."""
        if self._sizes[False] == self._sizes[True]:
            return [(CRIB_SIZE, slice(None))]
        return [(size, crib == is_crib) for is_crib, size in self._sizes.items()]

    def _starter_and_hand(self, rows: list[list[str]], size: int) -> Ints:
        """`[card, row]`."""
        numbers = self._columns.numbers
        if self._columns.places["starter"]:
            return np.vstack([numbers(rows, "starter", 1).T, numbers(rows, "hand", size).T])
        return np.roll(numbers(rows, "hand", size + 1).T, 1, axis=0)

    def read(self, cells: list[str]) -> list[int]:
        columns = self._columns
        crib, overridden = columns.flag(cells, "crib", self._crib)
        with columns.blamed(cells, columns.places["hand"]):
            hand, starter, crib = self._typed(cells, crib)
        cards = [number_for(as_token(card)) for card in (starter, *hand)]
        return [crib, overridden, *cards, *[MISSING] * (CRIB_SIZE - len(hand))]

    def _typed(self, cells: list[str], crib: bool) -> tuple[tuple[Card, ...], Card, bool]:
        columns = self._columns
        turned = columns.cards(cells, "starter")
        if columns.is_one_cell("hand"):
            text = card_text_in(cells[columns.places["hand"][0]])
            deal = parse_deal(text, None if crib else Rules(variant=self._variant))
            refuse_date(text, len(deal.cards))
            if deal.is_crib and not crib and columns.places["crib"]:
                raise InvalidCardError("it says that it is a crib, and its row says that it is not")
            crib |= deal.is_crib
            if not columns.places["starter"]:
                deal = with_last_as_starter(deal, self._sizes[crib])
            written = [as_token(deal.starter)] if deal.starter else []
            if written and turned and written != turned:
                raise InvalidCardError(f"its starter is {written[0]}, and its row's is {turned[0]}")
            held, turned = list(map(as_token, deal.cards)), turned or written
            unused = parts_besides(deal, "cards", "starter", "is_crib")
            self._notes.update(f"the count does not depend on {part}" for part in unused)
        else:
            held = columns.cards(cells, "hand")
            if not columns.places["starter"] and len(held) > self._sizes[crib]:
                turned = [held.pop()]
        if not turned and columns.places["starter"]:
            with columns.blamed(cells, columns.places["starter"]):
                raise InvalidCardError("it is empty")
        if not turned:
            raise InvalidCardError(
                "there is no starter: give it as the last card, or name --starter-column"
            )
        return *take_show(held, turned[0], self._variant, crib), crib

    def _answer(self, table: Ints, _: Iterable[list[str]]) -> tuple[list[Column], Array]:
        crib, overridden, cards = table[:, 0] > 0, table[:, 1], table[:, 2:]
        parts, errors = np.empty((len(PARTS), len(table))), np.empty(len(table), object)
        for size, is_here in self._by_size(crib):
            found = score_parts(
                ReadColumn(cards[is_here, 1 : 1 + size]),
                ReadColumn(cards[is_here, :1]),
                crib=crib[is_here],
                variant="six-card" if size == CRIB_SIZE else self._variant,
                errors="coerce",
            )
            parts[:, is_here], errors[is_here] = [found[part] for part in PARTS], found["error"]
        is_bare = (cards[:, 1:] > BARE).any(axis=1) & (errors == "")
        self._notes["--crib overrides the file's own column"] += int(overridden.sum())
        self._notes["bare ranks count no flush or nobs"] += int(is_bare.sum())
        return [Numbers(points) for points in (parts.sum(axis=0), *parts)], errors
