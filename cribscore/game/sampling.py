"""What a view tells of the hidden cards, and the game that it makes with a guess at them.

A seat that was passed over at a count of 25 holds nothing under a seven: its *floor* is 7.
"""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cribscore.arguments import whole_number
from cribscore.cards import DECK, Card
from cribscore.errors import CribbageError, IllegalMoveError
from cribscore.event import Event, log_of, require_seats
from cribscore.game.board import Board
from cribscore.game.dealing import Deal
from cribscore.game.events import Claimed, Dealt, Shown, ThreeForLast, points_of, scorer_of
from cribscore.game.game import Game, game_of
from cribscore.game.moves import moves_in
from cribscore.game.rules import Rules, deals_extra_card, hand_sizes, read_terms, variant_of
from cribscore.game.running import RunningGame
from cribscore.game.start import read_opening
from cribscore.game.state import DealState
from cribscore.game.view import View, earlier_logs, events_of_this_deal, view_as_told, view_types
from cribscore.json_data import Node, read_as
from cribscore.scoring import HIGHEST_COUNT, CountEnded, Played, SaidGo, Score, seats_after

# A try fails only if the seat to play is given no card that fits, which is at worst 39 times in 40.
_MOST_TRIES = 1000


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
        elif isinstance(event, SaidGo) and last is not None:
            floors[event.seat] = max(floors[event.seat], HIGHEST_COUNT - last.count + 1)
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


def game_like(
    view: View, deal: Deal, discards: Sequence[tuple[Card, ...]], seed: str
) -> Game | None:
    """The view's moves, made on this deal. None if the view cannot have come from it."""
    events = events_of_this_deal(view)
    rules, board = view.rules, _opening_board(view)
    scores = board.scores if board.winner is None else None
    game = RunningGame(read_opening(rules, seed, view.dealer, scores, [deal]))
    game.now = DealState(rules, deal, view.dealer, board, earlier_logs(view))
    try:
        for seat, move in moves_in(events, discards):
            game.apply(move, seat)
    except IllegalMoveError:
        return None
    if game.now.board.skunk_level != view.skunk_level:
        game.now.keep_stored_result()
    return game_of(game) if game.now.view(view.seat) == view else None


def any_game_like(view: View, rng: random.Random, seed: str) -> Game | None:
    """With every holding that fits equally likely. None if there is none."""
    rules, seen = view.rules, seen_in(view)
    sizes, kept = hand_sizes(rules, view.dealer), variant_of(rules).kept
    for _ in range(_MOST_TRIES):
        pack, keeps = rng.sample(seen.unseen, len(seen.unseen)), [[*held] for held in seen.held]
        # The seats with the least choice go first, which leaves every draw as likely as another.
        for seat in sorted(range(rules.players), key=seen.floors.__getitem__, reverse=True):
            fitting = (card for card in pack if card.value >= seen.floors[seat])
            keeps[seat] += islice(fitting, max(kept - len(keeps[seat]), 0))
            pack = [card for card in pack if card not in keeps[seat]]
        rest = iter(rng.sample(seen.crib, len(seen.crib)) + rng.sample(pack, len(pack)))
        throws = [
            view.discards if seat == view.seat else tuple(islice(rest, size - kept))
            for seat, size in enumerate(sizes)
        ]
        extra = list(islice(rest, deals_extra_card(rules)))
        hands = [[*keep, *throw] for keep, throw in zip(keeps, throws, strict=True)]
        if game := game_like(view, Deal(hands, view.starter or next(rest), *extra), throws, seed):
            return game
    return None


def _opening_board(view: View) -> Board:
    """The scores as the deal began, by taking its points off again."""
    scores = list(view.scores)
    scoring = [event for event in events_of_this_deal(view) if points_of(event)]
    if view.winner is not None and view.resigned is None:
        if not scoring:
            return Board(view.scores, view.previous_scores, view.winner, view.skunk_level)
        # The board stops at the target, so the winning points cannot be taken off.
        home = scores.index(view.rules.target)
        scores[home] = view.previous_scores[home]
        scoring.pop()
    for event in scoring:
        scores[view.rules.side_of(scorer_of(event))] -= points_of(event)
    return Board(tuple(scores), view.previous_scores)


def read_view(root: Node) -> View:
    """From its JSON data, which is checked by finding a game that gives it."""
    nodes = root.fields(*view_types())
    with nodes["rules"].blamed():
        rules = Rules(**read_terms(nodes.pop("rules")))
    told = {name: read_as(view_types()[name], node) for name, node in nodes.items()}
    events = told["events"]
    for at, event in enumerate(events):
        require_seats(event, f"view.events[{at}]", rules.players, rules.sides)
    starts = [at for at, event in enumerate(events) if isinstance(event, Dealt)]
    if not starts and not any(isinstance(event, ThreeForLast) for event in events):
        raise nodes["events"].error("they begin after the deal did: put the earlier ones first")
    for name in ("seat", "dealer"):
        with nodes[name].blamed():
            whole_number("it", told[name], 0, rules.players - 1)
    for name in ("scores", "previous_scores"):
        if len(told[name]) != rules.sides or not all(0 <= n <= rules.target for n in told[name]):
            raise nodes[name].error(f"expected {rules.sides} scores, up to the target")
    start = starts[-1] if starts else len(events)
    board = Board(told["scores"], told["previous_scores"], told["winner"], told["skunk_level"])
    logs = {"earlier": (log_of(events[:start]),), "log": log_of(events[start:])}
    view = view_as_told(told | logs | {"rules": rules, "board": board})
    # Nonsense can fail anywhere on the way, and every such failure means the same.
    with suppress(CribbageError, LookupError, StopIteration, TypeError, ValueError):
        if any_game_like(view, random.Random(0), ""):
            wrong = [name for name, value in told.items() if getattr(view, name) != value]
            if not wrong:
                return view
            root = nodes[wrong[0]]
    raise root.error("the cards, the scores and the events do not fit together")
