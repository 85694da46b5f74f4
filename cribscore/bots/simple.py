"""Players that need no search: random, greedy, and greedy with slips."""

import random
from collections.abc import Sequence
from functools import cached_property
from math import exp
from numbers import Real
from typing import TypeVar

from cribscore.cards import Card
from cribscore.discard import DiscardAnalysis, analyze_discards
from cribscore.errors import CribbageError, quote
from cribscore.game import Player, View, evaluator_for, has_evaluator, is_searched, seed_text
from cribscore.scoring import CRIB_SIZE, SCORING_COUNTS, count_hand, score_play

# Ten-cards are nearly a third of the deck, and any of them scores on these counts.
_RISKY_COUNTS = {count - 10 for count in SCORING_COUNTS}


# The bots name their protocol, so that a list of several kinds is a list of players to mypy.
class SeededBot(Player):
    """A player with a generator of its own."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.reset(seed)

    def reset(self, seed: int | str | None) -> None:
        """Start again from a seed. `arena.duel` calls this before each game."""
        self.seed, self._seed_text = seed, None if seed is None else seed_text(seed)
        vars(self).pop("_random", None)

    @cached_property
    def _random(self) -> random.Random:
        return random.Random(seed_text(self._seed_text).encode("utf-8", "surrogatepass"))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class RandomBot(SeededBot):
    """Makes any legal move, with equal chances.

    Args:
        seed: Fixes the bot's choices. If it is None, `play_game` seeds the bot from the game's
            seed.

    Raises:
        CribbageError: If the seed is neither a whole number nor text.

    See Also:
        `CasualBot` is a weak player that is more like a person.

    Examples:
        >>> view = Game(seed=1).view(0)
        >>> bots.RandomBot(5).discard(view) == bots.RandomBot(5).discard(view)
        True
    """

    def discard(self, view: View) -> tuple[Card, ...]:
        """Any cards held.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The cards to throw.
        """
        hand, thrown, generator = [*view.hand], [], self._random
        for _ in range(view.rules.cards_discarded):
            place = _below(len(hand), generator)
            thrown.append(hand[place])
            hand[place] = hand[-1]
            hand.pop()
        return tuple(thrown)

    def play(self, view: View) -> Card:
        """Any card that fits.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The card to lay.
        """
        legal = view.legal
        return legal[_below(len(legal), self._random)]


def _below(size: int, generator: random.Random) -> int:
    """As `randrange` draws, in a third of its time, which a random game would feel."""
    bits = size.bit_length()
    while (number := generator.getrandbits(bits)) >= size:
        pass
    return number


class GreedyBot(Player):
    """A sound club player, for any rules. It never looks at the score.

    In lowball it makes the opposite choices, so as to score as little as it can.

    See Also:
        `CasualBot` is this player with slips. `QuickBot` and `ExpertBot` are stronger.

    Examples:
        >>> game = Game(dealer=0, deals=[Deal(["5H 5D 6C 7S JH KD", "AH 3S 7D 8C QH KH"], "5S")])
        >>> bots.GreedyBot().discard(game.view(0))
        (Card('6C'), Card('7S'))
    """

    def discard(self, view: View) -> tuple[Card, ...]:
        """The throw with the best net: the hand and the crib, with no thought of the pegging.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The cards to throw.
        """
        return discards_in(view)[-1 if view.rules.lowball else 0].discard

    def play(self, view: View) -> Card:
        """The most points now; then a count other than 5 or 21; then the highest rank.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The card to lay.
        """
        choose = min if view.rules.lowball else max
        return choose(view.legal, key=lambda card: (play_merit(view, card), card.id))

    def __repr__(self) -> str:
        return "GreedyBot()"


def discards_in(view: View) -> DiscardAnalysis:
    # It is the yardstick for the other bots, so in the other games it still supposes random cribs.
    rules = view.rules
    return analyze_discards(
        view.hand,
        own_crib=view.own_crib,
        players=min(rules.players, CRIB_SIZE),  # No more than that throw.
        variant=rules.variant,
        pegging=False,
        opponent="expert" if has_evaluator(rules) and is_searched(rules) else "random",
    )


def play_merit(view: View, card: Card) -> float:
    """The points that a card scores now, less a half if it leaves a risky count."""
    return score_play(view.pile, card) - (view.count + card.value in _RISKY_COUNTS) / 2


# With no skill, giving up this many points makes a throw, or a card, e times rarer.
_THROW_TOLERANCE, _CARD_TOLERANCE = 4.0, 2.0
# And this share of the combinations in a hand goes unnoticed.
_MISSED = 0.2
T = TypeVar("T")


class CasualBot(SeededBot):
    """Plays as `GreedyBot` does, but with slips: near misses often, and blunders seldom.

    A move's chance falls away with the points that it gives up. Where the players count for
    themselves, it now and then misses a combination.

    Args:
        skill: How well it plays: from 0 for a beginner, to 1 for no slips at all.
        seed: Fixes the bot's slips. If it is None, `play_game` seeds the bot from the game's seed.

    Raises:
        CribbageError: If the skill is not from 0 to 1.

    See Also:
        `RandomBot` is weaker than any skill, and `GreedyBot` makes no slips.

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
        """A throw whose net points are likely to be near the best.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The cards to throw.
        """
        evaluator_for(view.rules, "CasualBot")
        options = discards_in(view)
        return self._pick(options, [option.net for option in options], _THROW_TOLERANCE).discard

    def play(self, view: View) -> Card:
        """A card that is likely to score what can be scored now.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The card to lay.
        """
        evaluator_for(view.rules, "CasualBot")
        cards = sorted(view.legal, reverse=True)
        return self._pick(cards, [play_merit(view, card) for card in cards], _CARD_TOLERANCE)

    def claim(self, view: View) -> int:
        """The points of the combinations that it notices.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The points, from 0 to 29.
        """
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
