"""The exact value of a crib, given one player's cards."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from cribscore.cards import DECK, Card, is_bare
from cribscore.data import Array
from cribscore.discard.throwers import draws
from cribscore.scoring import (
    CARDS,
    CRIB_SIZE,
    HIGHEST_HAND,
    RANKS,
    SUITS,
    flush_points,
    index_of,
    joined_index,
    nobs_points,
    rank_counts,
    rank_points,
    rows_of,
    set_index,
    subsets,
    tables,
    unseen_counts,
)


@cache
def crib_rank_points(thrown: int) -> Array:
    """`[my throw, the rest of the crib, starter]`, as ranks."""
    points: Array = rank_points()[joined_index(thrown, CRIB_SIZE - thrown)]
    return points


class CribOutlook:
    """The cribs that a player who has seen some cards can expect.

    A bare card is in no flush.

    The others' choices go by ranks alone, so once the ranks of their discards and the starter are
    fixed, all unseen cards of those ranks are equally likely. So suits are a matter of counting.

    Attributes:
        probabilities: `[the rest of the crib, starter]`, as ranks.
    """

    def __init__(self, seen: Sequence[Card], rest: int, probabilities: Array) -> None:
        self.probabilities = probabilities
        self._rest = rest
        self._has_suit = np.ones(CARDS, bool)
        self._has_suit[[card.id for card in seen if is_bare(card)]] = False
        self._unseen = unseen_counts(seen)
        self._is_unseen = np.ones(CARDS, bool)
        self._is_unseen[[card.id for card in seen]] = False
        # The chance of any one choice of actual cards with those ranks.
        self._each = probabilities / np.maximum(draws(rest, self._unseen), 1)

    def starters(self) -> Array:
        """The ids of the cards that may be turned, all equally likely."""
        return np.flatnonzero(self._is_unseen)

    def means(self, throws: Sequence[Sequence[Card]]) -> Array:
        """The mean crib for each throw."""
        points = crib_rank_points(CRIB_SIZE - self._rest)[[index_of(throw) for throw in throws]]
        ids = np.array([[card.id for card in throw] for throw in throws])
        my_nobs = nobs_points()[ids][..., self._is_unseen].sum(axis=1).mean(axis=1)
        means: Array = (
            np.einsum("dts,ts->d", points, self.probabilities)
            + my_nobs
            + self.their_nobs().sum()
            + self.flush_chances(ids) * flush_points()[1].max()
        )
        return means

    def their_nobs(self) -> Array:
        """`[starter id]`: the chance of that starter with its jack among the others' discards."""
        # [rank, starter's rank]: the chance that one given card is thrown and one given is turned.
        others_of_rank = np.maximum(self._unseen[:, None] - np.eye(RANKS), 1)
        both = (
            (rank_counts(self._rest).T @ self.probabilities)
            / others_of_rank
            / np.maximum(self._unseen, 1)
        )
        possible = nobs_points() * self._is_unseen[:, None] * self._is_unseen
        chances: Array = (both.repeat(SUITS, 0).repeat(SUITS, 1) * possible).sum(axis=0)
        return chances

    def flush_chances(self, ids: Array) -> Array:
        """For each row of thrown ids, the chance that the crib and starter are all one suit."""
        chances = np.zeros(len(ids))
        suits = ids % SUITS
        suited = (suits == suits[:, :1]).all(axis=1) & self._has_suit[ids].all(axis=1)
        for suit in set(suits[suited, 0].tolist()):
            in_suit = draws(self._rest, self._is_unseen[suit::SUITS].astype(int))
            chances[suited & (suits[:, 0] == suit)] = (in_suit * self._each).sum()
        return chances

    def score_probabilities(self, throw: Sequence[Card]) -> Array:
        """The chance of each crib score, by looking up every crib and starter in the table."""
        starters = self.starters()
        rest = starters[subsets(len(starters), self._rest)]
        mine = np.broadcast_to([card.id for card in throw], (len(rest), len(throw)))
        cribs = np.sort(np.hstack([rest, mine]))
        points = tables()[1][rows_of(cribs)][:, starters]
        chances = self._each[set_index(rest // SUITS)][:, starters // SUITS] * (points >= 0)
        if not self._has_suit[mine[0]].all():
            suited = (cribs % SUITS == cribs[:, :1] % SUITS).all(axis=1)
            points[suited] -= flush_points()[1][cribs[suited, 0] % SUITS][:, starters % SUITS]
        return np.bincount(np.maximum(points, 0).ravel(), chances.ravel(), HIGHEST_HAND + 1)


def average_cribs_by(thrown: int, rest_of_crib: Callable[[Array], Array]) -> Array:
    """`[my throw]`: the mean crib over all suits, given the rest for each count of unseen ranks."""
    suits_of: dict[int, list[tuple[Card, ...]]] = {}
    for throw in combinations(DECK, thrown):
        suits_of.setdefault(index_of(throw), []).append(throw)
    averages = np.zeros(len(suits_of))
    for index, throws in suits_of.items():
        probabilities = rest_of_crib(unseen_counts(throws[0]))
        # All that matters about a throw's suits is whether they are the same.
        suited = [throw for throw in throws if throw[0].suit is throw[-1].suit]
        for kind in filter(None, (suited, [throw for throw in throws if throw not in suited])):
            outlook = CribOutlook(kind[0], CRIB_SIZE - thrown, probabilities)
            averages[index] += outlook.means(kind[:1])[0] * len(kind) / len(throws)
    return averages
