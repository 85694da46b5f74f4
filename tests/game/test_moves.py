"""Moves as values, resigning, and JSON both ways."""

import copy
import json
import random

import jsonschema
import pytest

from cribscore import (
    Claim,
    CribbageError,
    Discard,
    Event,
    Game,
    IllegalMoveError,
    Match,
    Move,
    Play,
    Resign,
    Resigned,
    Rules,
    View,
    Won,
    bots,
    play_game,
    play_match,
    report,
    strategy,
)
from docs.tools.schema import schema_text

GAMES = [
    {},
    {"players": 3, "counting": "muggins"},
    {"players": 4, "partners": False},
    {"players": 5, "counting": "manual"},
    {"players": 6, "lowball": True},
    {"variant": "five-card"},
    {"variant": "five-card", "target": 3},
]
each_game = pytest.mark.parametrize("terms", GAMES, ids=str)


def steps(terms, seed=1):
    """The game before each random move, and at its end."""
    game, rng = Game(Rules(**{"target": 25} | terms), seed=seed), random.Random(seed)
    while game.waiting:
        yield game
        seat = rng.choice(game.waiting)
        game.apply(rng.choice(game.view(seat).moves), seat)
    yield game


def sent(value):
    return json.loads(json.dumps(value.to_dict()))


@each_game
def test_exactly_the_listed_moves_are_legal(terms):
    for game in steps(terms):
        for seat in range(game.rules.players):
            view = game.view(seat)
            pairs = [Discard([a, b]) for a in view.hand for b in view.hand if a < b]
            singles = [kind(card) for card in view.hand for kind in (Play, Discard)]
            for move in [*pairs, *singles, Claim(0), Claim(29)]:
                try:
                    game.copy().apply(move, seat)
                except IllegalMoveError:
                    assert move not in view.moves
                else:
                    assert move in view.moves


@each_game
def test_an_error_is_the_same_whatever_is_hidden(terms):
    for game in steps(terms):
        view = game.view(0)
        twin, card = view.sample(1), game.deals[-1].dealt[1][0]
        for move in (Play(card), Discard([card]), Discard([card, game.deals[-1].starter])):
            errors = []
            for played in (game, twin):
                with pytest.raises(IllegalMoveError) as raised:
                    played.apply(move, 0)
                errors.append(str(raised.value))
            assert errors[0] == errors[1]


@pytest.mark.slow
@each_game
def test_json_both_ways_and_by_the_schema(terms):
    validator = jsonschema.Draft202012Validator(json.loads(schema_text()))
    for game in steps(terms):
        for view in map(game.view, range(game.rules.players)):
            assert View.from_dict(sent(view)) == view
        for move in view.moves[:1]:
            assert Move.from_dict(sent(move)) == move
            validator.validate(sent(move))
    names = list("ABCDEF"[: game.rules.players])
    for event in game.events:
        back = Event.from_dict(sent(event))
        assert (back, back.describe(names)) == (event, event.describe(names))
    match = play_match([bots.RandomBot()] * len(names), game.rules, best_of=1, seed=1)
    for data in (sent(view), json.loads(game.to_json()), json.loads(match.to_json())):
        validator.validate(data)
    assert not validator.is_valid(sent(view) | {"hand": ["5"]})


def test_the_schema_lets_views_and_events_gain_keys_but_not_moves_or_records():
    validator = jsonschema.Draft202012Validator(json.loads(schema_text()))
    game = play_game([bots.GreedyBot()] * 2, Rules(target=10), seed=1)

    def grown(data):
        if isinstance(data, dict):
            return {key: grown(value) for key, value in data.items()} | {"new": 1}
        return list(map(grown, data)) if isinstance(data, list) else data

    for value in (game.view(0), *game.events):
        validator.validate(grown(sent(value)))
    later = grown(sent(game.view(0)))
    assert View.from_dict(later | {"rules": game.rules.to_dict()}) == game.view(0)
    assert tuple(map(Event.from_dict, later["events"])) == game.events
    with pytest.raises(CribbageError, match="rules: unknown key 'new'"):
        View.from_dict(later)  # A rule that is not known would change the game.
    for data in (sent(Play("5H")), json.loads(game.to_json())):
        assert validator.is_valid(data)
        assert not validator.is_valid(data | {"new": 1})


@pytest.mark.parametrize("seat", [2, 9, -1])
def test_a_view_takes_no_event_for_a_seat_that_is_not_at_the_table(seat):
    data = sent(play_game([bots.GreedyBot()] * 2, seed=1, dealer=0).view(0))
    data["events"][1]["seat"] = seat
    with pytest.raises(CribbageError, match=r"view\.events\[1\]\.seat"):
        View.from_dict(data)


def test_a_win_comes_back_from_json_with_its_own_winners():
    for partners, words in ((True, "B, D and F win."), (False, "B wins.")):
        game = Game(Rules(players=6, partners=partners))
        game.apply(Resign(), 0)
        assert View.from_dict(sent(game.view(0))).events[-1].describe("ABCDEF") == words


def test_a_client_keeps_the_events_and_is_advised():
    events = []
    for game in steps({}):
        data = game.view(0).to_dict(since=len(events))
        events += data["events"]
        view = View.from_dict(data | {"events": events})
        if view.moves:
            assert strategy.advise(view) == strategy.advise(game.view(0))
    with pytest.raises(CribbageError, match=r"view\.events: they begin after"):
        View.from_dict(game.view(0).to_dict(since=len(events) - 1))


def test_damaged_data_is_refused_or_is_still_a_view():
    game = next(game for game in steps({}) if len(game.view(0).pile) == 3)
    whole, rng, refused = sent(game.view(0)), random.Random(0), 0
    for _ in range(600):
        place = data = copy.deepcopy(whole)
        while True:
            key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
            if not (isinstance(place[key], dict | list) and place[key] and rng.random() < 0.8):
                break
            place = place[key]
        place[key] = rng.choice([None, -1, 1, 5, 99, True, "5H", "x", [], {}, 1.5, ["KS"]])
        try:
            assert sent(View.from_dict(data)) == data
        except CribbageError as error:
            refused += str(error).startswith("view")
    assert refused > 500


@pytest.mark.parametrize(
    ("kind", "data", "where"),
    [
        (Move, {"type": "fold"}, "move.type"),
        (Move, {"type": "discard", "cards": ["5H", 5]}, r"move.cards\[1\]"),
        (Move, {"type": "claim", "points": 30}, "move: a claim"),
        (Move, {"type": "resign", "seat": 1}, "unknown key 'seat'"),
        (Play, {"type": "resign"}, "move.type"),
        (Event, {"type": "said_go", "seat": 9}, "event.seat"),
        (
            Event,
            {"type": "count_ended", "seat": 0, "score": {"points": 1, "combos": []}},
            "event.score",
        ),
    ],
)
def test_bad_data_is_named(kind, data, where):
    with pytest.raises(CribbageError, match=where):
        kind.from_dict(data)


@pytest.mark.slow
@each_game
def test_anyone_may_resign_at_any_time(terms):
    for number, before in enumerate(steps(terms)):
        game, seat = before.copy(), number % before.rules.players
        if game.winner is not None:
            with pytest.raises(IllegalMoveError, match="over"):
                game.apply(Resign(), seat)
            continue
        assert game.apply(Resign(), seat)[0] == Resigned(seat)
        assert (game.scores, game.resigned, game.view(0).moves) == (before.scores, seat, ())
        assert game.winner not in (None, game.rules.side_of(seat))
        assert Game.from_json(game.to_json()).view(0) == View.from_dict(sent(game.view(0)))
        game.undo()
        assert game.view(seat) == before.view(seat)


@pytest.mark.parametrize(
    ("scores", "seat", "winner", "skunk", "spread"),
    [
        ((100, 60), 1, 0, 1, 40),
        ((100, 39), 1, 0, 2, 61),
        ((100, 40), 1, 0, 1, 60),
        ((115, 85), 1, 0, 0, 30),
        ((115, 84), 1, 0, 1, 31),
        ((56, 25), 0, 1, 0, 0),
        ((0, 0), 0, 1, 0, 0),
        ((100, 60), 0, 1, 0, 0),
        ((70, 10, 70), 1, 2, 0, 0),
        ((80, 10, 70), 1, 0, 0, 10),
    ],
)
def test_who_wins_a_resigned_game(scores, seat, winner, skunk, spread):
    game = Game(Rules(players=len(scores)), scores=scores)
    assert game.apply(Resign(), seat)[1] == Won(winner, skunk_level=skunk)
    assert game.spread == spread
    review = strategy.review(game)
    assert review.errors[seat] == pytest.approx(
        strategy.chances(
            scores[seat],
            [*scores[seat + 1 :], *scores[:seat]],
            own_crib=game.dealer == seat,
            players=len(scores),
            from_dealer=(seat - game.dealer) % len(scores),
        ).win
    )
    assert f"Seat {seat} resigned" in report.html(review)


def test_a_match_of_games_goes_on_after_a_resignation():
    match = Match(Rules(match_scoring="2/3/4"), best_of=3, dealer=1)
    for seat, dealer, points in ((0, 1, (0, 1)), (1, 0, (1, 1)), (1, 1, (2, 1))):
        game = match.next_game()
        game.apply(Resign(), seat)
        assert (game.dealer, match.points) == (dealer, points)
        match = Match.from_json(match.to_json())
    assert match.winner == 0
    for terms in ({"best_of": 4}, {"best_of": 3, "to": 2}, {"dealer": 2}):
        with pytest.raises(CribbageError):
            Match(**terms)


@pytest.mark.slow
def test_a_users_program_passes_strict_mypy(tmp_path):
    api = pytest.importorskip("mypy.api")
    (tmp_path / "program.py").write_text("""
from typing import assert_type
from cribscore import *
def f(move: Move, event: Event) -> None:
    match move:
        case Discard(cards): assert_type(cards, tuple[Card, ...])
        case Play(card): assert_type(card, Card)
        case Claim(points): assert_type(points, int)
    match event:
        case Played(seat, _, _, score): assert_type(score, Score)
        case Won(side) | Resigned(side): assert_type(side, int)
from cribscore import bots
counting: CountingPlayer = bots.CasualBot()
seeded: SeededPlayer = bots.QuickBot()
class Mine:
    def discard(self, view: View) -> Cards: return view.hand[:2]
    def play(self, view: View) -> Card: return view.legal[0]
import numpy as np
Scorekeeper(dealer=0, scores=[94.0, 86.0]), Game(scores=(94.0, np.int64(3)))
both_seeded = [bots.RandomBot(), bots.ExpertBot()]
one_seeded = [bots.GreedyBot(), bots.QuickBot(), bots.CasualBot()]
with_mine = [Mine(), bots.GreedyBot()]
play_game(both_seeded), play_game(one_seeded), play_match(with_mine)
""")
    out, _, status = api.run(["--strict", str(tmp_path / "program.py")])
    assert status == 0, out
