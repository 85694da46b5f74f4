"""Draws the cards that a seat has not seen, so that they fit all that it has.

A seat that was passed over at a count of 25 holds nothing under a seven: its *floor* is 7. Hands
are drawn from the highest floor down, which makes every possible holding equally likely. What
floors cannot express, such as that the seat to play has a card that fits, is met by drawing again.
"""

import random
from collections.abc import Iterable
from typing import NamedTuple

from cribscore.cards import DECK, Card
from cribscore.errors import CribbageError, IllegalMoveError
from cribscore.event import Event
from cribscore.game.board import Board, points_of, scorer_of
from cribscore.game.dealing import Deal, derive, seed_text
from cribscore.game.events import Claimed, Shown
from cribscore.game.game import Game, make_move, resumed
from cribscore.game.history import moves_in
from cribscore.game.rules import deals_extra_card, variant_of
from cribscore.game.view import View, events_of_this_deal, sample_views_by
from cribscore.scoring import HIGHEST_COUNT, CountEnded, Played, Score, seats_after

_MOST_DRAWS = 10_000


class Seen(NamedTuple):
    """What a view tells of this deal's cards. Lists are by seat."""

    opening_board: Board
    held: list[list[Card]]  # Known to have been kept, whether laid or not.
    floors: list[int]  # The lowest value that a seat's other cards can have.
    crib: list[Card]  # Known to be in the crib, other than this seat's discards.
    unseen: list[Card]


def floors_in(events: Iterable[Event], players: int, turn: int | None) -> list[int]:
    """By seat. `turn` is the seat to play next, or None if that is not known."""
    floors = [1] * players
    last: Played | None = None

    def passed_over(next_seat: int | None) -> None:
        """Everyone from the last card to `next_seat` was stuck. With None, all were."""
        if last is not None and last.count < HIGHEST_COUNT:
            for seat in seats_after(last.seat, players):
                if seat == next_seat:
                    break
                floors[seat] = max(floors[seat], HIGHEST_COUNT - last.count + 1)

    for event in events:
        if isinstance(event, Played):
            passed_over(event.seat)
            last = event
        elif isinstance(event, CountEnded):
            passed_over(None)
            last = None
    if turn is not None:
        passed_over(turn)
    return floors


def seen_in(view: View) -> Seen:
    players, events = view.rules.players, events_of_this_deal(view)
    held: list[list[Card]] = [[] for _ in range(players)]
    # A card that wins may have ended its count too, though the events stop before saying so.
    ended = () if view.turn is not None or view.pile else (CountEnded(0, Score([])),)
    floors, crib = floors_in((*events, *ended), players, view.turn), []
    shown = [(view.turn, view.to_count, view.counting_crib)] if view.to_count else []
    for event in events:
        if isinstance(event, Played):
            held[event.seat].append(event.card)
        elif isinstance(event, Shown | Claimed):
            shown.append((event.seat, event.cards, event.crib))
    for seat, cards, is_crib in shown:
        if is_crib:
            crib = [card for card in cards if card not in view.discards]
        elif seat is not None:
            held[seat] = list(cards)
    held[view.seat] = list(view.keep or view.hand)
    known = {view.starter, *view.discards, *crib, *(card for cards in held for card in cards)}
    return Seen(_opening_board(view), held, floors, crib, [c for c in DECK if c not in known])


def sample(view: View, seed: int | str | None) -> Game:
    text, seen, events = seed_text(seed), seen_in(view), events_of_this_deal(view)
    rng = random.Random(derive(text, "sample", 0, 16))
    earlier = view.events[: len(view.events) - len(events)]
    # Not the seed itself, which may be that of the real game.
    later_deals = derive(text, "sample", 1, 16).hex()
    for _ in range(_MOST_DRAWS):
        deal, discards = _draw(view, seen, rng)
        game = resumed(view.rules, later_deals, deal, view.dealer, seen.opening_board, earlier)
        try:
            for move in moves_in(events, discards):
                make_move(game, move)
        except IllegalMoveError:
            continue
        if game.view(view.seat) == view:
            return game
    raise CribbageError("no deal fits this view: only Game.view can make one")


def _draw(view: View, seen: Seen, rng: random.Random) -> tuple[Deal, list[tuple[Card, ...]]]:
    rules, pack = view.rules, seen.unseen.copy()
    keeps = [cards.copy() for cards in seen.held]
    for seat in sorted(range(rules.players), key=lambda seat: -seen.floors[seat]):
        hidden = max(variant_of(rules).kept - len(keeps[seat]), 0)
        possible = [card for card in pack if card.value >= seen.floors[seat]]
        for card in rng.sample(possible, hidden):
            keeps[seat].append(card)
            pack.remove(card)
    rng.shuffle(pack)
    pack += rng.sample(seen.crib, len(seen.crib))
    discards = [
        view.discards
        if seat == view.seat
        else tuple(pack.pop() for _ in range(rules.cards_discarded))
        for seat in range(rules.players)
    ]
    extra = pack.pop() if deals_extra_card(rules) else None
    hands = [(*keep, *thrown) for keep, thrown in zip(keeps, discards, strict=True)]
    return Deal(hands, view.starter or pack.pop(), extra), discards


def _opening_board(view: View) -> Board:
    """The scores as the deal began, by taking its points off again."""
    scores = list(view.scores)
    scoring = [event for event in events_of_this_deal(view) if points_of(event)]
    if view.winner is not None:
        if not scoring:
            return Board(view.scores, view.previous_scores, view.winner)
        # The board stops at the target, so the winning points cannot be taken off.
        scores[view.winner] = view.previous_scores[view.winner]
        scoring.pop()
    for event in scoring:
        scores[view.rules.side_of(scorer_of(event))] -= points_of(event)
    return Board(tuple(scores), view.previous_scores)


sample_views_by(sample)
