"""A real player's way of throwing, learnt from their deals, and the form in which it is saved.

A throw's appeal is one weight times the keep's mean, plus another times the crib's, plus a bias for
its pair of ranks. Its chance is in proportion to the exponential of that.
"""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from cribscore.columns import CardColumn, FlagColumn, Rows, ranks_in
from cribscore.data import Array, Floats, Ints
from cribscore.discard.by_ranks import as_priors, crib_share, hand_means, throw_of
from cribscore.discard.crib import DEALT, THROWN, MixedThrower
from cribscore.discard.made import throws_meant
from cribscore.discard.opponent_model import EXPERT, OpponentModel, expert_model, random_model
from cribscore.errors import Argument, CribbageError, InvalidCardError, Message, quote
from cribscore.game import (
    STANDARD_RULES,
    Node,
    Rules,
    evaluator_for,
    read_versioned,
    write_document,
)
from cribscore.scoring import COPIES, RANKS, rank_sets, set_index
from cribscore.text import counted

PAIRS = len(rank_sets(THROWN))
# Before any deal is seen, a player is thought to weigh a point as sharply as an expert nearly does.
_EXPERT_WEIGHT = 4.0
# How far from that the two weights, and the biases, are expected to lie.
_WEIGHT_SPREAD, _BIAS_SPREAD = 3.0, 0.5
_MOST_STEPS, _SETTLED = 100, 1e-6


def chances_of(weights: Floats, place: int, hands: Array | slice = slice(None)) -> Floats:
    """`[hand, choice]`, for weights in the order keep, crib, and the biases."""
    appeal = weights[0] * hand_means()[hands] + (_by_pair(place) @ weights[1:])[throw_of()[hands]]
    odds = np.exp(appeal - appeal.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fit_weights(hands: Ints, throws: Ints, place: int) -> Floats:
    """The likeliest weights, by Newton's method. A deal is a set of ranks and a pair thrown."""
    usual = np.array([_EXPERT_WEIGHT, _EXPERT_WEIGHT, *np.zeros(PAIRS)])
    firmness = np.array([_WEIGHT_SPREAD, _WEIGHT_SPREAD, *np.full(PAIRS, _BIAS_SPREAD)]) ** -2
    (hands, throws), times = np.unique([hands, throws], axis=1, return_counts=True)
    keeps, pairs, deals = hand_means()[hands], throw_of()[hands], np.arange(len(hands))
    made = (pairs == throws[:, None]).argmax(axis=1)
    # From the weights, to the keep's weight and the whole appeal of each pair.
    spread = np.zeros((1 + PAIRS, 2 + PAIRS))
    spread[0, 0], spread[1:, 1:] = 1, _by_pair(place)

    def surprise(weights: Floats) -> float:
        chances = chances_of(weights, place, hands)[deals, made].clip(np.finfo(float).tiny)
        return float(firmness @ (weights - usual) ** 2 / 2 - times @ np.log(chances))

    def newton_step(weights: Floats) -> Floats:
        chances = chances_of(weights, place, hands)
        above = keeps - (chances * keeps).sum(axis=1, keepdims=True)
        by_pair, often = summed_by_pair(chances, pairs), times[:, None] * chances
        slope = [times @ above[deals, made], *np.bincount(throws, times, PAIRS) - times @ by_pair]
        curve = np.zeros((1 + PAIRS, 1 + PAIRS))
        curve[0, 0] = (often * above**2).sum()
        curve[0, 1:] = curve[1:, 0] = np.bincount(pairs.ravel(), (often * above).ravel(), PAIRS)
        curve[1:, 1:] = np.diag(times @ by_pair) - (by_pair.T * times) @ by_pair
        return np.linalg.solve(
            spread.T @ curve @ spread + np.diag(firmness),
            spread.T @ slope - firmness * (weights - usual),
        )

    weights = np.zeros_like(usual)
    for _ in range(_MOST_STEPS):
        step, before = newton_step(weights), surprise(weights)
        while np.abs(step).max() > _SETTLED and surprise(weights + step) > before:
            step /= 2
        weights += step
        if np.abs(step).max() <= _SETTLED:
            break
    return weights


def summed_by_pair(chances: Floats, pairs: Ints) -> Floats:
    """`[hand, pair of ranks]`, from two arrays by `[hand, choice]`."""
    summed = np.zeros((len(chances), PAIRS))
    for choice in range(chances.shape[1]):
        summed[np.arange(len(chances)), pairs[:, choice]] += chances[:, choice]
    return summed


def _by_pair(place: int) -> Floats:
    """`[pair of ranks, weight]`: what the crib's weight and each bias add to its appeal."""
    cribs = EXPERT.average_cribs[place] * crib_share(STANDARD_RULES, own_crib=bool(place))
    return np.column_stack([cribs, np.eye(PAIRS)])


# The expert's throws count for as much as this many deals, so that a few change little.
_EXPERT_DEALS = 8


class Fit(NamedTuple):
    """For one seat."""

    deals: int
    weights: tuple[float, ...]


class FittedModel(OpponentModel):
    def __init__(self, fits: tuple[Fit, ...]) -> None:
        super().__init__()
        self.fits = fits

    @cached_property
    def chances(self) -> Array:
        mixed = []
        for place, (deals, weights) in enumerate(self.fits):
            trust = deals / (deals + _EXPERT_DEALS)
            own = chances_of(np.array(weights), place)
            mixed.append(trust * own + (1 - trust) * EXPERT.chances[place])
        return np.array(mixed)

    @cached_property
    def _throwers(self) -> list[MixedThrower]:
        return [MixedThrower(summed_by_pair(by, throw_of()), DEALT) for by in self.chances]

    def rest_from(self, unseen: Ints, place: int) -> Floats:
        return self._throwers[1 - place].probabilities(unseen)

    @cached_property
    def keep_priors(self) -> Array:
        deck = np.full(RANKS, COPIES)
        return np.array(
            [
                as_priors(chances, deck, self.rates.random_keeps) if fit.deals else expert
                for fit, chances, expert in zip(
                    self.fits, self.chances, EXPERT.keep_priors, strict=True
                )
            ]
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return fitted_model, (self.fits,)


@lru_cache(maxsize=4)
def fitted_model(fits: tuple[Fit, ...]) -> FittedModel:
    """A duel copies its players for each game, and the copies should share their tables."""
    return FittedModel(fits)


_FORMAT, _VERSION = "cribscore-opponent", 1
_SEATS = ("pone", "dealer")
_LARGEST_WEIGHT, _MOST_DEALS = 1000, 10**12


class Opponent:
    """How one player throws and keeps, in six-card cribbage between two players.

    Make one with `fit` or `from_json`, and pass it wherever there is an argument `opponent`. They
    are still taken to lay their cards as an expert does.

    See Also:
        `analyze_discards`, `strategy.advise` and `bots.ExpertBot` each take one as their opponent.

    Examples:
        >>> generous = Opponent.fit(["5-5-6-7-J-K"] * 50, ["5-5"] * 50, own_crib=False)
        >>> generous
        <Opponent fitted to 50 deals as pone and 0 as dealer>
        >>> usual = average_crib("A-2", own_crib=True)
        >>> average_crib("A-2", own_crib=True, opponent=generous) > usual
        True
    """

    def __init__(self, _model: FittedModel) -> None:
        self._model = _model

    @classmethod
    def fit(
        cls,
        hands: CardColumn,
        discards: CardColumn,
        *,
        own_crib: FlagColumn,
        suits: bool | None = None,
    ) -> "Opponent":
        """Learn a player from deals that you saw them play, a row a deal.

        With few deals the result is close to the expert, and a seat with none is the expert's.

        Args:
            hands: The six cards that the player was dealt, a row for each deal: a card in each
                cell, or the hand in one text. Bare ranks work.
            discards: The two cards that the player threw in each deal.
            own_crib: Whether the crib was the player's: one bool for every deal, or a column.
            suits: True says that integers are card ids, and False that they are ranks from 1 to 13.

        Returns:
            The opponent, for any argument named `opponent`.

        Raises:
            InvalidCardError: Naming the first row (counted from 0) that cannot be right.

        Examples:
            >>> Opponent.fit(["5H 5D 6C 7S JH KD"], ["JH KD"], own_crib=[True])
            <Opponent fitted to 0 deals as pone and 1 as dealer>
        """
        return fitted_to(*_read_deals(hands, discards, own_crib, suits))

    def to_json(self) -> str:
        """The saved form, which every later release will open.

        Returns:
            JSON text.

        Examples:
            >>> '"cribscore-opponent"' in Opponent.fit([], [], own_crib=True).to_json()
            True
        """
        seats = {
            seat: {"deals": deals, "keep": keep, "crib": crib, "pairs": biases}
            for seat, (deals, (keep, crib, *biases)) in zip(_SEATS, self._model.fits, strict=True)
        }
        return write_document({"format": _FORMAT, "version": _VERSION, **seats})

    @classmethod
    def from_json(cls, text: str | bytes) -> "Opponent":
        """Load what `to_json` saved.

        Args:
            text: The saved JSON, as text or bytes.

        Returns:
            The opponent.

        Raises:
            InvalidRecordError: If it is damaged, over 1 MB, or from a newer release.

        Examples:
            >>> opponent = Opponent.fit(["5-5-6-7-J-K"], ["J-K"], own_crib=True)
            >>> Opponent.from_json(opponent.to_json()) == opponent
            True
        """
        fields = read_versioned(text, "opponent", _VERSION)[0].fields(*_SEATS)
        return cls(fitted_model(tuple(_read_fit(fields[seat]) for seat in _SEATS)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opponent) and self._model.fits == other._model.fits

    def __hash__(self) -> int:
        return hash(self._model.fits)

    def __repr__(self) -> str:
        pone, dealer = (fit.deals for fit in self._model.fits)
        return f"<Opponent fitted to {counted(pone, 'deal')} as pone and {dealer:,} as dealer>"


def model_in(opponent: Opponent) -> FittedModel:
    return opponent._model


def fitted_to(hands: Ints, throws: Ints, own_crib: Ints) -> Opponent:
    """From the ranks of sound deals, by `[deal, card]`."""
    hands, throws = set_index(np.sort(hands)), set_index(np.sort(throws))
    fits = []
    for place in range(len(_SEATS)):
        is_here = own_crib == place
        weights = fit_weights(hands[is_here], throws[is_here], place)
        fits.append(Fit(int(is_here.sum()), tuple(weights.round(6).tolist())))
    return Opponent(fitted_model(tuple(fits)))


def _read_deals(
    hands: object, discards: object, own_crib: object, suits: bool | None
) -> tuple[Array, Array, Array]:
    widths = {"discards": THROWN}
    rows = Rows(hands, DEALT, suits=suits, widths=widths, discards=discards, own_crib=own_crib)
    if len(rows.shape) != 1 or rows.shape != rows.shape_of("hands"):
        raise InvalidCardError("hands, discards and any column own_crib need a row for each deal")
    rows.check()
    for block in rows.blocks():
        is_meant = throws_meant(rows, block, rows.cards(block), STANDARD_RULES)
        for row in np.flatnonzero(~is_meant.any(axis=0)).tolist():
            rows.refuse("discards", block.first + row, "a value is missing")
    dealt, thrown = (ranks_in(rows[what]) for what in ("hands", "discards"))
    return dealt, thrown, rows["own_crib"][:, 0]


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


OPPONENTS = ("expert", "random")


def model_of(opponent: object, rules: Rules = STANDARD_RULES) -> OpponentModel:
    """For the argument `opponent`."""
    if isinstance(opponent, Opponent):
        require_fittable(rules)
        return model_in(opponent)
    if not isinstance(opponent, str) or opponent not in OPPONENTS:
        problem = f' must be "expert", "random" or an Opponent, not {quote(opponent)}'
        raise CribbageError(Message(Argument("opponent"), problem))
    return (expert_model if opponent == "expert" else random_model)(evaluator_for(rules).kind)


def require_fittable(rules: Rules, where: str = "") -> None:
    if evaluator_for(rules, "fitted opponent").method != "search":
        raise CribbageError(
            f"{where}a fitted opponent is for six-card cribbage between two players"
        )
