"""One player's place at a table, and the company that they throw in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribscore.arguments import whole_number
from cribscore.cards import Card
from cribscore.data import Array
from cribscore.discard.by_ranks import crib_share
from cribscore.discard.crib import CribOutlook
from cribscore.discard.habits import Habits, expert_habits, random_habits
from cribscore.discard.opponent import Opponent, habits_in
from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.game import (
    STANDARD_RULES,
    Rules,
    evaluator_for,
    place_of,
    scores_crib,
)
from cribscore.scoring import CRIB_SIZE
from cribscore.text import listed

OPPONENTS = ("expert", "random")


class Seating(NamedTuple):
    """Where several `places` fit what is known, every value is the mean over them."""

    habits: Habits
    places: tuple[int, ...]

    @property
    def rules(self) -> Rules:
        return self.habits.rules

    @property
    def own_crib(self) -> bool:
        return scores_crib(self.rules, self.places[0])

    @property
    def crib_share(self) -> float:
        return crib_share(self.rules, self.own_crib)

    @property
    def keep_pegging(self) -> Array:
        first, *others = (self.habits.keep_pegging[place] for place in self.places)
        return np.asarray(np.mean([first, *others], axis=0) if others else first)

    def outlook(self, seen: Sequence[Card]) -> CribOutlook:
        rests = [self.habits.rest_of_crib(seen, place) for place in self.places]
        rest = CRIB_SIZE - self.rules.cards_discarded
        return CribOutlook(seen, rest, np.mean(rests, axis=0))


def seating_for(habits: Habits, own_crib: bool, from_dealer: int | None = None) -> Seating:
    return Seating(habits, places_for(habits.rules, own_crib, from_dealer))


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


def habits_of(opponent: object, rules: Rules = STANDARD_RULES) -> Habits:
    """For the argument `opponent`."""
    if isinstance(opponent, Opponent):
        require_fittable(rules)
        return habits_in(opponent)
    if not isinstance(opponent, str) or opponent not in OPPONENTS:
        problem = f' must be "expert", "random" or an Opponent, not {quote(opponent)}'
        raise CribbageError(Message(Argument("opponent"), problem))
    return (expert_habits if opponent == "expert" else random_habits)(evaluator_for(rules).kind)


def require_fittable(rules: Rules, where: str = "") -> None:
    if evaluator_for(rules, "fitted opponent").method != "search":
        raise CribbageError(
            f"{where}a fitted opponent is for six-card cribbage between two players"
        )
