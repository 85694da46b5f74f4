"""Reads a view from JSON data, and checks it by finding a game that gives it."""

import marshal
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any

from cribscore.arguments import whole_number
from cribscore.cards import Card
from cribscore.errors import CribbageError
from cribscore.event import Event, Log, events_in, log_of, require_seats
from cribscore.game.board import Board
from cribscore.game.dealing import Deal
from cribscore.game.events import Dealt, ThreeForLast
from cribscore.game.resuming import game_like
from cribscore.game.rules import Rules, deals_extra_card, hand_sizes, read_terms, variant_of
from cribscore.game.seen import seen_in
from cribscore.game.view import View, view_as_told, view_types
from cribscore.json_data import Node, read_as, tag_of

_NO_FIT = "the cards, the scores and the events do not fit together"
_DEALT = tag_of(Dealt)


def read_view(root: Node) -> View:
    types = view_types()
    nodes = root.fields(*types, others_allowed=True)
    with nodes["rules"].blamed():
        rules = Rules(**read_terms(nodes.pop("rules")))
    *earlier, log = _read_deals(nodes.pop("events"), rules)
    told = {name: read_as(types[name], node) for name, node in nodes.items()}
    _require_within_rules(told, nodes, rules)

    board = Board(told["scores"], told["previous_scores"], told["winner"], told["skunk_level"])
    view = view_as_told(told | {"rules": rules, "board": board, "earlier": (*earlier,), "log": log})
    if not _could_happen(view):
        raise root.error(_NO_FIT)
    # A view works some of its fields out from the others, so those are compared last.
    for name, value in told.items():
        if getattr(view, name) != value:
            raise nodes[name].error(_NO_FIT)
    return view


def _read_deals(node: Node, rules: Rules) -> list[Log]:
    """The events as logs: one for all before the first deal in them, and then one for each deal."""
    events = node.of_type(list)
    starts = [at for at, it in enumerate(events) if type(it) is dict and it.get("type") == _DEALT]
    logs = []
    for first, end in pairwise([0, *starts, len(events)]):
        try:
            saved = marshal.dumps(events[first:end], 2)
        except ValueError:
            raise node.error("they are not plain JSON data") from None
        logs.append(_read_log(saved, node.path, first, rules.players, rules.sides))
    if starts:
        return logs
    if any(isinstance(event, ThreeForLast) for event in events_in(logs[0])):
        return [logs[0], ()]  # The head start won the game, before any deal.
    raise node.error("they begin after the deal did: put the earlier ones first")


@lru_cache(maxsize=256)
def _read_log(saved: bytes, path: str, first: int, players: int, sides: int) -> Log:
    """A client sends the same past deals at every move, so each is read only once.

    They come marshalled, which is the quickest way to make an exact key of plain data.
    """
    events = []
    for at, data in enumerate(marshal.loads(saved), first):
        node = Node(data, f"{path}[{at}]")
        events.append(read_as(Event, node))
        require_seats(events[-1], node.path, players, sides)
    return log_of(events)


def _require_within_rules(told: dict[str, Any], nodes: dict[str, Node], rules: Rules) -> None:
    for name in ("seat", "dealer"):
        with nodes[name].blamed():
            whole_number("it", told[name], 0, rules.players - 1)
    if not all(0 <= seat < rules.players for seat in told["waiting"]):
        raise nodes["waiting"].error(f"expected seats from 0 to {rules.players - 1}")
    for name in ("scores", "previous_scores"):
        if len(told[name]) != rules.sides or not all(0 <= n <= rules.target for n in told[name]):
            raise nodes[name].error(f"expected {rules.sides} scores, up to the target")


def _could_happen(view: View) -> bool:
    # In a game that is over, any seat may have been the next to play.
    for next_to_play in view.waiting[:1] or range(view.rules.players):
        try:
            if game_like(view, *_lowest_deal(view, next_to_play), seed=""):
                return True
        except CribbageError:  # Its cards make no deal, or its scores no start.
            return False
    return False


def _lowest_deal(view: View, next_to_play: int) -> tuple[Deal, list[tuple[Card, ...]]]:
    """A deal and its discards, in which each hidden hand is as low as its gos allow.

    If any deal fits the view, this does: the next to play has the best chance of a card that fits.
    """
    rules, seen = view.rules, seen_in(view)
    kept, keeps, pack = variant_of(rules).kept, seen.held, seen.unseen

    def take_lowest(seat: int, most: int) -> None:
        fitting = (card for card in pack if card.value >= seen.floors[seat])
        for card in [*islice(fitting, max(min(most, kept - len(keeps[seat])), 0))]:
            keeps[seat].append(card)
            pack.remove(card)

    take_lowest(next_to_play, 1)
    for seat in sorted(range(rules.players), key=seen.floors.__getitem__, reverse=True):
        take_lowest(seat, kept)
    rest = iter(seen.crib + pack)
    throws = [
        view.discards if seat == view.seat else tuple(islice(rest, size - kept))
        for seat, size in enumerate(hand_sizes(rules, view.dealer))
    ]
    extra = list(islice(rest, deals_extra_card(rules)))
    hands = [[*keep, *throw] for keep, throw in zip(keeps, throws, strict=True)]
    return Deal(hands, view.starter or next(rest, ""), *extra), throws
