"""Where a player sits, in what game, and how the scores stand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribscore.arguments import own_crib_flag, whole_score
from cribscore.data import Floats
from cribscore.discard import Seating, model_of, only_place, places_for
from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.game import (
    MatchScoring,
    Rules,
    WrittenDeal,
    evaluator_for,
    place_of,
    scheme_points,
    scores_crib,
    starting_scores,
)
from cribscore.strategy.outcomes.results import Goal, contest_stakes, goal_of
from cribscore.strategy.tables import Needs

# Among equal moves, the better result comes first.
_RESULT_WEIGHT = 1e-8
# Once a game is all but decided, an opponent plays for the skunk even where it counts for nothing.
_PRIDE = 0.01


class Position(NamedTuple):
    """Where one player stands. What they play for is the `match_scoring` of its rules."""

    rules: Rules
    places: tuple[int, ...]  # In the order of play, from 0: each that fits what was said.
    scores: tuple[int, ...]  # By side: mine, and then going left.

    @property
    def place(self) -> int:
        return only_place(self.rules, self.places)

    @property
    def dealer(self) -> int:
        """The dealer's seat, where mine is 0. With partners it may be either of that side's."""
        place = self.place if self.rules.sides > 2 else self.places[0]
        return (-1 - place) % self.rules.players

    @property
    def own_crib(self) -> bool:
        return scores_crib(self.rules, self.places[0])

    def seating(self, opponent: object = "expert") -> Seating:
        """The form in which the `discard` package takes my place and the other players."""
        return Seating(model_of(opponent, self.rules), self.places)

    @property
    def goal(self) -> Goal:
        return goal_of(self.rules)

    @property
    def my_need(self) -> int:
        return self.rules.target - self.scores[0]

    @property
    def their_need(self) -> int:
        """The points that the nearest rival needs."""
        return self.rules.target - max(self.scores[1:])

    @property
    def least_need(self) -> int:
        return self.rules.target - max(self.scores)

    @property
    def needs(self) -> Needs:
        """What the pone and the dealer need, in a game of two."""
        if self.own_crib:
            return Needs(pone=self.their_need, dealer=self.my_need)
        return Needs(pone=self.my_need, dealer=self.their_need)

    def after(self, mine: int, theirs: int) -> "Position":
        """The position once these points are pegged, in a game of two."""
        return Position(self.rules, self.places, (self.scores[0] + mine, self.scores[1] + theirs))

    def before(self, mine: int, theirs: int) -> "Position":
        """The position before these points were pegged. A score that was typed may lack some."""
        return self.after(-min(mine, self.scores[0]), -min(theirs, self.scores[1]))

    def skunks_possible(self) -> tuple[bool, bool]:
        """Whether I may yet win by a skunk, and lose by one. Every loser must be short."""
        is_short = [score < self.rules.skunk_lines[0] for score in self.scores]
        return all(is_short[1:]), is_short[0] and sum(is_short) >= len(is_short) - 1

    def worth(self) -> Floats:
        """What each result is worth to me, with my wins first."""
        return _net_points(self.rules.match_scoring) + _RESULT_WEIGHT * _net_points("skunk")

    def stakes(self) -> Floats:
        """What hangs on each contest."""
        return contest_stakes(_net_points(self.rules.match_scoring) + _PRIDE * _net_points("skunk"))


def _net_points(match_scoring: MatchScoring) -> Floats:
    """My match points less theirs, for each result."""
    points = np.array(scheme_points(match_scoring), float)
    return np.concatenate([points, -points])


def position_in_game(rules: Rules, seat: int, dealer: int, scores: Sequence[int]) -> Position:
    """Where a seat stands, given a game's `scores` by side."""
    from_mine = tuple(scores[rules.side_of(seat + step)] for step in range(rules.sides))
    return Position(rules, (place_of(rules, seat, dealer),), from_mine)


def or_zero(*scores: object) -> list[object]:
    """Scores that are optional, where `parse_deal` gives None for one that was not typed."""
    return [0 if score is None else score for score in scores]


def position_at(
    rules: Rules,
    own_crib: bool | np.bool_,
    from_dealer: int | None,
    my_score: object = 0,
    their_score: object = 0,
) -> Position:
    """The position that the arguments of a public function state."""
    evaluator_for(rules)
    places = places_for(rules, own_crib_flag(own_crib), from_dealer)
    dealer = -1 - places[0]
    return Position(rules, places, read_scores(rules, my_score, their_score, dealer))


def read_scores(
    rules: Rules, my_score: object, their_score: object, dealer: int = 0
) -> tuple[int, ...]:
    """The scores by side, from mine. 0-0 is the start of a game, with any three for last."""
    given = their_score if isinstance(their_score, list | tuple | np.ndarray) else [their_score]
    mine = whole_score("my_score", my_score)
    theirs = [whole_score("their_score", score) for score in given]
    if [mine, *theirs] == [0, 0]:  # No score was given.
        theirs *= rules.sides - 1
    if len(theirs) != rules.sides - 1:
        wanted = (
            f"{rules.sides - 1} scores, going left from you," if rules.sides > 2 else "one score"
        )
        problem = f" must be {wanted} with {rules.players} players, not {quote(their_score)}"
        raise CribbageError(Message(Argument("their_score"), problem))
    scores = (mine, *theirs) if mine or any(theirs) else starting_scores(rules, dealer)
    for side, score in enumerate(scores):
        if score >= rules.target:
            problem = f" is at or past the target of {rules.target}: the game is over"
            raise CribbageError(Message(Argument("their_score" if side else "my_score"), problem))
    return scores


def position_with(stated: Position, deal: WrittenDeal) -> Position:
    """The position that the arguments state, with any score and seat that are in a deal's text."""
    rules, places = stated.rules, stated.places
    if deal.own_crib not in (None, stated.own_crib):
        problem = "the text says whose crib it is, and "
        raise CribbageError(Message(problem, Argument("own_crib"), " says otherwise"))
    if deal.my_score is None or deal.their_score is None:
        return stated
    if deal.from_dealer is not None and rules.sides > 2:
        if (place := place_of(rules, deal.from_dealer % rules.players, dealer=0)) not in places:
            problem = "the star in the score says who deals, and "
            raise CribbageError(Message(problem, Argument("from_dealer"), " says otherwise"))
        places = (place,)
    dealer = -1 - places[0]
    scores = read_scores(rules, deal.my_score, deal.their_score, dealer)
    if stated.scores not in (scores, starting_scores(rules, dealer)):
        arguments = Argument("my_score"), " and ", Argument("their_score")
        raise CribbageError(Message("the score in the text is not that of ", *arguments))
    return Position(rules, places, scores)
