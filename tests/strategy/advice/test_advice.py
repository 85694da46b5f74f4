import random
from collections import Counter
from itertools import combinations
from statistics import mean

import numpy as np
import pytest

from benchmarks import finishes
from cribscore import (
    DECK,
    CribbageError,
    Deal,
    Game,
    Phase,
    Played,
    Rules,
    analyze_discards,
    bots,
    explain_hand,
)
from cribscore.discard import EXPERT
from cribscore.game.view import events_of_this_deal
from cribscore.scoring import index_of
from cribscore.scoring.ranks import rank_sets
from cribscore.strategy import advise, win_probability
from cribscore.strategy.advice import advise_discard, advise_play
from cribscore.strategy.advice.ranking import ranked
from cribscore.strategy.hidden import KnownCards, from_view
from cribscore.strategy.outcomes import position_in_game
from cribscore.strategy.outcomes.estimate import Estimate
from cribscore.strategy.search.beliefs import present_playouts
from cribscore.strategy.search.expectimax import ends_of_play, net_pegging, points_of_cards
from cribscore.strategy.search.showdown import crib_in
from cribscore.strategy.search.tactics import Tactics
from tests import oracle
from tests.helpers import TWENTY_NINE, outside_cases, positions, texts
from tests.strategy.search.test_beliefs import beliefs_in


def laid(view):
    return [event for event in events_of_this_deal(view) if isinstance(event, Played)]


def ranks(choices):
    return [oracle.RANKS[choice.cards[0].rank - 1] for choice in choices]


@pytest.mark.parametrize(("seed", "target"), [(0, 121), (1, 61), (2, 31), (3, 9), (4, 2), (5, 1)])
def test_every_position_of_random_play_gets_a_ranked_answer(seed, target):
    for game in positions(seed, target=target):
        view = game.view(game.turn)
        choices = advise(view)
        assert len(choices) == (15 if view.phase is Phase.DISCARD else len(view.legal))
        worth = [(choice.win, choice.points) for choice in choices]
        assert all(a.win >= b.win - 1e-4 for a, b in combinations(choices, 2))
        for choice in choices:
            assert sum(choice.parts.values()) == pytest.approx(choice.points, abs=1e-8)
            assert choice.skunk <= choice.win <= 1 - choice.skunked + 1e-9
            assert choice.match_points == pytest.approx(2 * choice.win - 1)
        assert all(0 <= win <= 1 and abs(points) < 40 for win, points in worth)

        standpoint = {
            "own_crib": view.own_crib,
            "my_score": view.scores[view.seat],
            "their_score": view.scores[1 - view.seat],
            "target": target,
        }
        if view.phase is Phase.DISCARD:
            assert advise_discard(view.hand, **standpoint) == choices
        else:
            played = [event.card for event in laid(view)]
            known = {"starter": view.starter, "discards": view.discards}
            assert advise_play(view.keep, played, **known, **standpoint) == choices


def endings(target, seeds):
    """Views with a real choice, in which the opponent has one card left, or none."""
    for seed in seeds:
        for game in positions(seed, target=target):
            view = game.view(game.turn)
            if view.cards_left[1 - view.seat] <= 1 and len(view.hand) == 2 == len(view.legal):
                yield view


def enumerate_ending(view, first):
    """`(chance, scores in order)` for each card that the opponent may hold. I am seat 0."""
    lines = beliefs_in(view)
    for keep, weight in zip(lines.their_keep, lines.weight / lines.weight.sum(), strict=True):
        theirs = [oracle.RANKS[rank] for rank in rank_sets(4)[keep]]
        for event in laid(view):
            if event.seat != view.seat:
                theirs.remove(str(event.card)[0])
        hands, pile, seat, points = oracle.lay(
            [texts(view.hand), theirs], texts(view.pile), 0, first
        )
        rest = oracle.play_out(hands, seat, min, pile)
        yield weight, [(0, points), *((seat, points) for seat, _, points in rest)]


def test_points_in_small_endings_are_the_enumerated_ones():
    views = [view for view in endings(121, range(9)) if max(view.scores) < 105]
    assert len(views) > 30
    for view in views:
        for choice in advise(view):
            expected = sum(
                chance * sum(-points if seat else points for seat, points in scores)
                for chance, scores in enumerate_ending(view, str(choice.cards[0]))
            )
            assert choice.points == pytest.approx(expected, abs=1e-5)


def test_winning_chances_in_small_endings_are_the_enumerated_ones():
    """A pone whose hand is enough loses only if the dealer pegs out first."""
    in_doubt = 0
    for view in endings(7, range(1500)):
        needs = [7 - view.scores[seat] for seat in (view.seat, 1 - view.seat)]
        if view.own_crib or explain_hand(view.keep, view.starter).points < needs[0]:
            continue
        for choice in advise(view):
            expected = 0
            for chance, scores in enumerate_ending(view, str(choice.cards[0])):
                short = needs.copy()
                for seat, points in scores:
                    short[seat] -= points * (min(short) > 0)
                expected += chance * (short[1] > 0)
            assert choice.win == pytest.approx(expected, abs=1e-6)
            in_doubt += 0.01 < expected < 0.99
    assert in_doubt >= 5


def test_needing_one_point_it_takes_a_sure_peg_over_a_better_average():
    position = {"keep": "3-7-8-Q", "played": "Q", "own_crib": True, "starter": "J"}
    best, *others = advise_play(**position, my_score=120, their_score=119)
    assert (best.cards[0].rank, best.win) == (12, 1)
    assert (best.points, best.replies) == (2, ())  # Nothing scores after the end.
    assert others[0].win < 1
    assert advise_play(**position)[0].cards[0].rank != 12


def test_any_peg_that_ends_the_game_is_a_certain_win():
    sure = 0
    for seed in range(60):
        for game in positions(seed, scores=(120, 100), dealer=seed % 2):
            view = game.view(0)
            if game.turn == 0 and view.phase is Phase.PLAY:
                pile = texts(view.pile)
                pegs = [c for c in view.legal if oracle.last_card_points([*pile, str(c)])]
                if pegs:
                    choices = advise(view)
                    assert choices[0].win == 1
                    assert all(choice.win == 1 for choice in choices if choice.cards[0] in pegs)
                    sure += 1
    assert sure > 10


def test_a_go_rules_out_the_cards_that_would_have_fitted():
    game = Game(dealer=1, deals=[Deal(["KH QH 2C AC 9D 9S", "5D 8S 9C TS 3D 3S"], "7H")])
    game.discard("9D 9S"), game.discard("3D 3S")
    for card in ("KH", "5D", "QH"):
        game.play(card)
    lines = present_playouts(from_view(game.view(0)), Tactics(EXPERT), None)
    for keep in rank_sets(4)[lines.their_keep].tolist():
        keep.remove(4)
        assert min(keep) + 1 > 6


@pytest.mark.parametrize("scores", [(0, 0), (86, 94), (115, 115), (119, 118), (120, 110)])
@pytest.mark.slow
def test_discards_average_out_to_the_table_of_winning_chances(scores):
    """Two separate routes to one number."""
    rng, mine, theirs = random.Random(0), *scores
    hands = [rng.sample(DECK, 6) for _ in range(250)]
    for own_crib in (False, True):
        advice = (
            advise_discard(h, own_crib=own_crib, my_score=mine, their_score=theirs) for h in hands
        )
        wins = [choices[0].win for choices in advice]
        assert mean(wins) == pytest.approx(
            win_probability(mine, theirs, own_crib=own_crib), abs=0.03
        )


def test_discard_points_are_the_analysis_plus_pegging():
    nets = {o.discard: o.net for o in analyze_discards("AC 2D 3H 5S KC KD", own_crib=True)}
    pegging = {
        " ".join(texts(choice.cards)): choice.points - nets[choice.cards]
        for choice in advise_discard("AC 2D 3H 5S KC KD", own_crib=True)
    }
    assert all(0 < worth < 3 for worth in pegging.values())
    assert pegging["KC KD"] > pegging["AC 2D"]


def test_four_from_home_the_pone_gives_up_points_for_a_sure_four():
    hand = "2C 3D 8H 9S QC KD"
    least = {o.discard: min(o.hand_odds) for o in analyze_discards(hand, own_crib=False)}
    early = advise_discard(hand, own_crib=False)[0]
    late = advise_discard(hand, own_crib=False, my_score=117, their_score=110)[0]
    assert least[early.cards] < 4 <= least[late.cards]
    assert late.points < early.points


def test_flush_preference_is_what_the_analysis_keeps():
    rng = random.Random(1)
    keeps = [
        analyze_discards(rng.sample(DECK, 6), own_crib=n % 2 == 0)[0].keep for n in range(1500)
    ]
    flush = [len({c.suit for c in k}) == 1 for k in keeps if len({c.rank for c in k}) == 4]
    assert mean(flush) / (1 - mean(flush)) * 63 == pytest.approx(
        EXPERT.rates.flush_preference, rel=0.25
    )


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"played": "K"}, "your turn"),
        ({"played": "9"}, "not your turn"),
        ({"played": "9-9-9-9"}, "your turn|past 31"),
        ({"played": "9-9", "starter": "9", "discards": "9-9"}, "fifth nine"),
        ({"played": "J-A-K"}, "card 3 .*you could play"),
        ({"played": "7-8-J-9"}, "card 4 .*past 31"),
        ({"played": "6-A-7-A-9-A-J-A"}, "over after 8"),
        ({"keep": "6-7-9"}, "must be 4 cards"),
        ({"discards": "3"}, "must be 2 cards"),
        ({"keep": "6H 7H 9H JH", "starter": "6H"}, "twice"),
        ({"my_score": 121}, "past the target"),
        ({"their_score": 61, "target": 61}, "past the target"),
        ({"my_score": -1}, "at least 0"),
        ({"target": 1001}, "1 to 1000"),
        ({"own_crib": 0}, "seat number"),
    ],
)
def test_impossible_positions_are_refused(change, reason):
    position = {"keep": "6-7-9-J", "played": "9-9", "own_crib": False, "starter": "6"}
    with pytest.raises(CribbageError, match=reason):
        advise_play(**position | change)


@pytest.mark.slow
def test_bare_ranks_read_every_position_or_say_that_it_is_ambiguous():
    read = 0
    for game in (game for seed in range(4) for game in positions(seed)):
        view = game.view(game.turn)
        if view.phase is Phase.PLAY:
            keep, played = (
                [str(c)[0] for c in cs] for cs in (view.keep, [e.card for e in laid(view)])
            )
            try:
                choices = advise_play(
                    keep, played, own_crib=view.own_crib, starter=str(view.starter)[0]
                )
            except CribbageError as error:
                if "ambiguous" not in str(error):
                    raise
            else:
                assert sorted(ranks(choices)) == sorted(str(card)[0] for card in view.legal)
                read += 1
    assert read > 250


def test_advise_refuses_views_that_owe_no_move_it_knows():
    game = Game(dealer=0, deals=[TWENTY_NINE])
    game.discard("AH 3S")
    with pytest.raises(CribbageError, match="not seat 1's turn"):
        advise(game.view(1))
    with pytest.raises(CribbageError, match="takes a View"):
        advise(game)


def best_net_points(worlds, my_hand, pile, first=None):
    """Expectimax by the oracle, against a random opponent. `worlds` are (weight, their hand)."""

    def onward(worlds, my_hand, pile, seat):
        if seat is None:
            return 0
        if seat == 0:
            return best_net_points(worlds, my_hand, pile)
        cards = {card for _, hand in worlds for card in oracle.playable(hand, pile)}
        return sum(after(worlds, my_hand, pile, 1, card) for card in cards)

    def after(worlds, my_hand, pile, seat, card):
        seen, total = {}, 0
        for weight, hand in worlds:
            if seat == 1:
                options = set(oracle.playable(hand, pile))
                if card not in options:
                    continue
                weight /= len(options)
            hands, now, turn, points = oracle.lay([my_hand, hand], pile, seat, card)
            total += weight * (-points if seat else points)
            seen.setdefault((tuple(hands[0]), tuple(now), turn), []).append((weight, hands[1]))
        return total + sum(onward(rest, *state) for state, rest in seen.items())

    cards = [first] if first else oracle.playable(my_hand, pile)
    return max(after(worlds, my_hand, pile, 0, card) for card in cards)


def test_the_search_takes_my_best_later_cards():
    anyone, tried = Tactics(EXPERT, lays_anything=True), 0
    for game in positions(3):
        view = game.view(game.turn)
        if view.phase is Phase.PLAY and (len(view.hand), sum(view.cards_left)) == (3, 5):
            position, shown = from_view(view), [str(c)[0] for c in from_view(view).their_cards]
            start, worlds = present_playouts(position, anyone, None), []
            for keep, weight in zip(start.their_keep, start.weight, strict=True):
                hand = Counter(oracle.RANKS[rank] for rank in rank_sets(4)[keep]) - Counter(shown)
                worlds.append((weight, list(hand.elements())))
            for card, points in points_of_cards(position, anyone).items():
                expected = best_net_points(worlds, texts(view.hand), texts(view.pile), str(card))
                assert points == pytest.approx(expected, abs=1e-6)
                tried += 1
    assert tried > 15


@pytest.mark.parametrize("my_score", [95, 118])
def test_the_opponent_takes_any_card_that_wins(my_score):
    deal = Deal(["5H 6D 7C 9S 2C KD", "AH 3S 7D 8C QH KH"], "4S")
    game = Game(dealer=1, deals=[deal], scores=(my_score, 119))
    game.discard("2C KD"), game.discard("AH 3S")
    start = beliefs_in(game.view(0))
    for choice in advise(game.view(0)):
        can_win = [
            any(
                oracle.last_card_points([str(choice.cards[0]), oracle.RANKS[rank]]) for rank in keep
            )
            for keep in rank_sets(4)[start.their_keep]
        ]
        taken = sum(reply.chance for reply in choice.replies if reply.points)
        # Where no finish is solved, the rarest keeps are sampled.
        assert taken == pytest.approx(start.weight @ can_win, abs=0.01 if my_score < 100 else 1e-9)
        assert choice.win <= 1 - taken + 1e-9


@pytest.mark.parametrize("own_crib", [False, True])
def test_the_crib_in_the_play_averages_out_to_the_analysis(own_crib):
    option = analyze_discards("2C 3D 7H 8S 9C KD", own_crib=own_crib)[0]
    means = [
        crib_in(KnownCards(option.keep, option.discard, cut), own_crib, EXPERT) @ range(30)
        for cut in option.by_starter
    ]
    assert mean(means) == pytest.approx(option.crib, abs=0.03)


def test_three_cards_of_a_suit_warn_of_a_flush():
    """The pone needs 4 in the show, and I am out after it. Four such hands in five flush."""

    def chance(led):
        played = f"{led[0]} 5S {led[1]} 5D {led[2]}"
        position = {"starter": "KS", "own_crib": True, "my_score": 108, "their_score": 117}
        return advise_play("5S 5D JC QC", played, **position)[0].win

    assert chance(["AH", "2H", "7H"]) == pytest.approx(chance(["AH", "2C", "7H"]) / 5, rel=0.1)


def test_a_card_that_wins_at_once_comes_first_and_keeps_the_skunk():
    scores = {"my_score": 119, "their_score": 88}
    best, *others = advise_play("JH KS QD QS", "KC", own_crib=True, starter="2C", **scores)
    assert (texts(best.cards), best.win, best.skunk, best.points) == (["KS"], 1, 1, 2)
    assert all(choice.skunk < 1 for choice in others)


def test_a_card_that_can_lose_is_not_called_certain():
    known = {"starter": "6C", "discards": "TC JD", "my_score": 118, "their_score": 106}
    choices = advise_play("5D QD KD 2S", "4D 2S 7H", own_crib=True, **known)
    assert all(0 < choice.win < 1 for choice in choices)
    assert "over 99.9%" in repr(choices[0])


@pytest.mark.slow
def test_no_legal_play_overturns_what_is_called_certain():
    proved = 0
    for seed in range(150):
        for game in positions(seed, scores=(108 + seed % 12, 114), dealer=seed % 2):
            seat, view = game.turn, game.view(game.turn)
            best = advise(view)[0] if view.phase is Phase.PLAY and len(view.hand) < 4 else None
            if best and best.win in (0, 1) and best.parts["now"] < 121 - view.scores[seat]:
                proved += 1
                twin = view.sample(seed)
                players = {seat: bots.ExpertBot(), 1 - seat: bots.RandomBot(seed)}
                while twin.turn is not None:
                    twin.step(players[twin.turn])
                assert (twin.winner == seat) == best.win
    assert proved > 100


def test_match_points_rank_by_the_skunk_when_the_game_is_lost():
    position = {"cards": "2C 3D 7H 8S 9C KD", "own_crib": False, "my_score": 83, "their_score": 116}
    choices = advise_discard(**position, match_scoring="skunk")
    assert choices[0].skunked == min(choice.skunked for choice in choices)
    assert choices[0].match_points == pytest.approx(-1 - choices[0].skunked, abs=1e-4)
    with pytest.raises(CribbageError, match="'lurch', 'skunk', 'acc', 'plain'"):
        advise_discard(**position, match_scoring="muggins")


@pytest.mark.parametrize(
    ("scheme", "plain", "skunk"),
    [("plain", 1, 1), ("lurch", 1, 1), ("skunk", 1, 2), ("acc", 2, 3)],
)
@pytest.mark.parametrize("own_crib", [False, True])
@pytest.mark.parametrize("scores", [(100, 104), (80, 110), (110, 80)])
def test_match_points_are_those_of_the_scheme(scheme, plain, skunk, own_crib, scores):
    position = {"own_crib": own_crib, "match_scoring": scheme}
    position |= {"my_score": scores[0], "their_score": scores[1]}
    played = "4" if own_crib else ""
    for choice in (
        *advise_discard("2C 3D 7H 8S 9C KD", **position),
        *advise_play("2-7-8-9", played, starter="Q", **position),
    ):
        expected = plain * (2 * choice.win - 1) + (skunk - plain) * (choice.skunk - choice.skunked)
        assert choice.match_points == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("my_score", "is_lost"), [(117, True), (118, False)])
def test_the_proof_of_a_sure_thing_allows_for_nobs(my_score, is_lost):
    """Their kings will put them out. My hand is 2, or 3 if my jack is of the starter's suit."""
    position = {"own_crib": False, "starter": "8", "my_score": my_score, "their_score": 119}
    (choice,) = advise_play("2-9-9-J", "9 K 9 2 K", **position)
    assert (choice.win == 0) == is_lost


@pytest.mark.slow
def test_the_outside_solutions_of_close_finishes():
    for figure in finishes.against_solutions(outside_cases("finishes.jsonl")):
        # The benchmark aims for a loss of 0.7. This guards what has been reached.
        assert figure.value <= (1.3 if "lost" in figure.work else figure.at_most), figure


@pytest.mark.parametrize("to_go", [(3, 3), (5, 11)])
@pytest.mark.slow
def test_both_seats_do_not_expect_to_win_a_close_finish(to_go):
    discards, first_cards, *_ = finishes.stated_totals(to_go, deals=150)
    assert max(abs(discards - 1), abs(first_cards - 1)) < 0.06


def test_a_defender_takes_the_last_card_that_is_worst_for_me():
    """Against one known hand, my second card as dealer is then worth its minimax."""

    def minimax(hands, pile, seat, first=None):
        if seat is None:
            return 0
        values = []
        for card in [first] if first else oracle.playable(hands[seat], pile):
            rest, now, turn, points = oracle.lay(hands, pile, seat, card)
            values.append((-points if seat else points) + minimax(rest, now, turn))
        return (min if seat else max)(values)

    tactics, tried = Tactics(EXPERT), 0
    for game in positions(3):
        view = game.view(game.turn)
        if view.phase is Phase.PLAY and (len(view.hand), sum(view.cards_left)) == (3, 5):
            theirs = game.view(1 - view.seat)
            start = present_playouts(from_view(view), tactics, None)
            start = start.select(np.flatnonzero(start.their_keep == index_of(theirs.keep)))
            ends = ends_of_play(start, tactics, None, net_pegging, they_defend=True)
            hands, pile = [texts(view.hand), texts(theirs.hand)], texts(view.pile)
            by_rank = {card.rank: minimax(hands, pile, 0, str(card)) for card in sorted(view.legal)}
            assert net_pegging(ends).tolist() == list(by_rank.values())
            tried += 1
    assert tried > 5


@pytest.mark.parametrize("scores", [(0, 110), (110, 0), (3, 118)])
@pytest.mark.parametrize("scheme", ["plain", "skunk"])
@pytest.mark.parametrize("own_crib", [False, True])
def test_in_a_decided_game_no_points_are_given_up_for_a_billionth(scores, scheme, own_crib):
    terms = {"my_score": scores[0], "their_score": scores[1], "match_scoring": scheme}
    best, *others = advise_discard("5H 5D 6C 7S JH KD", own_crib=own_crib, **terms)
    for other in others:
        gaps = (getattr(best, name) - getattr(other, name) for name in ("win", "skunk", "skunked"))
        if max(map(abs, gaps)) < 1e-6:
            assert best.points >= other.points
    if scores == (0, 110) and own_crib:
        assert texts(best.cards) == ["JH", "KD"]


def test_a_sure_win_comes_before_an_all_but_sure_one_with_more_points():
    def estimate(card, points, is_certain):
        return Estimate((card,), {"now": points}, np.eye(6)[0], None, is_certain=is_certain)

    at = position_in_game(Rules(), 0, 1, (118, 101))
    best, other = ranked([estimate(DECK[0], 5, False), estimate(DECK[1], 0, True)], at)
    assert (best.win, best.points) == (1, 0)
    assert 1 - 1e-4 < other.win < 1
