"""Players that need no search."""

import random
from functools import cached_property

from cribscore.cards import Card
from cribscore.discard import DiscardAnalysis, analyze_discards
from cribscore.game import View, is_searched, seed_text
from cribscore.scoring import SCORING_COUNTS, score_play

# Ten-cards are nearly a third of the deck, and any of them scores on these counts.
_RISKY_COUNTS = {count - 10 for count in SCORING_COUNTS}


class SeededBot:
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
        seed: Fixes its choices.

    Examples:
        >>> view = Game(seed=1).view(0)
        >>> bots.RandomBot(5).discard(view) == bots.RandomBot(5).discard(view)
        True
    """

    def discard(self, view: View) -> tuple[Card, ...]:
        """Any cards held."""
        hand, thrown = [*view.hand], []
        for _ in range(view.rules.cards_discarded):
            place = self._below(len(hand))
            thrown.append(hand[place])
            hand[place] = hand[-1]
            hand.pop()
        return tuple(thrown)

    def play(self, view: View) -> Card:
        """Any card that fits."""
        legal = view.legal
        return legal[self._below(len(legal))]

    def _below(self, size: int) -> int:
        """As `randrange` draws, in a third of its time, which a random game would feel."""
        number = size
        while number >= size:
            number = self._random.getrandbits(size.bit_length())
        return number


class GreedyBot:
    """A sound club player, for any rules. It never looks at the score.

    Examples:
        >>> game = Game(dealer=0, deals=[Deal(["5H 5D 6C 7S JH KD", "AH 3S 7D 8C QH KH"], "5S")])
        >>> bots.GreedyBot().discard(game.view(0))
        (Card('6C'), Card('7S'))
    """

    def discard(self, view: View) -> tuple[Card, ...]:
        """The throw with the best net: the hand and the crib, with no thought of the pegging."""
        return discards_in(view)[0].discard

    def play(self, view: View) -> Card:
        """The most points now; then a count other than 5 or 21; then the highest rank."""
        return max(view.legal, key=lambda card: (play_merit(view, card), card.id))

    def __repr__(self) -> str:
        return "GreedyBot()"


def discards_in(view: View) -> DiscardAnalysis:
    # It is the yardstick for the other bots, so in the other games it still supposes random cribs.
    rules = view.rules
    return analyze_discards(
        view.hand,
        own_crib=view.own_crib,
        players=rules.players,
        variant=rules.variant,
        pegging=False,
        opponent="expert" if is_searched(rules) else "random",
    )


def play_merit(view: View, card: Card) -> float:
    """The points that a card scores now, less a half if it leaves a risky count."""
    return score_play(view.pile, card) - (view.count + card.value in _RISKY_COUNTS) / 2
