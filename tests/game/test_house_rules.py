"""House rules, against a referee that is written from the rules and knows nothing of the engine."""

import json
import random

import numpy as np
import pytest

from cribscore import (
    CribbageError,
    Deal,
    Game,
    Match,
    Rules,
    analyze_discards,
    arena,
    batch,
    bots,
    play_game,
    play_match,
    strategy,
    svg,
)
from cribscore.discard import expert_model
from cribscore.game import skunk_level
from cribscore.strategy.outcomes import skunk_levels
from cribscore.strategy.outcomes.results import goal_of
from tests import oracle

TABLES = [
    {"players": 4, "partners": False},
    {"players": 5},
    {"players": 6},
    {"players": 6, "partners": False},
    {"lowball": True},
    {"players": 4, "lowball": True},
    {"players": 6, "lowball": True},
]


def awards(deal, players):
    """Each seat and its points, in order."""
    seats = [(deal.dealer + step) % players for step in range(1, players + 1)]
    short = {5: seats[-1:], 6: seats[-2:]}.get(players, [])
    for seat in seats:
        assert len(deal.dealt[seat]) == (4 if seat in short else 6 if players == 2 else 5)
    keeps, starter = [list(map(str, keep)) for keep in deal.keeps], str(deal.starter)
    laid = iter([str(e.card) for e in deal.events if type(e).__name__ == "Played"])
    yield deal.dealer, 2 * (starter[0] == "J")
    for seat, _, points in oracle.play_out(keeps, seats[0], lambda cards: next(laid)):
        yield seat, points
    for seat in seats:
        yield seat, oracle.show(keeps[seat], starter)
    crib = [str(card) for thrown in deal.discards for card in thrown]
    assert len(crib) == 4
    yield deal.dealer, oracle.show(crib, starter, crib=True)


def refereed(game, players=2, partners=True, lowball=False):
    scores = [0] * (2 if players in (4, 6) and partners else players)
    for deal in game.deals:
        for seat, points in awards(deal, players):
            side = seat % len(scores)
            scores[side] = min(scores[side] + points, 121)
            if scores[side] == 121:
                return tuple(scores), 1 - side if lowball else side
    return None


@pytest.mark.slow
@pytest.mark.parametrize("terms", TABLES, ids=str)
def test_whole_games(terms):
    rules = Rules(**terms)
    for seed in range(25):
        players = [bots.GreedyBot(), *(bots.RandomBot() for _ in range(rules.players - 1))]
        game = play_game(players if seed < 3 else players[1:2] * rules.players, rules, seed=seed)
        assert (game.scores, game.winner) == refereed(game, **terms)
        assert Game.from_json(game.to_json()).view(1) == game.view(1)
    names = list("ABCDEF"[: rules.players])
    told = game.events[-1].describe(names).split(" win")[0]
    assert [name for name in names if name in told] == names[game.winner :: rules.sides]
    assert svg.board(game, names=names).count('r="7"') == rules.sides
    match = play_match(players, rules, to=2, seed=1)
    assert Match.from_json(match.to_json()).points == match.points
    assert rules.side_of(match.games[1].deals[0].dealer) != match.games[0].winner


@pytest.mark.parametrize("terms", TABLES, ids=str)
def test_every_view_can_be_sampled(terms):
    game, rng = Game(Rules(target=25, **terms), seed=3), random.Random(0)
    while game.winner is None:
        game.step(bots.RandomBot(1))
        view = game.view(rng.randrange(game.rules.players))
        assert view.sample(1).view(view.seat) == view


@pytest.mark.parametrize(
    ("terms", "name"),
    [({"players": 5}, "5 players"), ({"players": 6}, "6 players"), ({"lowball": True}, "lowball")],
)
def test_what_cannot_play_a_game_refuses_it_by_name(terms, name):
    game = Game(Rules(**terms), dealer=0)
    view = game.view(1)
    players = bots.ExpertBot(), bots.QuickBot(), bots.CasualBot()
    for ask in (strategy.advise, batch.observe, *(m for p in players for m in (p.discard, p.play))):
        with pytest.raises(CribbageError, match=name):
            ask(view)
    with pytest.raises(CribbageError, match=name):
        strategy.review(game)


def test_greedy_loses_points_in_lowball():
    result = arena.duel(bots.GreedyBot(), bots.RandomBot(), games=20, rules=Rules(lowball=True))
    assert (result.wins >= 18, result.skunks) == (True, (0, 0))


@pytest.mark.parametrize(
    ("terms", "loser", "points"),
    [
        ({"match_scoring": "2/3/4"}, 91, 2),
        ({"match_scoring": "2/3/4"}, 90, 3),
        ({"match_scoring": "2 / 3 / 4"}, 60, 4),
        ({"match_scoring": "acc", "target": 61}, 31, 2),
        ({"match_scoring": "acc", "target": 61}, 30, 3),
        ({"match_scoring": "skunk", "target": 61, "skunk_lines": (31, 0)}, 31, 1),
        ({"match_scoring": "skunk", "target": 61, "skunk_lines": (31, 0)}, 0, 2),
    ],
)
def test_what_a_win_is_worth(terms, loser, points):
    rules, deal = Rules(**terms), Deal(["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"], "JD")
    game = Game(rules, dealer=0, deals=[deal], scores=(rules.target - 2, loser))
    game.step(bots.RandomBot()), game.step(bots.RandomBot())
    assert (game.winner, game.match_points, game.spread) == (0, points, rules.target - loser)


@pytest.mark.parametrize(
    "terms",
    [
        {"match_scoring": "3/2/1"},
        {"match_scoring": "2/3"},
        {"skunk_lines": (61, 91)},
        {"skunk_lines": (122, 0)},
        {"skunk_lines": 91},
        {"partners": True},
        {"players": 3, "lowball": True},
        {"lowball": True, "skunk_lines": (91, 61)},
    ],
)
def test_rules_that_make_no_sense(terms):
    with pytest.raises(CribbageError):
        Rules(**terms)


def test_an_old_acc_match_keeps_its_points():
    """They were played with the traditional lines."""
    rules = Rules(target=61, match_scoring="acc", skunk_lines=(46, 31))
    match = play_match([bots.GreedyBot(), bots.RandomBot()], rules, to=9, seed=1)
    assert any(31 <= min(game.scores) < 46 for game in match.games)
    data = json.loads(match.to_json())
    for game in data["games"]:
        del game["skunk_level"]
    for terms in (data["rules"], *(game["rules"] for game in data["games"])):
        del terms["partners"], terms["lowball"], terms["skunk_lines"]
    data = {key: value for key, value in data.items() if key not in ("best_of", "dealer")}
    assert Match.from_json(json.dumps(data | {"version": 2})).points == match.points


@pytest.mark.parametrize("game", [{}, {"players": 4}])
def test_chances_of_a_skunk_go_by_the_lines(game):
    def skunk(line):
        return strategy.chances(100, 70, own_crib=True, skunk_lines=(line, 0), **game)

    assert skunk(70).skunk == 0 < skunk(80).skunk < skunk(91).skunk < skunk(121).skunk
    assert skunk(121).skunk == pytest.approx(skunk(121).win)


def test_four_alone_are_advised_and_reviewed():
    rules = Rules(players=4, partners=False, target=31)
    game = play_game(
        [bots.ExpertBot(), bots.QuickBot(), bots.GreedyBot(), bots.RandomBot()], rules, seed=1
    )
    review = strategy.review(game)
    assert review.errors[0] == 0 < review.errors[3]
    assert sum(review.luck) == pytest.approx(0)
    terms = {"players": 4, "partners": False}
    wins = [strategy.chances(0, 0, own_crib=not n, from_dealer=n, **terms).win for n in range(4)]
    assert sum(wins) == pytest.approx(1)
    option = analyze_discards("3C 4C 5D JC KS", own_crib=False, **terms)[0]
    assert option.total == pytest.approx(option.hand - option.crib / 3 + option.pegging)


def test_the_cribs_of_four_alone_are_near_another_engines():
    """From the self-play of github.com/ghug/cribbage-trainer."""
    own = [3.96, 3.95, 4.05, 4.06, 6.38, 4.10, 4.21, 4.34, 4.09, 3.74, 4.19, 3.73, 3.85]
    others = [4.13, 4.28, 4.37, 4.28, 6.52, 4.32, 4.45, 4.46, 4.26, 3.99, 4.41, 4.02, 4.03]
    cribs = expert_model(Rules(players=4, partners=False)).average_cribs
    assert cribs[3] == pytest.approx(own, abs=0.3)
    # Our dealer's throws lift a seven or an eight by a third of a point more than theirs do.
    assert cribs[:3].mean() == pytest.approx(sum(others) / len(others), abs=0.3)


@pytest.mark.parametrize("lines", [(91, 61), (31, 0)])
def test_the_odds_draw_the_skunk_lines_where_the_game_does(lines):
    rules, losers = Rules(skunk_lines=lines), np.arange(121)
    levels = [int(loser < lines[0]) + int(loser < lines[1]) for loser in losers]
    assert skunk_levels(losers, goal_of(rules)).tolist() == levels
    assert [skunk_level(rules, (121, loser), 0) for loser in losers] == levels
