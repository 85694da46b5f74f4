"""Deals that fit a view, with the hidden cards drawn as `View.sample` draws them."""

from collections.abc import Sequence

import numpy as np

from cribscore.cards import Card
from cribscore.data import Array
from cribscore.game import Phase, Seen, View, events_of_this_deal, moves_in, seen_in, variant_of
from cribscore.scoring import CRIB_SIZE, HIGHEST_COUNT, seats_after
from cribscore.strategy.rollouts import Deals, Pegs, draw_places, values_of


def deals_like(view: View, games: int, rng: np.random.Generator) -> Deals:
    """They are dealt afresh, and then the view's moves are made."""
    rules, seen = view.rules, seen_in(view)
    seats = seats_after(view.dealer, rules.players)
    hidden, rest = _draw(view, seen, games, rng)

    def in_every_game(cards: Sequence[Card]) -> Array:
        return np.array([card.id for card in cards], np.int8)[:, None].repeat(games, axis=1)

    thrown, hands = {}, []
    for seat in seats:
        is_mine = seat == view.seat
        thrown[seat] = in_every_game(view.discards) if is_mine else rest[: rules.cards_discarded]
        rest = rest if is_mine else rest[rules.cards_discarded :]
        hands += [in_every_game(seen.held[seat]), hidden[seat], thrown[seat]]
    if view.starter:
        rest[-1] = view.starter.id
    moves = list(moves_in(events_of_this_deal(view), [view.discards] * rules.players))
    order = [move.seat for move in moves if move.phase is Phase.DISCARD]
    order += [seat for seat in seats if seat not in order]
    scores = [seen.opening_board.scores[rules.side_of(seat)] for seat in seats[: rules.sides]]
    pegs = Pegs(np.array(scores)[:, None].repeat(games, axis=1), rules.target)
    deals = Deals(rules, np.concatenate([*hands, rest]), pegs, list(map(seats.index, order)))
    for move in moves:
        for cards in (
            thrown[move.seat] if move.phase is Phase.DISCARD else in_every_game(move.cards)
        ):
            deals.move(cards)
    return deals


def _draw(
    view: View, seen: Seen, games: int, rng: np.random.Generator
) -> tuple[dict[int, Array], Array]:
    """Each seat's hidden keep, and then the rest of the crib and a starter."""
    rules = view.rules
    # Highest first, so that the cards which a seat's gos allow are the first places.
    pack = np.array([card.id for card in reversed(seen.unseen)], np.int8)
    limits: list[int] = []
    rows = {}
    for seat in sorted(range(rules.players), key=lambda seat: -seen.floors[seat]):
        hidden = max(variant_of(rules).kept - len(seen.held[seat]), 0)
        rows[seat] = slice(len(limits), len(limits) + hidden)
        limits += [int((values_of(pack) >= seen.floors[seat]).sum())] * hidden
    in_keeps = len(limits)
    limits += [len(pack)] * (CRIB_SIZE - rules.cards_discarded + 1)
    drawn = pack[draw_places(rng, limits, games)]
    if view.phase is Phase.PLAY and view.turn not in (None, view.seat):
        # The seat to play holds a card that fits.
        room, theirs = HIGHEST_COUNT - view.count, rows[view.turn or 0]
        while len(stuck := np.flatnonzero(values_of(drawn[theirs]).min(axis=0) > room)):
            drawn[:, stuck] = pack[draw_places(rng, limits, len(stuck))]
    return {seat: drawn[at] for seat, at in rows.items()}, drawn[in_keeps:]
