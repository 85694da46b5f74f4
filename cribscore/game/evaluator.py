"""Chooses how the moves of a `Rules` are valued: by search, by rollouts, or not at all."""

from functools import lru_cache
from typing import Literal, NamedTuple

from cribscore.errors import CribbageError
from cribscore.game.rules import STANDARD_RULES, Rules
from cribscore.text import listed


class Evaluator(NamedTuple):
    """How one kind of game is analysed.

    Attributes:
        kind: The players and the variant, with every other term as usual. Tables go by it.
        method: The search where the play has been solved, and otherwise rollouts.
    """

    kind: Rules
    method: Literal["search", "rollouts"]


_METHODS: dict[Rules, Literal["search", "rollouts"]] = {
    STANDARD_RULES: "search",
    Rules(players=3): "rollouts",
    Rules(players=4): "rollouts",
    Rules(players=4, partners=False): "rollouts",
    Rules(variant="five-card"): "rollouts",
}
# Each method takes any value of these. So a new rule is refused until it is named here or above.
_FREE_TERMS = ("target", "match_scoring", "counting", "skunk_lines")


@lru_cache(maxsize=64)
def evaluator_for(rules: Rules, what: str = "advice") -> Evaluator:
    """How these rules are analysed. If they are not, the error says that there is no `what`."""
    terms = {name: value for name, value in rules.to_dict().items() if name not in _FREE_TERMS}
    for kind, method in _METHODS.items():
        if all(getattr(kind, name, None) == value for name, value in terms.items()):
            return Evaluator(kind, method)
    unusual = [f"{rules.players} players"] * all(rules.players != k.players for k in _METHODS)
    known = ("players", "variant", "partners")
    unusual += [
        n for n, v in terms.items() if n not in known and v != getattr(STANDARD_RULES, n, None)
    ]
    raise CribbageError(f"there is no {what} for a game with {listed(unusual)}")


def is_searched(rules: Rules) -> bool:
    return evaluator_for(rules).method == "search"


def has_evaluator(rules: Rules) -> bool:
    try:
        return bool(evaluator_for(rules))
    except CribbageError:
        return False
