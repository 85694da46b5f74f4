"""`cribscore discard --csv`."""

from argparse import Namespace
from collections.abc import Sequence

import numpy as np

from cribscore.cards import DECK, card_texts, read_tokens
from cribscore.cli import options as flags
from cribscore.cli.files import load_opponent
from cribscore.cli.sheets.adding import Job, add_columns
from cribscore.cli.sheets.columns import BadCell, Columns
from cribscore.cli.sheets.deals import (
    NOT_THROWN,
    SCORE_COLUMNS,
    DealtReader,
    ScoreReader,
    as_arrays,
)
from cribscore.cli.sheets.headings import Added
from cribscore.cli.sheets.writing import Column, Numbers
from cribscore.data import Array, Bools, Ints
from cribscore.discard import (
    PARTS_BY_MEASURE,
    Seating,
    Throws,
    measure_for,
    model_of,
    read_dealt_hand,
    seatings_of,
    split_places,
)
from cribscore.errors import CribbageError, Message
from cribscore.strategy.advice import Choice, is_as_good, rank_throws
from cribscore.strategy.outcomes import Position, read_scores
from cribscore.text import counted, percent


class Summary:
    def __init__(self) -> None:
        self._hands = self._best = 0
        # By whether the crib was one's own, for the total and for the chance of winning.
        self._counts, self._lost = np.zeros((2, 2), int), np.zeros((2, 2))

    def add(self, has_throw: Bools, own_crib: Ints, is_best: Bools, *losses: Array) -> None:
        """A loss that is not known is NaN."""
        self._hands += len(has_throw)
        self._best += int((is_best & has_throw).sum())
        for kind, lost in enumerate(losses):
            is_known = has_throw & ~np.isnan(lost)
            self._counts[:, kind] += np.bincount(own_crib[is_known], minlength=2)
            self._lost[:, kind] += np.bincount(own_crib[is_known], lost[is_known], 2)

    def lines(self) -> list[str]:
        throws, lines = int(self._counts[:, 0].sum()), [counted(self._hands, "hand")]
        if throws:
            share = percent(self._best / throws, 0)
            lines[0] += f"; {self._best:,} of {counted(throws, 'throw')} best ({share})"
        means = self._lost / np.maximum(self._counts, 1)
        for seat, name in ((1, "dealer"), (0, "pone")):
            (total, win), (graded, with_score) = means[seat], self._counts[seat]
            if graded:
                chance = f", and {win:z.2%} in the chance of winning" if with_score else ""
                lines.append(f"mean loss as {name}: {total:z.2f} points{chance}")
        return lines


# `[has its suit, id]`
_TEXTS = np.array([[str(card)[0] for card in DECK], [str(card) for card in DECK]], object)
DISCARD_COLUMNS = ("hand", "dealer", "throw", *SCORE_COLUMNS)
_ADDED = Added(
    ("advised_keep", "advised_throw", "hand_points", "crib_points", "net_points"),
    ("pegging_points", "total_points", "net_lost", "total_lost", "win_lost"),
)
_NO_SCORE = -1


def discard_sheet(options: Namespace) -> None:
    add_columns(options, DISCARD_COLUMNS, _ADDED, _Adviser(options).plan)


class _Adviser:
    """A row is read as by `DealtReader`, and then as three numbers more.

    They are its seating, whether a flag overrides it, and which of `_positions` it has.
    """

    def __init__(self, options: Namespace) -> None:
        self._options, self._rules = options, flags.rules(options)
        self._opponent = load_opponent(options.opponent)
        self._seatings = seatings_of(model_of(self._opponent, self._rules))
        self._measure = measure_for(not options.no_pegging)
        self._summary, self._bare_rows = Summary(), 0
        self._positions: list[Position] = []
        if options.score:
            read_scores(self._rules, options.score.mine, options.score.theirs)

    def plan(self, columns: Columns) -> Job:
        self._columns, self._has_throws = columns, columns.says_what_was_thrown
        self._dealt = DealtReader(columns, self._options, self._rules)
        self._scores = ScoreReader(columns, self._options, self._rules)
        if not self._scores.may_be_starred:
            self._dealt.require_seat()
        for flag in ("scoring", "target", "skunk_lines"):
            if getattr(self._options, flag) and not self._scores.is_given:
                raise CribbageError(
                    f"--{flag.replace('_', '-')} needs a score: a column of them, or --score"
                )
        if self._options.no_pegging and self._scores.is_given:
            raise CribbageError("a score counts the pegging, so leave out --no-pegging")
        self._headings = ["advised_keep", "advised_throw"]
        self._headings += [f"{part}_points" for part in PARTS_BY_MEASURE[self._measure]]
        if self._has_throws:
            self._headings.append(f"{self._measure}_lost")
        if self._has_throws and self._scores.is_given:
            self._headings.append("win_lost")
        return Job(self._headings, self._read_plain, self._read, self._answers, self._notes)

    def _read_plain(self, rows: list[list[str]]) -> tuple[Array, Array]:
        own_crib, is_known, overridden = self._columns.flags(rows, "dealer", self._dealt.own_crib)
        table, is_plain = self._dealt.read_plain(rows, own_crib)
        is_plain &= is_known & (not self._scores.is_given and self._options.from_dealer is None)
        return np.column_stack([table, own_crib, overridden, [_NO_SCORE] * len(rows)]), is_plain

    def _read(self, cells: list[str]) -> list[int]:
        own_crib, overridden = self._dealt.seat(cells)
        score = self._scores.read(cells) if self._scores.is_given else None
        if self._scores.is_given:
            starred = score.i_deal if score else None
            if self._dealt.own_crib is None and not self._columns.places["dealer"]:
                if starred is None:
                    raise BadCell("the score: it needs a star, or give --dealer or --pone")
                own_crib = starred
            elif starred not in (None, own_crib):
                raise BadCell("the score: its star is on the side whose crib it is not")
        if score is None and self._options.from_dealer is None:
            return [*self._dealt.read(cells, own_crib), own_crib, overridden, _NO_SCORE]
        try:
            at = flags.position_with(score, own_crib, self._options)
            seating = Seating(self._seatings[0].model, (at.place,))
        except CribbageError as error:
            raise BadCell(Message("the seat: ", error)) from None
        self._positions.append(at)
        position = len(self._positions) - 1 if score else _NO_SCORE
        seat = self._seatings.index(seating)
        return [*self._dealt.read(cells, own_crib), seat, overridden, position]

    def _answers(self, rows: Ints) -> list[Column]:
        ids, has_suit, made, own_crib = as_arrays(rows[:, :-3], self._rules)
        (seats, overridden, positions), measure = rows[:, -3:].T, self._measure
        self._bare_rows += int((~has_suit).any(axis=0).sum())
        self._columns.overridden += int(overridden.sum())
        throws = Throws(self._seatings, ids, seats, measure, has_suit)
        advised, each = throws.best(measure), np.arange(len(rows))
        places, texts = split_places(self._rules), _TEXTS[has_suit.astype(int), ids]

        has_score = positions != _NO_SCORE
        win_lost, is_best = np.full(len(rows), np.nan), np.zeros(len(rows), bool)
        for row in np.flatnonzero(has_score):
            at = self._positions[positions[row]]
            hand = read_dealt_hand(read_tokens(texts[:, row].tolist()), self._rules)
            choices = rank_throws(hand, at, self._opponent)
            first, own = choices[0], _choice_for(choices, texts[places.thrown[made[row]], row])
            by_throw = [_choice_for(choices, cards) for cards in texts[places.thrown, row]]
            advised[row] = by_throw.index(first)
            win_lost[row], is_best[row] = first.win - own.win, is_as_good(own, first)

        self._positions.clear()

        def cards(at: Ints) -> list[str]:
            # With spaces, since a spreadsheet would make a date of 5-6.
            return list(map(" ".join, zip(*texts[at.T, each].tolist(), strict=True)))

        worth, has_throw = throws.values[measure], made != NOT_THROWN
        lost = worth[advised, each] - worth[made, each]
        lost = np.where(has_score, lost, lost.clip(0))
        is_best = np.where(has_score, is_best, lost.round(3) == 0)
        self._summary.add(has_throw, own_crib, is_best, lost, win_lost)
        added: list[Column] = [cards(places.kept[advised]), cards(places.thrown[advised])]
        added += [Numbers(part[advised, each], 3) for part in throws.values.values()]
        if self._has_throws:
            added.append(Numbers(np.where(has_throw, lost, np.nan), 3))
        if "win_lost" in self._headings:
            added.append(Numbers(np.where(has_throw, win_lost, np.nan), 4))
        return added

    def _notes(self) -> list[str]:
        flag = "--dealer" if self._dealt.own_crib else "--pone"
        counts = {
            f"{flag} overrides the file's own column, in": self._columns.overridden,
            "cards without a suit are in no flush, in": self._bare_rows,
        }
        notes = [f"{words} {counted(rows, 'row')}" for words, rows in counts.items() if rows]
        return notes + self._summary.lines()


def _choice_for(choices: Sequence[Choice], cards: Array) -> Choice:
    """The best of those that are written so."""
    wanted = sorted(cards)
    return next(choice for choice in choices if sorted(card_texts(choice.cards)) == wanted)
