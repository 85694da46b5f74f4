"""The player that follows the solved tables."""

import numpy as np

from cribscore.bots.simple import SeededBot
from cribscore.cards import Card
from cribscore.game import View, events_of_this_deal
from cribscore.scoring import score_play
from cribscore.strategy.rollouts import QUICK, quick_slots, quick_throws
from cribscore.strategy.search import BEST_CARD
from cribscore.strategy.tables import history_of


class QuickBot(SeededBot):
    """A strong player that needs no search, so is quick enough to train against.

    It throws for hand, crib and pegging, and lays its cards by the solved strategy for points,
    mixing them by chance as that does. It takes any card that wins at once. It plays six-card
    cribbage between two players. `batch.Games.suggest` is the same player on arrays.

    Args:
        seed: Fixes its mixing.

    Examples:
        >>> play_game([bots.QuickBot(1), bots.RandomBot(1)], seed=1).winner
        0
    """

    def discard(self, view: View) -> tuple[Card, ...]:
        """The throw with the best total of hand, crib and pegging."""
        QUICK.require(view.rules, "QuickBot")
        hand = sorted(view.hand)
        ids, to_go = np.array([[card.id] for card in hand]), view.rules.target - max(view.scores)
        first, second = quick_throws(ids, np.array(view.own_crib), np.array(to_go))[0].tolist()
        return hand[first], hand[second]

    def play(self, view: View) -> Card:
        """A card that wins, or else one that the solved strategy lays."""
        if len(view.legal) == 1:
            return view.legal[0]
        QUICK.require(view.rules, "QuickBot")
        hand, to_go = sorted(view.hand), view.rules.target - view.scores[view.seat]
        for card in hand if to_go <= BEST_CARD else ():
            if card in view.legal and score_play(view.pile, card) >= to_go:
                return card
        ranks = np.array([[card.rank - 1] for card in hand])
        history = np.array([history_of(events_of_this_deal(view), view.seat)], np.int64)
        return hand[int(quick_slots(ranks, history, np.array([self._random.random()]))[0])]
