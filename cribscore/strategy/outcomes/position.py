"""Where a player sits, in what game, and how the scores stand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribscore.arguments import own_crib_flag, whole_number
from cribscore.cards import WrittenDeal
from cribscore.discard import Seating, model_of, only_place, places_for
from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.game import (
    Rules,
    evaluator_for,
    place_of,
    scores_crib,
    starting_scores,
)


class Position(NamedTuple):
    """One player's standpoint. What they play for is the `match_scoring` of its rules."""

    rules: Rules
    places: tuple[int, ...]  # Those that fit what was said.
    scores: tuple[int, ...]  # By side: mine, and then going left.

    @property
    def place(self) -> int:
        return only_place(self.rules, self.places)

    @property
    def dealer(self) -> int:
        """As a seat, where mine is 0. With partners it may be either of that side's."""
        place = self.place if self.rules.sides > 2 else self.places[0]
        return (-1 - place) % self.rules.players

    @property
    def own_crib(self) -> bool:
        return scores_crib(self.rules, self.places[0])

    def seating(self, opponent: object = "expert") -> Seating:
        return Seating(model_of(opponent, self.rules), self.places)

    @property
    def needs(self) -> tuple[int, ...]:
        return tuple(self.rules.target - score for score in self.scores)


def position_in_game(rules: Rules, seat: int, dealer: int, scores: Sequence[int]) -> Position:
    """Of a seat in a game, whose `scores` are by side."""
    from_mine = tuple(scores[rules.side_of(seat + step)] for step in range(rules.sides))
    return Position(rules, (place_of(rules, seat, dealer),), from_mine)


def position_at(
    rules: Rules,
    own_crib: bool,
    from_dealer: int | None,
    my_score: int = 0,
    their_score: int | Sequence[int] = 0,
) -> Position:
    evaluator_for(rules)
    places = places_for(rules, own_crib_flag(own_crib), from_dealer)
    dealer = -1 - places[0]
    return Position(rules, places, read_scores(rules, my_score, their_score, dealer))


def read_scores(
    rules: Rules, my_score: int, their_score: int | Sequence[int], dealer: int = 0
) -> tuple[int, ...]:
    """0-0 is the start of a game, and the `dealer` says who then has any three for last."""
    theirs = (
        list(their_score) if isinstance(their_score, list | tuple | np.ndarray) else [their_score]
    )
    if [my_score, *theirs] == [0, 0]:  # No score was given.
        theirs *= rules.sides - 1
    if len(theirs) != rules.sides - 1:
        wanted = (
            f"{rules.sides - 1} scores, going left from you," if rules.sides > 2 else "one score"
        )
        problem = f" must be {wanted} with {rules.players} players, not {quote(their_score)}"
        raise CribbageError(Message(Argument("their_score"), problem))
    scores = []
    for name, score in (("my_score", my_score), *(("their_score", score) for score in theirs)):
        scores.append(whole_number(name, score, 0))
    scores = scores if any(scores) else list(starting_scores(rules, dealer))
    for side, score in enumerate(scores):
        if score >= rules.target:
            problem = f" is at or past the target of {rules.target}: the game is over"
            raise CribbageError(Message(Argument("their_score" if side else "my_score"), problem))
    return tuple(scores)


def position_with(stated: Position, deal: WrittenDeal) -> Position:
    """The position that the arguments state, with any score and seat that are in a deal's text."""
    rules, score, places = stated.rules, deal.score, stated.places
    if {deal.own_crib, score and score.i_deal} - {None, stated.own_crib}:
        raise CribbageError(
            Message("the text says whose crib it is, and ", Argument("own_crib"), " says otherwise")
        )
    if score is None:
        return stated
    if rules.sides > 2 and score.starred is not None:
        if (place := place_of(rules, 0, score.starred % rules.players)) not in places:
            problem = "the star in the score says who deals, and "
            raise CribbageError(Message(problem, Argument("from_dealer"), " says otherwise"))
        places = (place,)
    dealer = -1 - places[0]
    scores = read_scores(rules, score.mine, score.theirs, dealer)
    if stated.scores not in (scores, starting_scores(rules, dealer)):
        problem = "the score is in the text, so leave out "
        raise CribbageError(
            Message(problem, Argument("my_score"), " and ", Argument("their_score"))
        )
    return Position(rules, places, scores)
