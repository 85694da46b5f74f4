"""The player that follows the solved tables."""

import numpy as np

from cribscore.bots.simple import SeededBot
from cribscore.cards import Card
from cribscore.discard import expert_model
from cribscore.game import View, evaluator_for, events_of_this_deal, is_searched, place_of
from cribscore.scoring import score_play, tail_of
from cribscore.strategy.rollouts import (
    EMPTY,
    best_slots,
    options_for,
    quick_throws,
    shipped_weights,
    solved_slots,
)
from cribscore.strategy.search import BEST_CARD
from cribscore.strategy.tables import history_of


class QuickBot(SeededBot):
    """A strong player that needs no search, so is quick enough to train against.

    It throws for hand, crib and pegging, and takes any card that wins at once. In six-card cribbage
    for two, it lays its cards by the solved strategy for points, mixing them by chance as that
    does. In the other games it follows a table learnt from self-play. `batch.Games.suggest` is the
    same player on arrays.

    Args:
        seed: Fixes its choices among the cards that it mixes. If it is None, `play_game` seeds the
            bot from the game's seed.

    Raises:
        CribbageError: If the seed is neither a whole number nor text.

    See Also:
        `bots.ExpertBot` is stronger and slower, and `bots.GreedyBot` is simpler.

    Examples:
        >>> play_game([bots.QuickBot(1), bots.RandomBot(1)], seed=1).winner
        0
    """

    def discard(self, view: View) -> tuple[Card, ...]:
        """The throw with the best total of hand, crib and pegging.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The cards to throw.
        """
        hand, rules = sorted(view.hand), view.rules
        ids, to_go = (
            np.array([[card.id] for card in hand]),
            np.array(rules.target - max(view.scores)),
        )
        place = place_of(rules, view.seat, view.dealer)
        slots = quick_throws(expert_model(evaluator_for(rules, "QuickBot").kind), ids, place, to_go)
        return tuple(hand[slot] for slot in slots[:, 0])

    def play(self, view: View) -> Card:
        """A card that wins, or else the one that its tables give.

        Args:
            view: What the seat knows, from `Game.view`.

        Returns:
            The card to lay.
        """
        kind = evaluator_for(view.rules, "QuickBot").kind
        if len(view.legal) == 1:
            return view.legal[0]
        hand, rules, events = sorted(view.hand), view.rules, events_of_this_deal(view)
        to_go = rules.target - view.scores[rules.side_of(view.seat)]
        for card in hand if to_go <= BEST_CARD else ():
            if card in view.legal and score_play(view.pile, card) >= to_go:
                return card
        if is_searched(rules):
            ranks = np.array([[card.rank - 1] for card in hand])
            history = np.array([history_of(events, view.seat)], np.int64)
            return hand[int(solved_slots(ranks, history, np.array([self._random.random()]))[0])]
        ids = np.full((len(view.keep), 1), EMPTY, np.int8)
        ids[: len(hand), 0] = [card.id for card in hand]
        is_again = bool(view.pile) and view.pile[-1] in view.keep
        options = options_for(ids, *map(np.array, (tail_of(view.pile), view.count, is_again)))
        return hand[int(best_slots(options, shipped_weights(kind))[0])]
