"""What is supposed of the other players, and where one sits among them.

A *place* is a player's turn in the order of play: 0 leads, and the last deals. So with two players
it is also whether the crib is their own.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from cribscore.arguments import whole_number
from cribscore.cards import Card
from cribscore.data import Array, Floats, Ints, load
from cribscore.discard.by_ranks import crib_share, keep_of, throw_of
from cribscore.discard.crib import (
    CribOutlook,
    Thrower,
    average_cribs_by,
    random_probabilities,
    thrown_together,
)
from cribscore.errors import Argument, CribbageError, Message
from cribscore.game import (
    STANDARD_RULES,
    Rules,
    is_searched,
    place_of,
    scores_crib,
    variant_of,
)
from cribscore.scoring import CRIB_SIZE, rank_sets, unseen_counts
from cribscore.text import listed


class Rates(NamedTuple):
    # Giving up this many points makes a keep e times rarer, and this share of keeps is random.
    # The run fits both by greatest likelihood. It finds ExpertBot stricter than this.
    keep_tolerance: float = 0.4
    random_keeps: float = 0.03
    # How many times likelier than chance a keep of four ranks is a flush, as odds. It is counted.
    flush_preference: float = 12
    # How often they lay any card that fits, in place of the solved strategy's, which does not know
    # the starter or their discards. It is fitted so that their true keep is the least surprising.
    stray_plays: float = 0.25
    # Not fitted: an expert never passes up a card that wins, but advice must answer if they do.
    missed_wins: float = 0.001


class OpponentModel(ABC):
    """How the others throw and keep, in one kind of game.

    Attributes:
        rules: The players and the variant.
        keeps_to_the_score: Whether they change what they keep in a close finish.
    """

    keeps_to_the_score = False

    def __init__(self, rules: Rules = STANDARD_RULES) -> None:
        self.rules = rules

    def rest_of_crib(self, seen: Sequence[Card], place: int) -> Floats:
        """`[the rest of the crib, starter]`, as ranks, for one at `place` who has `seen` these."""
        return _remembered(self, tuple(unseen_counts(seen).tolist()), place)

    @abstractmethod
    def rest_from(self, unseen: Array, place: int) -> Array:
        """The same, given how many of each rank are unseen."""

    @property
    @abstractmethod
    def keep_priors(self) -> Array:
        """`[their place, keep]`: how much likelier than chance each keep is."""

    @property
    @abstractmethod
    def chances(self) -> Array:
        """`[their place, ranks dealt, choice]`: how often they make each throw."""

    @cached_property
    def split_odds(self) -> Floats:
        """`[their place, keep, throw]`: the chance of one such split of the cards dealt."""
        keeps, throws = keep_of(self.rules).ravel(), throw_of(self.rules).ravel()
        cells, stray = keeps * (throws.max() + 1) + throws, self.rates.random_keeps
        odds = [np.bincount(cells, by.ravel()) / np.bincount(cells) for by in self.chances]
        by_split = np.reshape(odds, (len(odds), keeps.max() + 1, -1))
        return np.asarray((1 - stray) * by_split + stray / self.chances.shape[-1])

    @cached_property
    def average_cribs(self) -> Floats:
        """`[my place, my throw]`."""
        return self.count_average_cribs()

    def count_average_cribs(self) -> Floats:
        rests = (partial(self.rest_from, place=place) for place in range(self.rules.players))
        return np.array([average_cribs_by(self.rules.cards_discarded, rest) for rest in rests])

    @cached_property
    def rates(self) -> Rates:
        return Rates()

    @cached_property
    def keep_pegging(self) -> Floats:
        """`[my place, keep]`: my side's mean points in the play, less the mean of the others'."""
        if is_searched(self.rules):
            return load("keeps", "net")["net"]
        return shipped_for(self.rules, "keep_pegging")


@lru_cache(maxsize=256)
def _remembered(model: OpponentModel, unseen: tuple[int, ...], place: int) -> Floats:
    return model.rest_from(np.array(unseen), place)


class ExpertModel(OpponentModel):
    """Read from the shipped tables, each when it is first needed."""

    keeps_to_the_score = True

    def rest_from(self, unseen: Ints, place: int) -> Floats:
        others = [one.probabilities(unseen) for at, one in enumerate(self.throwers) if at != place]
        return others[0] if len(others) == 1 else thrown_together(others, unseen)

    @cached_property
    def choices(self) -> Ints:
        """`[their place, ranks dealt]`."""
        return self._shipped("opponent", "choices")

    @property
    def chances(self) -> Array:
        return np.asarray(np.eye(keep_of(self.rules).shape[1])[self.choices])

    @cached_property
    def throwers(self) -> list[Thrower]:
        return [Thrower(choices, self.rules) for choices in self.choices]

    @cached_property
    def average_cribs(self) -> Floats:
        return self._shipped("opponent", "average_cribs")

    @cached_property
    def keep_priors(self) -> Floats:
        return self._shipped("keep_priors", "priors")

    @cached_property
    def rates(self) -> Rates:
        if is_searched(self.rules):
            return Rates()
        return Rates(flush_preference=float(shipped_for(self.rules, "flush_preference")))

    def _shipped(self, solved_table: str, name: str) -> Array:
        is_apart = is_searched(self.rules)
        return load(solved_table, name)[name] if is_apart else shipped_for(self.rules, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return expert_model, (self.rules,)  # Without its tables.


class RandomModel(OpponentModel):
    """Players who throw anything."""

    @cached_property
    def rates(self) -> Rates:
        return Rates(flush_preference=1)

    @property
    def chances(self) -> Array:
        shape = keep_of(self.rules).shape
        return np.full((self.rules.players, *shape), 1 / shape[1])

    def rest_from(self, unseen: Ints, place: int) -> Floats:
        return random_probabilities(CRIB_SIZE - self.rules.cards_discarded, unseen)

    @cached_property
    def keep_priors(self) -> Array:
        return np.ones((self.rules.players, len(rank_sets(variant_of(self.rules).kept))))

    def __reduce__(self) -> tuple[Any, ...]:
        return random_model, (self.rules,)


@cache
def expert_model(kind: Rules) -> ExpertModel:
    return ExpertModel(kind)


@cache
def random_model(kind: Rules) -> OpponentModel:
    return RandomModel(kind)


EXPERT = expert_model(STANDARD_RULES)


def table_name(rules: Rules) -> str:
    """Of the one file that holds all that is shipped for a game that is not solved."""
    return f"games/{rules.players}-{rules.variant}" + "-alone" * (rules.sides == 4)


def shipped_for(rules: Rules, name: str) -> Array:
    return load(table_name(rules), name)[name]


class Seating(NamedTuple):
    """Where several `places` fit what is known, every value is the mean over them."""

    model: OpponentModel
    places: tuple[int, ...]

    @property
    def rules(self) -> Rules:
        return self.model.rules

    @property
    def own_crib(self) -> bool:
        return scores_crib(self.rules, self.places[0])

    @property
    def crib_share(self) -> float:
        return crib_share(self.rules, self.own_crib)

    @property
    def keep_pegging(self) -> Floats:
        first, *others = (self.model.keep_pegging[place] for place in self.places)
        return np.asarray(np.mean([first, *others], axis=0) if others else first)

    def outlook(self, seen: Sequence[Card]) -> CribOutlook:
        rests = [self.model.rest_of_crib(seen, place) for place in self.places]
        rest = CRIB_SIZE - self.rules.cards_discarded
        return CribOutlook(seen, rest, np.mean(rests, axis=0))


def seating_for(model: OpponentModel, own_crib: bool, from_dealer: int | None = None) -> Seating:
    return Seating(model, places_for(model.rules, own_crib, from_dealer))


def places_for(rules: Rules, own_crib: bool, from_dealer: int | None) -> tuple[int, ...]:
    """Those that fit the two arguments."""
    fitting = tuple(at for at in range(rules.players) if scores_crib(rules, at) == own_crib)
    if from_dealer is None:
        return fitting
    place = place_of(rules, whole_number("from_dealer", from_dealer, 0, rules.players - 1), 0)
    if place not in fitting:
        whose = "is not yours" if own_crib else "is yours"
        raise CribbageError(
            Message(
                Argument("from_dealer"),
                f" is {from_dealer}, where the crib {whose}, but ",
                Argument("own_crib"),
                " says otherwise",
            )
        )
    return (place,)


def only_place(rules: Rules, places: Sequence[int]) -> int:
    if len(places) > 1:
        seats = listed([str(at) for at in sorted((at + 1) % rules.players for at in places)], "or")
        how = f": {seats}, where 0 is the dealer and 1 is on their left"
        raise CribbageError(Message("say where you sit, with ", Argument("from_dealer"), how))
    return places[0]
