"""The record format, as docs/records.md describes it. Every version must load for ever."""

import json
import re
from collections.abc import Sequence
from typing import Any, TypedDict

from cribscore.cards import card_text
from cribscore.errors import CribbageError, quote
from cribscore.game.dealing import Deal
from cribscore.game.engine import GameEngine
from cribscore.game.moves import Claim, Discard, Move, Play, Resign, cards_in_move
from cribscore.game.rules import Rules, read_terms, traditional_lines, variant_of
from cribscore.game.start import read_opening
from cribscore.json_data import Node, read_versioned, write_document

_VERBS = {Discard: "discards", Play: "plays", Claim: "claims", Resign: "resigns"}
NEWEST_VERSION = 4
# The version that brought each key which the first did not have.
_ADDED_IN = {
    **dict.fromkeys(("head_start", "variant", "counting"), 2),
    **dict.fromkeys(("best_of", "dealer", "partners", "lowball", "skunk_lines"), 3),
    "skunk_level": 4,
}


class DealData(TypedDict):
    hands: list[str]
    starter: str
    extra: str | None
    moves: list[str]


class GameData(TypedDict):
    rules: Rules
    seed: str
    first_dealer: int
    cut_for_deal: bool
    starting_scores: tuple[int, ...]
    head_start: bool
    meta: dict[str, Any]
    scripted_deals: int
    deals: list[DealData]
    scores: tuple[int, ...]
    skunk_level: int | None


class MatchData(TypedDict):
    rules: Rules
    to: int
    best_of: int | None
    dealer: int | None
    seed: str
    meta: dict[str, Any]
    games: list[GameData]
    points: tuple[int, ...]


def fields_of(node: Node, kind: type, version: int = NEWEST_VERSION) -> dict[str, Node]:
    return node.fields(*_keys_of(kind, version))


def _keys_of(kind: type, version: int) -> list[str]:
    return [key for key in kind.__annotations__ if _ADDED_IN.get(key, 1) <= version]


def dump(kind: str, body: dict[str, Any]) -> str:
    return write_document({"format": f"cribscore-{kind}", "version": NEWEST_VERSION, **body})


def load(kind: str, text: str | bytes) -> tuple[Node, int]:
    return read_versioned(text, kind, NEWEST_VERSION)


def meta_data(meta: object) -> object:
    if not isinstance(meta, dict):
        raise CribbageError(f"cannot save meta: it must be a dict, not {quote(meta)}")
    return meta


def game_data(game: GameEngine, meta: object) -> dict[str, Any]:
    rules, opening, played = game.rules, game.opening, (*game.finished, game.now)
    deals = [_deal_data(deal.deal, deal.moves()) for deal in played]
    deals += [_deal_data(deal, ()) for deal in opening.deals[len(played) :]]
    return {
        "rules": rules.to_dict(),
        "seed": opening.seed,
        "first_dealer": played[0].dealer,
        "cut_for_deal": opening.dealer is None,
        "starting_scores": opening.scores or (0,) * rules.sides,
        "head_start": opening.scores is None,
        "meta": meta_data(meta),
        "scripted_deals": len(opening.deals),
        "deals": deals,
        "scores": game.now.board.scores,
        "skunk_level": game.now.board.skunk_level,
    }


def read_rules(node: Node, version: int) -> Rules:
    with node.blamed():
        rules = Rules(**read_terms(node, _keys_of(Rules, version)))
    # Before version 3, every scheme had these lines.
    return rules if version > 2 else rules.replace(skunk_lines=traditional_lines(rules.target))


def read_game(node: Node, version: int) -> tuple[GameEngine, dict[str, Any]]:
    """A game and its `meta`. It is replayed, to check that all follows from its start."""
    fields = fields_of(node, GameData, version)
    entries = fields["deals"].entries()
    scripted = fields["scripted_deals"].of_type(int)
    if not 0 <= scripted <= len(entries):
        raise fields["scripted_deals"].error(f"{quote(scripted)} is not a number of these deals")
    first_dealer = fields["first_dealer"].of_type(int)
    rules = read_rules(fields["rules"], version)
    with node.blamed():
        opening = read_opening(
            rules,
            fields["seed"].of_type(str),
            None if fields["cut_for_deal"].of_type(bool) else first_dealer,
            _starting_scores(fields, rules),
            [_read_deal(entry)[0] for entry in entries[:scripted]],
        )
    game, meta = GameEngine(opening), fields["meta"].of_type(dict)
    if game.now.dealer != first_dealer:
        raise fields["first_dealer"].error("this is not the seat that wins the seed's cut")
    _replay(game, fields["deals"])
    _check_result(game, fields["scores"], fields.get("skunk_level"))
    return game, meta


def _replay(game: GameEngine, deals: Node) -> None:
    entries = deals.entries()
    for number, entry in enumerate(entries):
        deal, moves = _read_deal(entry)
        if number > len(game.finished):
            if moves or number >= len(game.opening.deals):
                raise entry.error("the game does not reach this deal")
        elif deal != game.now.deal:
            raise entry.error("these are not the cards that the seed deals")
        for move in moves:
            if number != len(game.finished):
                raise move.error("this deal is already over")
            with move.blamed():
                game.apply(*_read_move(move))
    if len(entries) <= len(game.finished):
        raise deals.error(f"deal {len(entries)} is missing")


def _check_result(game: GameEngine, scores: Node, skunk_level: Node | None) -> None:
    """A record before version 4 has no `skunk_level`, and its resignation keeps the older rule."""
    board = game.now.board
    if tuple(score.of_type(int) for score in scores.entries()) != board.scores:
        raise scores.error(f"the moves give {list(board.scores)}")
    if skunk_level is None:
        game.now.keep_stored_result()
        return
    stored = None if skunk_level.value is None else skunk_level.of_type(int)
    if stored != board.skunk_level:
        game.now.keep_stored_result()
    if stored != game.now.board.skunk_level:
        raise skunk_level.error(f"the moves give {json.dumps(board.skunk_level)}")


def _starting_scores(fields: dict[str, Node], rules: Rules) -> tuple[int, ...] | None:
    scores = tuple(score.of_type(int) for score in fields["starting_scores"].entries())
    if "head_start" not in fields or not fields["head_start"].of_type(bool):
        return scores
    if scores != (0,) * rules.sides or not variant_of(rules).head_start:
        raise fields["head_start"].error("only a five-card game from no score has one")
    return None


def _deal_data(deal: Deal, moves: Sequence[tuple[int, Move]]) -> DealData:
    return {
        "hands": [card_text(hand) for hand in deal.hands],
        "starter": str(deal.starter),
        "extra": None if deal.extra is None else str(deal.extra),
        "moves": [_move_text(seat, move) for seat, move in moves],
    }


def _move_text(seat: int, move: Move) -> str:
    what = move.points if isinstance(move, Claim) else card_text(cards_in_move(move))
    return f"{seat} {_VERBS[type(move)]} {what}".rstrip()


def _read_deal(node: Node) -> tuple[Deal, list[Node]]:
    fields = fields_of(node, DealData)
    hands = [hand.of_type(str) for hand in fields["hands"].entries()]
    extra = None if fields["extra"].value is None else fields["extra"].of_type(str)
    with node.blamed():
        return Deal(hands, fields["starter"].of_type(str), extra), fields["moves"].entries()


def _read_move(node: Node) -> tuple[Move, int]:
    number, verb, what = [*node.of_type(str).split(None, 2), "", "", ""][:3]
    if re.fullmatch("[0-5]", number):
        seat, verb = int(number), verb.lower()
        if verb == _VERBS[Resign] and not what:
            return Resign(), seat
        if verb == _VERBS[Discard] and what:
            return Discard(what), seat
        if verb == _VERBS[Play] and what:
            return Play(what), seat
        if verb == _VERBS[Claim] and re.fullmatch(r"[0-9]{1,9}\s*", what):
            return Claim(int(what)), seat
    raise node.error(f"expected a move such as '0 plays 5H', found {quote(node.value)}")
