"""A player who makes slips, for beginners to play against."""

from collections.abc import Sequence
from math import exp
from numbers import Real
from typing import TypeVar

from cribscore.bots.simple import SeededBot, discards_in, play_merit
from cribscore.cards import Card
from cribscore.errors import CribbageError, quote
from cribscore.game import View
from cribscore.scoring import count_hand

# With no skill, giving up this many points makes a throw, or a card, e times rarer.
_THROW_TOLERANCE, _CARD_TOLERANCE = 4.0, 2.0
# And this share of the combinations in a hand goes unnoticed.
_MISSED = 0.2
T = TypeVar("T")


class CasualBot(SeededBot):
    """Plays any rules as `GreedyBot` does, but with slips: near misses often, and blunders seldom.

    A move's chance falls away with the points that it gives up. Where the players count for
    themselves, it now and then misses a combination.

    Args:
        skill: From 0, a beginner, to 1, who makes no slips.
        seed: Fixes its slips.

    Examples:
        >>> arena.duel(bots.CasualBot(0.9), bots.CasualBot(0.1), games=20).win_rate > 0.5
        True
    """

    def __init__(self, skill: float = 0.5, seed: int | str | None = None) -> None:
        if isinstance(skill, bool) or not isinstance(skill, Real) or not 0 <= skill <= 1:
            raise CribbageError(f"skill must be a number from 0 to 1, not {quote(skill)}")
        super().__init__(seed)
        self._skill: float = float(skill)

    def discard(self, view: View) -> tuple[Card, ...]:
        """A throw whose net points are likely to be near the best."""
        options = discards_in(view)
        return self._pick(options, [option.net for option in options], _THROW_TOLERANCE).discard

    def play(self, view: View) -> Card:
        """A card that is likely to score what can be scored now."""
        cards = sorted(view.legal, reverse=True)
        return self._pick(cards, [play_merit(view, card) for card in cards], _CARD_TOLERANCE)

    def claim(self, view: View) -> int:
        """The points of the combinations that it notices."""
        assert view.starter is not None
        combos = count_hand(view.to_count, view.starter, view.counting_crib).combos
        missed = _MISSED * (1 - self._skill)
        return sum(combo.points for combo in combos if self._random.random() >= missed)

    def _pick(self, moves: Sequence[T], points: Sequence[float], tolerance: float) -> T:
        best, tolerance = max(points), tolerance * (1 - self._skill) ** 1.5
        if tolerance == 0:
            return moves[points.index(best)]
        return self._random.choices(moves, [exp((p - best) / tolerance) for p in points])[0]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._skill:g})"
