"""Draws cards for many games at once. Arrays have the games on their last axis."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribscore.cards import DECK, Card
from cribscore.data import Array
from cribscore.discard import THROWN
from cribscore.game import Phase, View, events_of_this_deal, moves_in, seen_in
from cribscore.scoring import HAND_SIZE, HIGHEST_COUNT


class DrawnDeal(NamedTuple):
    """A view's deal with its hidden cards filled in, and the steps that lead to the view."""

    opening_scores: tuple[int, ...]
    hands: list[Array]  # By seat.
    starter: Array
    first_to_discard: int
    moves: list[Array]


def draw_places(rng: np.random.Generator, limits: Sequence[int], games: int) -> Array:
    """`[draw, game]`: distinct places, each below its limit. The limits must not fall.

    Each is drawn as a position among those still left, and then moved past the ones taken.
    """
    drawn = np.array(
        [
            rng.integers(limit - taken, size=games, dtype=np.int8)
            for taken, limit in enumerate(limits)
        ]
    )
    for place in range(len(limits) - 2, -1, -1):
        drawn[place + 1 :] += drawn[place + 1 :] >= drawn[place]
    return drawn


def draw_hidden(view: View, games: int, rng: np.random.Generator) -> DrawnDeal:
    seen, them = seen_in(view), 1 - view.seat
    # Highest first, so that the cards which the opponent's gos allow are the first places.
    pack = np.array([card.id for card in reversed(seen.unseen)], np.int8)
    values = np.array([DECK[id].value for id in pack])
    hidden = HAND_SIZE - len(seen.held[them])
    limits = [int((values >= seen.floors[them]).sum())] * hidden + [len(pack)] * (THROWN + 1)
    places = draw_places(rng, limits, games)
    if view.phase is Phase.PLAY and view.turn == them:  # So they hold a card that fits.
        room = HIGHEST_COUNT - view.count
        while len(stuck := np.flatnonzero(values[places[:hidden]].min(axis=0) > room)):
            places[:, stuck] = draw_places(rng, limits, len(stuck))
    drawn = pack[places]

    def in_every_game(cards: Sequence[Card]) -> Array:
        return np.array([card.id for card in cards], np.int8)[:, None].repeat(games, axis=1)

    mine = in_every_game([*seen.held[view.seat], *view.discards])
    theirs = np.concatenate([in_every_game(seen.held[them]), drawn[:-1]])
    moves = list(moves_in(events_of_this_deal(view), [view.discards] * 2))
    steps: list[Array] = []
    for move in moves:
        is_hidden = move.phase is Phase.DISCARD and move.seat == them
        steps += list(theirs[-THROWN:] if is_hidden else in_every_game(move.cards))
    return DrawnDeal(
        seen.opening_board.scores,
        [theirs, mine] if view.seat else [mine, theirs],
        in_every_game([view.starter])[0] if view.starter else drawn[-1],
        moves[0].seat if moves else 1 - view.dealer,
        steps,
    )
