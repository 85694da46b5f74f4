"""The record format, as docs/records.md describes it. Version 1 must load for ever."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from cribscore.cards.card import Card
from cribscore.cards.parse import card_text
from cribscore.errors import CribbageError, quote
from cribscore.game import documents
from cribscore.game.dealing import Deal
from cribscore.game.documents import Node
from cribscore.game.rules import Rules
from cribscore.game.state import Move
from cribscore.game.view import Phase

if TYPE_CHECKING:
    from cribscore.game.game import Game

VERSION = 1
_KINDS = ("game", "match")
_VERBS = {Phase.DISCARD: "discards", Phase.PLAY: "plays"}


def dump(kind: str, body: dict[str, Any]) -> str:
    return documents.write({"format": f"cribscore-{kind}", "version": VERSION, **body})


def load(kind: str, text: str | bytes) -> Node:
    """A record's body, once its format and version have been checked."""
    root = documents.read(text)
    body = dict(root.of_type(dict))
    found = body.pop("format", None)
    if found != f"cribscore-{kind}":
        for other in _KINDS:
            if found == f"cribscore-{other}":
                raise root.error(f"this is a {other}, not a {kind}")
        raise root.error(f"'format' must be 'cribscore-{kind}', found {quote(found)}")
    version = Node(body.pop("version", None), "version")
    if version.of_type(int) > VERSION:
        raise version.error(
            f"{quote(version.value)} is newer than this cribscore reads ({VERSION}): upgrade it"
        )
    if version.value < 1:
        raise version.error(f"there is no version {quote(version.value)}")
    return Node(body)


def meta_data(meta: object) -> object:
    if not isinstance(meta, dict):
        raise CribbageError(f"cannot save meta: it must be a dict, not {quote(meta)}")
    return meta


def game_data(game: Game) -> dict[str, Any]:
    played = (*game._finished, game._now)
    deals = [_deal_data(state.deal, state.moves) for state in played]
    deals += [_deal_data(deal, ()) for deal in game._scripted[len(played) :]]
    return {
        "rules": asdict(game.rules),
        "seed": game._seed,
        "first_dealer": played[0].dealer,
        "cut_for_deal": bool(game._cuts),
        "starting_scores": played[0].opening_board.scores,
        "meta": meta_data(game.meta),
        "scripted_deals": len(game._scripted),
        "deals": deals,
        "scores": game.scores,
    }


def _deal_data(deal: Deal, moves: tuple[Move, ...]) -> dict[str, Any]:
    return {
        "hands": [card_text(hand) for hand in deal.hands],
        "starter": str(deal.starter),
        "extra": None if deal.extra is None else str(deal.extra),
        "moves": [f"{move.seat} {_VERBS[move.phase]} {card_text(move.cards)}" for move in moves],
    }


def read_rules(node: Node) -> Rules:
    fields = node.fields("players", "target", "match_scoring")
    with node.blamed():
        return Rules(**{name: field.value for name, field in fields.items()})


def read_game(node: Node, new_game: Callable[..., Game]) -> Game:
    """Replay a game's record, checking that all it says follows from its start and its moves."""
    fields = node.fields(
        *("rules", "seed", "first_dealer", "cut_for_deal", "starting_scores"),
        *("meta", "scripted_deals", "deals", "scores"),
    )
    entries = fields["deals"].entries()
    scripted = fields["scripted_deals"].of_type(int)
    if not 0 <= scripted <= len(entries):
        raise fields["scripted_deals"].error(f"{quote(scripted)} is not a number of these deals")
    first_dealer = fields["first_dealer"].of_type(int)
    with node.blamed():
        game = new_game(
            read_rules(fields["rules"]),
            seed=fields["seed"].of_type(str),
            dealer=None if fields["cut_for_deal"].of_type(bool) else first_dealer,
            scores=fields["starting_scores"].of_type(list),
            deals=(_read_deal(entry)[0] for entry in entries[:scripted]),
        )
    if game.dealer != first_dealer:
        raise fields["first_dealer"].error("this is not the seat that wins the seed's cut")
    game.meta = fields["meta"].of_type(dict)

    for number, entry in enumerate(entries):
        deal, moves = _read_deal(entry)
        if number > len(game._finished):
            if moves or number >= scripted:
                raise entry.error("the game does not reach this deal")
        elif deal != game._now.deal:
            raise entry.error("these are not the cards that the seed deals")
        for move in moves:
            if number != len(game._finished):
                raise move.error("this deal is already over")
            _make_move(game, move)
    if len(entries) <= len(game._finished):
        raise fields["deals"].error(f"deal {len(entries)} is missing")
    if [score.of_type(int) for score in fields["scores"].entries()] != list(game.scores):
        raise fields["scores"].error(f"the moves give {list(game.scores)}")
    return game


def _read_deal(node: Node) -> tuple[Deal, list[Node]]:
    fields = node.fields("hands", "starter", "extra", "moves")
    hands = [hand.of_type(str) for hand in fields["hands"].entries()]
    extra = None if fields["extra"].value is None else fields["extra"].of_type(str)
    with node.blamed():
        return Deal(hands, fields["starter"].of_type(str), extra), fields["moves"].entries()


def _make_move(game: Game, node: Node) -> None:
    with node.blamed():
        match node.of_type(str).split(None, 2):
            case ["0" | "1" | "2" | "3" as seat, verb, cards] if verb.lower() in _VERBS.values():
                if verb.lower() == _VERBS[Phase.DISCARD]:
                    game.discard(cards, seat=int(seat))
                else:
                    game.play(Card(cards), seat=int(seat))
            case _:
                raise node.error(f"expected a move such as '0 plays 5H', found {quote(node.value)}")
