"""Deals on arrays that fit a view."""

import numpy as np

from cribscore.discard import Habits
from cribscore.game import Phase, View, events_of_this_deal, moves_in, seen_in
from cribscore.scoring import seats_after
from cribscore.strategy.rollouts import Deals, Pegs, draw_deals


def deals_like(view: View, habits: Habits, games: int, rng: np.random.Generator) -> Deals:
    """They are dealt afresh, and then the view's moves are made."""
    rules, seats = view.rules, seats_after(view.dealer, view.rules.players)
    keeps, throws, rest = draw_deals(view, habits, games, rng)
    cards = np.concatenate([*(part[seat] for seat in seats for part in (keeps, throws)), rest])
    moves = list(moves_in(events_of_this_deal(view), [view.discards] * rules.players))
    order = [move.seat for move in moves if move.phase is Phase.DISCARD]
    order += [seat for seat in seats if seat not in order]
    opening = seen_in(view).opening_board.scores
    scores = [opening[rules.side_of(seat)] for seat in seats[: rules.sides]]
    pegs = Pegs(np.array(scores)[:, None].repeat(games, axis=1), rules.target)
    deals = Deals(rules, cards, pegs, list(map(seats.index, order)))
    for move in moves:
        if move.phase is Phase.DISCARD:
            for thrown in throws[move.seat]:
                deals.move(thrown)
        else:
            deals.move(np.full(games, move.cards[0].id, np.int8))
    return deals
