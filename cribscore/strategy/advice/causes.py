"""What chiefly makes one move better than another. Reasons and kinds of mistake come from it."""

from enum import StrEnum

import numpy as np

from cribscore.discard import LEAST_POINTS
from cribscore.strategy.advice.choice import LEAST_WIN, Choice
from cribscore.strategy.outcomes import LEAST_CHANCE, Moment, Routes

# A deal that settles a contest this often is worth describing as a race.
LIKELY_END = 0.1


class MistakeKind(StrEnum):
    """What a mistake chiefly cost. Later versions may add members.

    Attributes:
        KEPT_TOO_FEW: The hand that was kept scores less.
        FED_THEIR_CRIB: The throw gave more to the other side's crib.
        STARVED_OWN_CRIB: The throw gave less to one's own.
        GAVE_UP_PEGGING: The cards that were left peg less.
        MISSED_POINTS: Another card would have scored more at once.
        OFFERED_REPLY: The card let the next player score.
        IGNORED_SCORE: The move was as good for points, but the score called for another.

    See Also:
        `Decision.kind` gives one.

    Examples:
        >>> check = strategy.check_deal("5-5-6-7-J-K", own_crib=False, discards="5-5")
        >>> print(check.decisions[0].kind)
        kept too few points
    """

    KEPT_TOO_FEW = "kept too few points"
    FED_THEIR_CRIB = "fed their crib"
    STARVED_OWN_CRIB = "starved own crib"
    GAVE_UP_PEGGING = "gave up pegging"
    MISSED_POINTS = "missed points in the play"
    OFFERED_REPLY = "offered a reply"
    IGNORED_SCORE = "ignored the score"


def is_a_race(choice: Choice) -> bool:
    """Whether this deal is likely enough to settle a contest to be described so."""
    routes = choice._grounds.routes
    return routes is not None and sum(routes.this_deal.values()) >= LIKELY_END


def deciding_step(better: Choice, worse: Choice) -> Moment | None:
    """The moment that explains most of the difference, or None if the later deals do.

    When I get home more often, they get home less often for that very reason. So each step is taken
    by its chance *once it is reached*, and credited with what changing that alone would do, on
    average as the others go from one move's chances to the other's. That is its Shapley value.
    """
    ours, theirs = better._grounds.routes, worse._grounds.routes
    if not (ours and theirs and is_a_race(better)):
        return None
    steps = list(ours.this_deal)
    first, second = _chances_if_reached(ours), _chances_if_reached(theirs)

    def winning(chances: list[float]) -> float:
        chance = chances[-1]
        for step, out in reversed(list(zip(steps, chances, strict=False))):
            chance = out * step.is_mine + (1 - out) * chance
        return chance

    shares = np.zeros(len(first))
    # Four of Gauss's points, from -1 to 1, average a product of up to eight chances exactly.
    for point, weight in np.transpose(np.polynomial.legendre.leggauss(4)).tolist():
        between = [a + (b - a) * (1 + point) / 2 for a, b in zip(second, first, strict=True)]
        for at in range(len(first)):
            ours_there, theirs_there = (
                winning([*between[:at], chances[at], *between[at + 1 :]])
                for chances in (first, second)
            )
            shares[at] += weight / 2 * (ours_there - theirs_there)
    most = int(shares.argmax())
    return steps[most] if most < len(steps) and shares[most] >= LEAST_WIN / 2 else None


def _chances_if_reached(routes: Routes) -> list[float]:
    """The chance of each moment once it is reached, and last that of winning in a later deal."""
    mine = sum(chance for step, chance in routes.this_deal.items() if step.is_mine)
    later = (routes.chance - mine) / max(1 - sum(routes.this_deal.values()), LEAST_CHANCE)
    return [*map(routes.chance_if_reached, routes.this_deal), min(max(later, 0), 1)]


def kind_of_loss(better: Choice, worse: Choice) -> MistakeKind:
    if better.points - worse.points < LEAST_POINTS / 2:
        return MistakeKind.IGNORED_SCORE
    gains = better.gains_over(worse)
    if "now" in gains:
        if gains["now"] >= gains["later"]:
            return MistakeKind.MISSED_POINTS
        offered = _offered(worse) - _offered(better)
        return (
            MistakeKind.OFFERED_REPLY
            if offered >= gains["later"] / 2
            else MistakeKind.GAVE_UP_PEGGING
        )
    part = max(gains, key=gains.__getitem__, default="pegging")
    if step := deciding_step(better, worse):
        # My throw changes what their hand gets them to only by what they peg first.
        part = "pegging" if step.route == "hand" and not step.is_mine else step.route
    if part == "crib":
        is_theirs = better.parts["crib"] < 0
        return MistakeKind.FED_THEIR_CRIB if is_theirs else MistakeKind.STARVED_OWN_CRIB
    return MistakeKind.KEPT_TOO_FEW if part == "hand" else MistakeKind.GAVE_UP_PEGGING


def _offered(choice: Choice) -> float:
    return sum(reply.chance * reply.points for reply in choice.replies)
