"""A scorekeeper that is told what the table sees, against games in which every card is known."""

import copy
import json
import pickle
import random
from itertools import combinations_with_replacement

import numpy as np
import pytest

from cribscore import (
    Announced,
    Claimed,
    CountEnded,
    CribbageError,
    Event,
    Game,
    IllegalMoveError,
    Muggins,
    Pegged,
    Phase,
    Played,
    Rules,
    SaidGo,
    Scorekeeper,
    Shown,
    StarterTurned,
    Won,
    bots,
    play_game,
)
from cribscore.game.table_deal import _IMPOSSIBLE_SHOWS
from cribscore.scoring import hand_tables
from tests import oracle

KINDS = [
    {},
    {"players": 3},
    {"players": 4},
    {"players": 4, "partners": False, "counting": "manual"},
    {"players": 5, "counting": "muggins"},
    {"players": 6, "match_scoring": "skunk"},
    {"players": 6, "partners": False},
    {"lowball": True, "target": 61},
    {"variant": "five-card"},
    {"variant": "five-card", "counting": "muggins"},
    {"variant": "five-card", "target": 3},
]
each_kind = pytest.mark.parametrize("terms", KINDS, ids=str)


class Miscounter(bots.RandomBot):
    def claim(self, view):
        return self._random.randrange(12)


def seeded_game(terms, seed):
    rules = Rules(**terms)
    players = [Miscounter() for _ in range(rules.players)]
    return play_game(players, rules, seed=seed, dealer=seed % rules.players)


def steps_in(game, keeper, spell=lambda card: card):
    """Each step that the table saw, as a method's name and its arguments."""
    for event in game.events:
        match event:
            case StarterTurned(_, card):
                yield "cut", (spell(card),), {}
            case Played(seat, card):
                assert keeper.turn == seat
                yield "lay", (spell(card),), {}
            case SaidGo(seat):
                assert keeper.turn == seat
                yield "go", (), {}
            case CountEnded(seat) if keeper.pile:
                assert keeper.turn == seat
                yield "go", (), {}
            case Shown(seat, cards, crib):
                assert (keeper.turn, keeper.counting_crib) == (seat, crib)
                is_all_laid = not crib and game.rules.variant == "six-card"
                yield "show", () if is_all_laid else ([*map(spell, cards)],), {}
            case Claimed(_, cards, _, claimed):
                yield "show", ([*map(spell, cards)],), {"claim": claimed}


def state_of(keeper):
    names = "phase turn dealer count pile starter scores previous_scores winner events"
    return [getattr(keeper, name) for name in names.split()]


def check_against_games(terms, seeds):
    for seed in seeds:
        game = seeded_game(terms, seed)
        keeper = Scorekeeper(game.rules, dealer=game.deals[0].dealer)
        told = list(keeper.events)
        for name, given, named in steps_in(game, keeper, str if seed % 2 else lambda card: card):
            told += getattr(keeper, name)(*given, **named)
        assert tuple(told) == keeper.events == game.events
        for name in ("scores", "winner", "skunk_level", "match_points", "phase", "turn", "dealer"):
            assert getattr(keeper, name) == getattr(game, name)
        assert keeper.previous_scores == game.view(0).previous_scores


@each_kind
def test_it_keeps_the_score_of_a_game(terms):
    check_against_games(terms, range(12))


@pytest.mark.slow
@each_kind
def test_it_keeps_the_score_of_thousands_of_games(terms):
    check_against_games(terms, range(12, 512))


@pytest.mark.parametrize("terms", [{}, {"players": 6}, {"variant": "five-card"}], ids=str)
def test_ranks_and_points_alone_give_the_same_scores(terms):
    for seed in range(10):
        game = seeded_game(terms, seed)
        keeper = Scorekeeper(game.rules, dealer=game.deals[0].dealer)
        shows = (event.score.points for event in game.events if isinstance(event, Shown))
        for name, given, _ in steps_in(game, keeper, lambda card: str(card)[0]):
            getattr(keeper, name)(*([next(shows)] if name == "show" else given))
        assert (keeper.scores, keeper.winner) == (game.scores, game.winner)
        sent = json.loads(json.dumps([event.to_dict() for event in keeper.events]))
        assert [str(Event.from_dict(data)) for data in sent] == list(map(str, keeper.events))


@each_kind
def test_every_step_is_undone_and_a_refusal_changes_nothing(terms):
    game, rng = seeded_game({"target": 40} | terms, 3), random.Random(0)
    keeper = Scorekeeper(game.rules, dealer=game.deals[0].dealer)
    tries = [("go",), ("show",), ("show", 19), ("show", "AS 2S 3S 4S"), ("cut", "5"), ("lay", "K")]
    before = []
    for name, given, named in steps_in(game, keeper):
        before.append(state_of(keeper))
        for other, *arguments in [*tries, ("peg", 0, rng.randrange(-3, 50))]:
            try:
                getattr(keeper, other)(*arguments)
            except CribbageError:
                pass
            else:
                keeper.undo()
            assert state_of(keeper) == before[-1]
        getattr(keeper, name)(*given, **named)
    assert keeper.events == game.events
    for twin in (pickle.loads(pickle.dumps(keeper)), copy.copy(keeper), keeper):
        for state in reversed(before):
            twin.undo()
            assert state_of(twin) == state
        with pytest.raises(IllegalMoveError, match="no step"):
            twin.undo()


def told(steps, rules=None, **start):
    """Seat 0 deals. The first word is the starter, and the rest are cards and gos."""
    keeper = Scorekeeper(rules, dealer=0, **start)
    starter, *play = steps.split()
    keeper.cut(starter)
    for word in play:
        keeper.go() if word == "go" else keeper.lay(word)
    return keeper


ALL_LAID = "5S 4H AS 5H 2S 6C AD 2D 3D"  # The pone's hand is worth 12, and the dealer's 8.


@pytest.mark.parametrize(
    ("steps", "refused", "reason"),
    [
        ("5S", "5S", "5S has been seen"),
        ("5S KH 2D", "KH", "KH has been seen"),
        ("5S 5 5H 5", "5", "fifth"),
        ("5 5 5 5", "5D", "fifth"),
        ("2 K Q 5", "7", "from 25 to 32"),
        ("2", "go", "at 0: any card fits"),
        ("2 K 5 6", "go", "at 21: any card fits"),
        ("2 K Q 5 go go", "6", "seat 0 said go at 25, when it could have laid 6"),
        ("2 K Q 5 go go 7", "A", "seat 1 said go at 25"),
        ("2 K Q 2 go 9 10 K", "9", "seat 0 said go at 22"),
        (ALL_LAID, "9", "no card can be laid: seat 1's hand is to be shown"),
        (ALL_LAID, "go", "nobody can say go"),
        ("2", "5H 6H", "must be 1 card"),
    ],
)
def test_what_cannot_be_true_is_refused(steps, refused, reason):
    keeper = told(steps)
    before = state_of(keeper)
    with pytest.raises(CribbageError, match=reason):
        keeper.go() if refused == "go" else keeper.lay(refused)
    assert state_of(keeper) == before


def test_gos_cannot_need_more_ten_cards_than_the_pack_has():
    """At 22, four of six players say go. They hold 15 cards, so only one more ten can be seen."""
    steps = "2 K Q 2 go go go go"
    assert told("2 K 9 3 go go go go", Rules(players=6)).count == 22
    with pytest.raises(IllegalMoveError, match="seat 1 cannot say go at 22: too few high cards"):
        told(steps, Rules(players=6))
    with pytest.raises(IllegalMoveError, match="seat 3 cannot hold K"):
        told("2 K 9 3 go go go go 9 K", Rules(players=6))


def test_no_go_is_asked_of_a_seat_with_no_cards():
    keeper = told("5 K Q 2 go A A")
    assert (keeper.turn, keeper.count, keeper.scores) == (0, 0, (0, 3))
    keeper.lay("Q")
    assert keeper.turn == 0


def test_nothing_counts_after_the_winning_point():
    keeper = told(ALL_LAID, scores=(110, 110))
    assert keeper.show()[-1] == Won(1)
    for step in (keeper.show, keeper.go, lambda: keeper.peg(0, 20), lambda: keeper.cut("5")):
        with pytest.raises(IllegalMoveError, match="the game is over"):
            step()


@pytest.mark.parametrize(
    ("counting", "claim", "kinds", "gains"),
    [
        ("automatic", 12, [Shown], (0, 12)),
        ("automatic", 10, [Claimed], (0, 10)),
        ("automatic", 14, [Claimed], (0, 12)),
        ("manual", None, [Claimed], (0, 12)),
        ("muggins", np.float64(10), [Claimed, Muggins], (2, 10)),
    ],
)
def test_points_for_cards_that_are_known_are_a_claim(counting, claim, kinds, gains):
    keeper = told(ALL_LAID, Rules(counting=counting))
    before = keeper.scores
    assert list(map(type, keeper.show(claim))) == kinds
    assert tuple(np.subtract(keeper.scores, before)) == gains


def test_suits_may_come_with_the_show():
    keeper = told("5S 4 A J 2 6 A 2 3")
    with pytest.raises(CribbageError, match="is worth 7, 8, 11 or 13, .* or its cards with"):
        keeper.show()
    assert (
        keeper.show("2S 4S 6S JS")[0].score.points == 13
    )  # Two fifteens, a run, a flush and nobs.
    with pytest.raises(IllegalMoveError, match="2S has been seen"):
        keeper.show("AH AD 2S 3D")
    assert keeper.show()[0].score.points == 8  # With a pair and no jack, no suit could matter.
    assert told("5 4 A J 2 6 A 2 3").show()[0].score.points == 7
    assert told("5 4 A J 2 6 A 2 3").show("2-4-6-J flush")[0].score.points == 11


@pytest.mark.parametrize(
    ("hands_shown", "given", "reason"),
    [
        (0, "4H 5H 6C 2C", "seat 1 laid 2D"),
        (0, "4H 5H 6C 2D 5S", "must be 4 cards, found 5.*leave out the starter"),
        (0, "4-5-6-2 flush", "no flush"),
        (0, 30, "from 0 to 29"),
        (0, True, "from 0 to 29"),
        (2, None, "seat 0's crib has not all been seen"),
        (2, "KH KD KS 5S", "5S has been seen"),
        (2, "KH KD KS 3D", "3D has been seen"),
        (2, 19, "never worth 19"),
    ],
)
def test_a_show_that_cannot_be_true_is_refused(hands_shown, given, reason):
    keeper = told(ALL_LAID)
    for _ in range(hands_shown):
        keeper.show()
    before = state_of(keeper)
    with pytest.raises(CribbageError, match=reason):
        keeper.show(given)
    assert state_of(keeper) == before


def test_the_points_that_are_refused_are_those_which_no_hand_has():
    hands, _ = hand_tables()
    assert set(_IMPOSSIBLE_SHOWS[4]) == set(range(30)) - set(
        np.flatnonzero(np.bincount(hands.ravel().astype(np.uint8)))
    )


def test_and_in_five_card_those_which_no_three_cards_have():
    made = set()
    for *ranks, cut in (
        (*held, cut)
        for held in combinations_with_replacement(oracle.RANKS, 3)
        for cut in oracle.RANKS
    ):
        for suits in ("CDHS", "CCCS", "CCCC", "CDHC", "CDHD", "CDHH"):
            cards = list(map(str.__add__, (*ranks, cut), suits))
            if len(set(cards)) == 4:
                made.add(oracle.show(cards[:3], cards[3]))
    assert set(_IMPOSSIBLE_SHOWS[3]) == set(range(30)) - made
    with pytest.raises(IllegalMoveError, match="3 cards and a starter are never worth 29"):
        told("5S KH QH 9H go go", Rules(variant="five-card")).show(29)


@pytest.mark.parametrize(
    ("steps", "claim", "outcome"),
    [
        ("KS 4H AS 5H 2S 6C AD 2 3D", 2, (5, 2)),  # It is worth 7, whatever the suit of the two.
        ("KS 4H AS 5H 2S 6C AD 2 3D", "9", (2, 7)),
        ("5 4 A 5 2 6 A 2 3", 8, (4, 8)),
        ("5 4 A 5 2 6 A 2 3", 12, (0, 12)),
        ("5 4 A 5 2 6 A 2 3", 16, (0, 16)),
        ("5 4 A 5 2 6 A 2 3", 29, "is worth 12 or 16, .*: give its points$"),
        ("5 JS AC 2S 2C 3H AD 4H 3C", None, "is worth 8 or 9, .*: give its points$"),
        ("5 JS AC 2S 2C 3H AD 4H 3C", 9, (0, 9)),
    ],
)
def test_a_claim_for_bare_ranks_is_checked_as_far_as_it_can_be(steps, claim, outcome):
    keeper = told(steps, Rules(counting="muggins"))
    before = keeper.scores
    if isinstance(outcome, str):
        with pytest.raises(CribbageError, match=outcome):
            keeper.show(claim)
    else:
        keeper.show(claim)
        assert tuple(np.subtract(keeper.scores, before)) == outcome


def test_points_for_cards_that_were_not_seen_are_pegged_as_given():
    keeper = told(ALL_LAID)
    keeper.show(), keeper.show()
    assert keeper.show(" 12 ")[0] == Announced(0, True, 12)


def test_a_card_that_was_never_laid_may_show_that_a_go_was_false():
    keeper = told("2S KH QH 5H go go", Rules(variant="five-card"))
    with pytest.raises(IllegalMoveError, match="not all been seen"):
        keeper.show()
    with pytest.raises(IllegalMoveError, match="said go at 25, when it could have laid 6D"):
        keeper.show("KH 5H 6D")
    assert keeper.show("KH 5H 7D")[0].score.points == 2


def test_a_peg_moves_either_way():
    keeper = Scorekeeper(Rules(players=4), dealer=0, scores=[10.0, np.int8(20)])
    assert keeper.peg(2, 5) == (Pegged(2, 5),)
    keeper.peg(0, -2)
    assert (keeper.scores, keeper.previous_scores) == ((13, 20), (10, 20))
    keeper.peg(0, -13)
    assert (keeper.scores, keeper.previous_scores, keeper.phase) == (
        (0, 20),
        (0, 20),
        Phase.DISCARD,
    )
    for seat, points in ((0, -1), (4, 1), (0, 1.5)):
        with pytest.raises(CribbageError):
            keeper.peg(seat, points)
    assert keeper.peg(3, 500)[-1] == Won(1, skunk_level=2)
    assert (keeper.scores, keeper.match_points) == ((0, 121), 2)


@pytest.mark.parametrize(
    "arguments", [{"dealer": 2}, {"dealer": None}, {"scores": [121, 0]}, {"rules": Game()}]
)
def test_bad_arguments(arguments):
    with pytest.raises(CribbageError):
        Scorekeeper(**{"dealer": 0} | arguments)
