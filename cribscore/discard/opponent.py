"""A real player, learnt from their deals, and the form in which one is saved."""

from collections import Counter
from typing import Any

import numpy as np

from cribscore.cards import splits_for
from cribscore.columns import bad_row, read_flags, read_rows, require_same_index
from cribscore.data import Array
from cribscore.discard.fitted import Fit, FittedHabits, fitted_habits
from cribscore.discard.fitting import PAIRS, fit_weights
from cribscore.discard.throwers import DEALT, THROWN
from cribscore.errors import InvalidCardError, quote
from cribscore.game import Node, read_versioned, write_document
from cribscore.scoring import set_index
from cribscore.text import counted

_FORMAT, _VERSION = "cribscore-opponent", 1
_SEATS = ("pone", "dealer")
_LARGEST_WEIGHT, _MOST_DEALS = 1000, 10**12


class Opponent:
    """How one player throws and keeps, in six-card cribbage between two players.

    Make one with `fit` or `from_json`, and pass it wherever there is an argument `opponent`. They
    are still taken to lay their cards as an expert does.

    Examples:
        >>> generous = Opponent.fit(["5-5-6-7-J-K"] * 50, ["5-5"] * 50, own_crib=False)
        >>> generous
        <Opponent fitted to 50 deals as pone and 0 as dealer>
        >>> usual = average_crib("A-2", own_crib=True)
        >>> average_crib("A-2", own_crib=True, opponent=generous) > usual
        True
    """

    def __init__(self, _habits: FittedHabits) -> None:
        self._habits = _habits

    @classmethod
    def fit(
        cls, hands: Any, discards: Any, *, own_crib: Any, suits: bool | None = None
    ) -> "Opponent":
        """Learn a player from deals that you saw them play, a row a deal.

        With few deals the result is close to the expert, and a seat with none is the expert's.

        Args:
            hands: Their six cards, as text, `Card`s or ids, in a list, an array, a column or a
                frame. Bare ranks work, as text.
            discards: The two that they threw.
            own_crib: Whether the crib was theirs: a bool, or a column of them.
            suits: True says that integers are ids, and False that they are ranks from 1 to 13.

        Raises:
            InvalidCardError: Naming the first row (counted from 0) that cannot be right.

        Examples:
            >>> Opponent.fit(["5H 5D 6C 7S JH KD"], ["JH KD"], own_crib=[True])
            <Opponent fitted to 0 deals as pone and 1 as dealer>
        """
        return fitted_to(*_read_deals(hands, discards, own_crib, suits))

    def to_json(self) -> str:
        """The saved form, which every later release will open.

        Examples:
            >>> '"cribscore-opponent"' in Opponent.fit([], [], own_crib=True).to_json()
            True
        """
        seats = {
            seat: {"deals": deals, "keep": keep, "crib": crib, "pairs": biases}
            for seat, (deals, (keep, crib, *biases)) in zip(_SEATS, self._habits.fits, strict=True)
        }
        return write_document({"format": _FORMAT, "version": _VERSION, **seats})

    @classmethod
    def from_json(cls, text: str | bytes) -> "Opponent":
        """Load what `to_json` saved.

        Raises:
            InvalidRecordError: If it is damaged, over 1 MB, or from a newer release.

        Examples:
            >>> opponent = Opponent.fit(["5-5-6-7-J-K"], ["J-K"], own_crib=True)
            >>> Opponent.from_json(opponent.to_json()) == opponent
            True
        """
        fields = read_versioned(text, "opponent", _VERSION)[0].fields(*_SEATS)
        return cls(fitted_habits(tuple(_read_fit(fields[seat]) for seat in _SEATS)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opponent) and self._habits.fits == other._habits.fits

    def __hash__(self) -> int:
        return hash(self._habits.fits)

    def __repr__(self) -> str:
        pone, dealer = (fit.deals for fit in self._habits.fits)
        return f"<Opponent fitted to {counted(pone, 'deal')} as pone and {dealer:,} as dealer>"


def habits_in(opponent: Opponent) -> FittedHabits:
    return opponent._habits


def fitted_to(hands: Array, throws: Array, own_crib: Array) -> Opponent:
    """From the ranks of sound deals, by `[deal, card]`."""
    hands, throws = set_index(np.sort(hands)), set_index(np.sort(throws))
    fits = []
    for place in range(len(_SEATS)):
        is_here = own_crib == place
        weights = fit_weights(hands[is_here], throws[is_here], place)
        fits.append(Fit(int(is_here.sum()), tuple(weights.round(6).tolist())))
    return Opponent(fitted_habits(tuple(fits)))


def _read_deals(
    hands: Any, discards: Any, own_crib: Any, suits: bool | None
) -> tuple[Array, Array, Array]:
    require_same_index(hands=hands, discards=discards, own_crib=own_crib)
    dealt = read_rows(hands, "hands", DEALT, suits)
    thrown = read_rows(discards, "discards", THROWN, suits is not False)
    flags = read_flags(own_crib, "own_crib")
    if flags.fault:
        raise flags.fault
    lengths = {
        "discards": len(thrown),
        "own_crib": flags.numbers.size if flags.numbers.ndim else len(dealt),
    }
    for what, length in lengths.items():
        if length != len(dealt):
            problem = f"hands has {counted(len(dealt), 'row')}, but {what} has {length:,}"
            raise bad_row(what, (min(length, len(dealt)),), problem)
    for row, (hand, throw) in enumerate(zip(dealt, thrown, strict=True)):
        try:
            if not Counter(throw) <= Counter(hand):
                splits_for(hand, throw)
        except InvalidCardError as error:
            raise bad_row("discards", (row,), error) from None
    ranks = [
        np.array([[token.rank - 1 for token in row] for row in rows], int).reshape(-1, size)
        for rows, size in ((dealt, DEALT), (thrown, THROWN))
    ]
    return ranks[0], ranks[1], np.broadcast_to(flags.numbers.ravel(), len(dealt))


def _read_fit(seat: Node) -> Fit:
    fields = seat.fields("deals", "keep", "crib", "pairs")
    deals, biases = fields["deals"].of_type(int), fields["pairs"].entries()
    if not 0 <= deals <= _MOST_DEALS:
        raise fields["deals"].error(f"{quote(deals)} is not a number of deals")
    if len(biases) != PAIRS:
        raise fields["pairs"].error(f"expected {PAIRS} numbers, found {len(biases)}")
    weights = [fields["keep"], fields["crib"], *biases]
    for weight in weights:
        if type(weight.value) not in (int, float) or abs(weight.value) > _LARGEST_WEIGHT:
            raise weight.error(
                f"expected a number within {_LARGEST_WEIGHT} of 0, found {quote(weight.value)}"
            )
    return Fit(deals, tuple(float(weight.value) for weight in weights))
