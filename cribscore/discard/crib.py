"""The exact value of a crib, given one player's cards and how the others throw."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from cribscore.cards import DECK, Card, is_bare
from cribscore.data import Array, Floats, Ints
from cribscore.game import STANDARD_RULES, Rules
from cribscore.scoring import (
    CARDS,
    COPIES,
    CRIB_SIZE,
    HAND_SIZE,
    HIGHEST_HAND,
    RANKS,
    SUITS,
    flush_points,
    hand_tables,
    index_of,
    joined_index,
    nobs_points,
    rank_counts,
    rank_points,
    rank_sets,
    rows_of,
    set_index,
    subsets,
    unseen_counts,
    ways,
)

DEALT = STANDARD_RULES.cards_dealt
THROWN = STANDARD_RULES.cards_discarded
# Some ranks as one number, with a digit in base 8 for how many there are of each.
_RANK_KEYS = 8 ** np.arange(RANKS, dtype=np.int64)


class Places(NamedTuple):
    """`[choice, card]`: each way to split a hand, as places in it, the lowest throws first."""

    kept: Ints
    thrown: Ints


@cache
def split_places(rules: Rules) -> Places:
    places = range(rules.cards_dealt)
    throws = list(combinations(places, rules.cards_discarded))
    keeps = [[place for place in places if place not in throw] for throw in throws]
    return Places(np.array(keeps), np.array(throws))


KEEP_PLACES, THROW_PLACES = split_places(STANDARD_RULES)


class Thrower:
    """A player who makes a fixed choice for each set of ranks that may be dealt."""

    def __init__(self, choices: Ints, rules: Rules = STANDARD_RULES) -> None:
        hands, self._rules = rank_sets(rules.cards_dealt), rules
        self.throws = set_index(np.take_along_axis(hands, split_places(rules).thrown[choices], 1))
        kept = np.take_along_axis(hands, split_places(rules).kept[choices], 1)
        self._cells = (self.throws[:, None] * RANKS + kept).T.copy()

    def probabilities(self, unseen: Ints) -> Floats:
        """`[their throw, starter's rank]`, when their cards come from the `unseen` ranks.

        The starter is drawn after them all. Removing only those thrown would ignore that what
        a player keeps goes with what they throw, and leave cribs about 0.17 too low.
        """
        weights = ways(self._rules.cards_dealt, unseen)
        thrown = rank_counts(self._rules.cards_discarded)
        by_card = (np.bincount(cells, weights, thrown.size) for cells in self._cells)
        kept = reduce(np.add, by_card).reshape(thrown.shape)
        starters = kept.sum(axis=1, keepdims=True) / len(self._cells) * (unseen - thrown) - kept
        probabilities: Array = starters / starters.sum()
        return probabilities


class MixedThrower:
    """A player who makes each throw by some chance, given by `[ranks dealt, ranks thrown]`.

    Summing over every hand that avoids the cards seen is slow. So this sums once over the hands
    that *hold* any given cards, and then counts by inclusion and exclusion: all hands, less those
    with each card seen, plus those with each two, and so on.
    """

    def __init__(self, throws: Floats, dealt: int) -> None:
        holding, keys = [throws], [rank_counts(dealt) @ _RANK_KEYS]
        for size in reversed(range(dealt)):
            larger, left = joined_index(size, 1), COPIES - rank_counts(size)
            sums = (left[:, [rank]] * holding[-1][larger[:, rank]] for rank in range(RANKS))
            holding.append(reduce(np.add, sums) / (dealt - size))
            keys.append(rank_counts(size) @ _RANK_KEYS)
        order = np.concatenate(keys).argsort()
        # The last row stands for more cards than a hand can hold.
        self._keys = np.append(np.concatenate(keys)[order], np.iinfo(np.int64).max)
        self._holding = np.vstack([np.concatenate(holding)[order], np.zeros(throws.shape[1])])

    def probabilities(self, unseen: Ints) -> Floats:
        """As for `Thrower`."""
        subsets, signs = np.zeros(1, np.int64), np.ones(1)
        for key in _RANK_KEYS.repeat(COPIES - unseen):
            subsets, signs = np.append(subsets, subsets + key), np.append(signs, -signs)
        sought = np.append(0, _RANK_KEYS)[:, None] + subsets
        rows = self._keys.searchsorted(sought)
        counted = signs @ self._holding[np.where(self._keys[rows] == sought, rows, -1)]
        # Hands with none of the cards seen, less those of them that hold the starter.
        both = (counted[0] - counted[1:]).T.round(6).clip(0) * unseen
        return np.asarray(both / both.sum())


def thrown_together(throws: Sequence[Array], unseen: Ints) -> Floats:
    """`[three ranks, starter's rank]`, from each of several players' chances for their one card.

    A player makes their rank likelier than chance by one factor. What they throw also tells of what
    they keep, so each other card of the crib, and the starter, is likelier by a further factor.
    And two throws are less likely together if the keeps that go with them want the same ranks.
    """
    rest, tiny = CRIB_SIZE - 1, np.finfo(float).tiny
    by_chance, both = random_probabilities(1, unseen), np.zeros((len(rank_sets(rest)), RANKS))
    alone = [throw.sum(axis=1) / np.maximum(by_chance.sum(axis=1), tiny) for throw in throws]
    beside = [
        throw / np.maximum(by_chance * factor[:, None], tiny)
        for throw, factor in zip(throws, alone, strict=True)
    ]
    # [rank thrown, rank]: how many are kept, on average. They are the cards that are never turned.
    left = unseen.sum() - HAND_SIZE - 1
    kept = [
        unseen - np.eye(RANKS) - left * throw / np.maximum(throw.sum(axis=1, keepdims=True), tiny)
        for throw in throws
    ]
    apart = {
        (first, second): np.exp(-kept[first] / np.maximum(unseen, 1) @ kept[second].T)
        for first, second in combinations(range(len(throws)), 2)
    }
    for cards in permutations(rank_sets(rest).T):
        weights = np.ones_like(both)
        for player, own in enumerate(cards[: len(throws)]):
            others = [beside[player][own, card] for card in cards if card is not own]
            weights *= (alone[player][own] * np.prod(others, axis=0))[:, None] * beside[player][own]
        for (first, second), factor in apart.items():
            weights *= factor[cards[first], cards[second], None]
        both += weights
    both *= draws(rest, unseen)
    starters = unseen / unseen.sum()
    return np.asarray(both / np.maximum(both.sum(axis=0), tiny) * starters)


def draws(size: int, unseen: Ints) -> Floats:
    """`[set of ranks, starter's rank]`: the ways to draw `size` cards and then the starter."""
    counted: Array = ways(size, unseen)[:, None] * np.maximum(unseen - rank_counts(size), 0)
    return counted


def random_probabilities(size: int, unseen: Ints) -> Floats:
    counted = draws(size, unseen)
    probabilities: Array = counted / counted.sum()
    return probabilities


@cache
def crib_rank_points(thrown: int) -> Ints:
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

    def __init__(self, seen: Sequence[Card], rest: int, probabilities: Floats) -> None:
        self.probabilities = probabilities
        self._rest = rest
        self._has_suit = np.ones(CARDS, bool)
        self._has_suit[[card.id for card in seen if is_bare(card)]] = False
        self._unseen = unseen_counts(seen)
        self._is_unseen = np.ones(CARDS, bool)
        self._is_unseen[[card.id for card in seen]] = False
        # The chance of any one choice of actual cards with those ranks.
        self._each = probabilities / np.maximum(draws(rest, self._unseen), 1)

    def starters(self) -> Ints:
        """The ids of the cards that may be turned, all equally likely."""
        return np.flatnonzero(self._is_unseen)

    def means(self, throws: Sequence[Sequence[Card]]) -> Floats:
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

    def their_nobs(self) -> Floats:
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

    def flush_chances(self, ids: Ints) -> Floats:
        """For each row of thrown ids, the chance that the crib and starter are all one suit."""
        chances = np.zeros(len(ids))
        suits = ids % SUITS
        suited = (suits == suits[:, :1]).all(axis=1) & self._has_suit[ids].all(axis=1)
        for suit in set(suits[suited, 0].tolist()):
            in_suit = draws(self._rest, self._is_unseen[suit::SUITS].astype(int))
            chances[suited & (suits[:, 0] == suit)] = (in_suit * self._each).sum()
        return chances

    def score_probabilities(self, throw: Sequence[Card]) -> Array:
        """`[starter, crib's score]`: the chance of both, by looking up every crib in the table."""
        starters = self.starters()
        rest = starters[subsets(len(starters), self._rest)]
        mine = np.broadcast_to([card.id for card in throw], (len(rest), len(throw)))
        cribs = np.sort(np.hstack([rest, mine]))
        points = hand_tables()[1][rows_of(cribs)][:, starters]
        chances = self._each[set_index(rest // SUITS)][:, starters // SUITS] * (points >= 0)
        if not self._has_suit[mine[0]].all():
            suited = (cribs % SUITS == cribs[:, :1] % SUITS).all(axis=1)
            points[suited] -= flush_points()[1][cribs[suited, 0] % SUITS][:, starters % SUITS]
        scores = HIGHEST_HAND + 1
        cells = np.maximum(points, 0) + scores * np.arange(len(starters))
        return np.bincount(cells.ravel(), chances.ravel(), scores * len(starters)).reshape(
            -1, scores
        )


def average_cribs_by(thrown: int, rest_of_crib: Callable[[Array], Array]) -> Floats:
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
