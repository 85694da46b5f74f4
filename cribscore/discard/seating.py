"""One player's place at a table, and the company that they throw in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array
from cribscore.discard.by_ranks import crib_share
from cribscore.discard.crib import CribOutlook
from cribscore.discard.habits import EXPERT, Habits, random_habits
from cribscore.discard.opponent import Opponent, habits_in
from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.game import (
    ANY_TARGET,
    COUNTINGS,
    MATCH_POINTS,
    STANDARD_RULES,
    Rules,
    Support,
    scores_crib,
)
from cribscore.scoring import CRIB_SIZE

OPPONENTS = ("expert", "random")
FITTING = Support(
    "six-card cribbage between two players",
    {"target": ANY_TARGET, "match_scoring": MATCH_POINTS, "counting": COUNTINGS},
)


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


def seating_for(habits: Habits, own_crib: bool) -> Seating:
    rules = habits.rules
    places = range(rules.players)
    return Seating(habits, tuple(at for at in places if scores_crib(rules, at) == own_crib))


def habits_of(opponent: object, rules: Rules = STANDARD_RULES) -> Habits:
    """For the argument `opponent`."""
    if isinstance(opponent, Opponent):
        FITTING.require(rules, "a fitted opponent")
        return habits_in(opponent)
    if not isinstance(opponent, str) or opponent not in OPPONENTS:
        problem = f' must be "expert", "random" or an Opponent, not {quote(opponent)}'
        raise CribbageError(Message(Argument("opponent"), problem))
    table = Rules(players=rules.players, variant=rules.variant)
    return EXPERT if (opponent, table) == ("expert", STANDARD_RULES) else random_habits(table)
