"""Advice, checks and reviews for three players, four players, five-card and any target."""

from itertools import combinations

import numpy as np
import pytest

from benchmarks.opponents import dealt
from benchmarks.other_games import crib_error, self_played
from cribscore import CountEnded, Played, SaidGo, batch, bots, score_hand, strategy
from cribscore.cards.card import DECK
from cribscore.discard import Seating, expert_model
from cribscore.discard.analysis import analyze_discards
from cribscore.errors import CribbageError
from cribscore.game.game import Game
from cribscore.game.rules import Rules
from cribscore.game.view import Phase
from cribscore.report.reviews import luck_account
from cribscore.report.wording import names_of
from cribscore.strategy import advise, review
from cribscore.strategy.advice import (
    LEAST_WIN,
    advise_discard,
    advise_play,
    rank_moves,
)
from cribscore.strategy.advice.typed_play import from_cards
from cribscore.strategy.grading import check_deal
from cribscore.strategy.outcomes import chances
from cribscore.strategy.rollouts.hidden_cards import draw_hidden
from tests.helpers import KIND_NAMES, KINDS, positions

each_game = pytest.mark.parametrize(
    "kind", [*KINDS[1:], {"players": 4, "partners": False}], ids=[*KIND_NAMES[1:], "alone"]
)


def terms_of(view):
    rules, side = view.rules, view.rules.side_of(view.seat)
    mine, *theirs = view.scores[side:] + view.scores[:side]
    return {
        "own_crib": view.own_crib,
        "my_score": mine,
        "their_score": theirs if len(theirs) > 1 else theirs[0],
        "target": rules.target,
        "players": rules.players,
        "variant": rules.variant,
        "partners": rules.partners,
        "from_dealer": (view.seat - view.dealer) % rules.players,
    }


def written(events):
    said = (e for e in events if isinstance(e, Played | SaidGo | CountEnded))
    words = [
        str(e.card) if isinstance(e, Played) else "go" * bool(isinstance(e, SaidGo) or e.score)
        for e in said
    ]
    return " ".join(words)


@each_game
def test_the_crib_is_that_of_real_cards_dealt_to_the_model(kind):
    rules = Rules(**kind)
    for from_dealer in range(rules.players):
        assert crib_error(rules, from_dealer, from_dealer, deals=60_000) < 0.06


def test_four_players_cribs_are_near_a_published_table():
    """From self-play without partners, by github.com/ghug/cribbage-trainer."""
    published = [3.96, 3.95, 4.05, 4.06, 6.38, 4.10, 4.21, 4.34, 4.09, 3.74, 4.19, 3.73, 3.85]
    own = expert_model(Rules(players=4)).average_cribs[3]
    # Here a partner feeds the crib too.
    assert 0 < np.mean(own - published) < 0.5
    assert np.corrcoef(own, published)[0, 1] > 0.98


@each_game
def test_arrays_of_throws_agree_with_the_analysis(kind):
    rules, hands = Rules(**kind), dealt(np.random.default_rng(0), 24, 5)
    places = np.arange(24) % rules.players
    own = places % rules.sides == 0
    for given in (places, None):
        values = batch.discard_values(hands, own_crib=own, from_dealer=given, pegging=True, **kind)
        for row, ids in enumerate(hands):
            hand, place = [DECK[id] for id in ids], None if given is None else given[row]
            analysis = analyze_discards(hand, own_crib=own[row], from_dealer=place, **kind)
            totals = {frozenset(option.discard): option.total for option in analysis}
            expected = [totals[frozenset(t)] for t in combinations(hand, rules.cards_discarded)]
            assert values["total"][row] == pytest.approx(expected, abs=0.001)


@each_game
def test_advice_is_the_same_from_a_view_from_its_sample_and_from_typed_cards(kind):
    for game in positions(3, target=30, **kind):
        view = game.view(game.turn)
        if len(game.deals) > 1:
            break
        advice = advise(view)
        assert advice == advise(view.sample(1).view(view.seat))
        if view.phase is Phase.DISCARD:
            assert advise_discard(view.hand, **terms_of(view)) == advice
            terms = {name: terms_of(view)[name] for name in ("own_crib", "from_dealer")}
            best = analyze_discards(view.hand, pegging=True, **terms, **kind)[0]
            assert max(choice.points for choice in advice) == pytest.approx(best.total)
        else:
            known = {"starter": view.starter, "discards": view.discards}
            assert advise_play(view.keep, written(view.events), **known, **terms_of(view)) == advice


@each_game
def test_a_check_agrees_with_the_review_at_every_seat(kind):
    rules = Rules(match_scoring="plain", **kind)
    game = Game(rules, seed=5, scores=(20, 9, 14, 17)[: rules.sides])
    views = [game.view(seat) for seat in range(rules.players)]
    while len(game.deals) == 1:
        game.step(bots.CasualBot(0.3, seed=len(game.events)))
    deal, reviewed = game.deals[0], review(game)
    for seat, view in enumerate(views):
        check = check_deal(
            deal.dealt[seat],
            discards=deal.discards[seat],
            starter=deal.starter,
            played=written(deal.events),
            **terms_of(view),
        )
        own = [decision.loss for decision in reviewed.decisions if decision.view.seat == seat]
        assert [decision.loss for decision in check.decisions] == own
        assert reviewed.errors[seat] == pytest.approx(sum(own))
        assert check.pegged[0] == deal.to_dict()[f"pegging_{seat}"]
    assert sum(reviewed.luck[: rules.sides]) == pytest.approx(0)
    assert reviewed.luck[-1] == reviewed.luck[rules.side_of(rules.players - 1)]
    now = chances(**terms_of(game.view(0))).win
    assert reviewed.win == now
    assert f"{now:.1%}" == luck_account(reviewed, names_of(game))[1][-1]


@each_game
def test_the_chances_before_a_deal_are_those_of_games_played_out(kind):
    rules = Rules(**kind)
    for needs in ((35, 50, 42, 45), (14, 9, 20, 16), (3, 4, 6, 5), (15, 48, 52, 50)):
        scores = [rules.target - need for need in needs[: rules.sides]]
        view = Game(rules, dealer=0, scores=scores).view(0)
        games = batch.Games(4000, seed=0, players=rules.players, variant=rules.variant)
        games._rules = rules  # Only its observations have no room for four sides.
        by_place = np.roll(scores, -1)[:, None].repeat(4000, axis=1)
        games._settle([games._deal(np.arange(4000), np.zeros(4000, np.int8), by_place)])
        while not games.done.all():
            games.step(games.suggest())
        is_skunk = np.sort(games.scores)[:, -2] < 0.75 * rules.target
        won = games.winner == 0
        seen = won.mean(), (won & is_skunk).mean(), (~won & is_skunk).mean()
        assert chances(**terms_of(view)) == pytest.approx(seen, abs=0.04), needs


@each_game
def test_a_card_that_wins_is_sure(kind):
    rules = Rules(**kind)
    keep = "5-6-9-K" if rules.variant == "six-card" else "5-6-9"
    terms = {"starter": "2", "own_crib": rules.sides == 2, "my_score": rules.target - 2, **kind}
    terms["their_score"] = (3, 4, 5)[: rules.sides - 1]
    best, *others = advise_play(keep, "Q", **terms)
    assert (best.cards[0].rank, best.win, best.points) == (5, 1, 2)
    assert all(choice.win < 1 for choice in others)
    with pytest.raises(CribbageError, match="not your turn|yours"):
        advise_play(keep, "Q", **terms | {"from_dealer": 1, "own_crib": False})


def test_a_partners_hand_counts_for_me_and_the_order_of_counting_matters():
    near = {"my_score": 115, "their_score": 115, "players": 4}
    leader, dealer, third = (
        advise_discard("2-4-8-Q-K", own_crib=place == 0, from_dealer=place, **near)[0].win
        for place in (1, 0, 3)
    )
    # My hand is all but empty, so I do best where my partner is the first to count.
    assert third > leader + 0.1
    assert third > dealer > leader


def test_an_open_question_is_refused_with_what_would_settle_it():
    three = {"own_crib": False, "players": 3}
    with pytest.raises(CribbageError, match="where you sit"):
        advise_discard("3-4-5-J-K", **three)
    deal = {"discards": "3", "starter": "8", "from_dealer": 1, **three}
    with pytest.raises(CribbageError, match='"go" wherever'):
        check_deal("3-6-7-J-K", played="K Q 6 A", **deal)
    check = check_deal("3-6-7-J-K", played="K Q 6 go go A", **deal)
    assert [event.seat for event in check.events if isinstance(event, Played)] == [0, 1, 2, 2]


@each_game
def test_the_experts_own_moves_are_seldom_mistakes_on_other_draws(kind):
    _, mistakes = self_played(Rules(target=45, **kind), 0)
    assert len(mistakes) > 10
    assert sum(mistakes) <= 1


@each_game
def test_the_margin_of_a_sample_is_how_far_other_draws_move_it(kind):
    rules, moved = Rules(match_scoring="plain", **kind), []
    for seed in range(40):
        view = Game(rules, seed=seed).view(0)
        best, second, *_ = rank_moves(view)
        again = {c.cards: c.win for c in rank_moves(view, salt="again")}
        margin = max(best.sampling_margins(second)[0], LEAST_WIN)
        moved.append((best.win - second.win - again[best.cards] + again[second.cards]) / margin)
        for share, is_noise in ((0.9, True), (1.1, False)):
            rival = second._changed(skunk=best.skunk, skunked=best.skunked)
            rival = rival._changed(win=best.win - share * margin)
            assert best.is_toss_up(rival) == is_noise
    # A margin is 2.5 standard errors, and two samples differ by 1.4 of those.
    assert 0.3 < np.std(moved) < 1


@pytest.mark.parametrize("kind", KINDS[1:], ids=KIND_NAMES[1:])
def test_quickbot_beats_a_player_who_lays_its_lowest_card(kind):
    games = batch.Games(1500, seed=1, **kind)
    while not games.done.all():
        is_throw = games.observe()[:, 295] == 1
        is_quick = is_throw | (games.turn % Rules(**kind).sides == 0)
        games.step(np.where(is_quick, games.suggest(), games.legal[:, 0]))
    assert (games.winner == 0).mean() > 1 / Rules(**kind).sides + 0.08


@pytest.mark.parametrize("target", [122, 181, 400])
def test_two_players_to_any_target(target):
    near = {"my_score": target - 11, "their_score": target - 11, "target": target}
    far = advise_discard("A-3-4-7-8-K", own_crib=True, **near)[0]
    usual = advise_discard("A-3-4-7-8-K", own_crib=True, my_score=110, their_score=110)[0]
    assert (far.cards, far.win) == (usual.cards, pytest.approx(usual.win, abs=1e-6))
    games = batch.Games(3000, seed=0, target=target)
    dealer = 1 - games.turn
    while not games.done.all():
        games.step(games.suggest())
    stated = chances(0, 0, own_crib=True, target=target)
    assert stated.win == pytest.approx((games.winner == dealer).mean(), abs=0.025)


@pytest.mark.parametrize("from_dealer", range(3))
def test_the_side_that_is_far_ahead_keeps_its_lead_into_the_next_deal(from_dealer):
    terms = {"own_crib": from_dealer == 0, "from_dealer": from_dealer, "players": 3}
    terms |= {"my_score": 80, "their_score": (20, 30)}
    assert strategy.advise_discard("3C 4C 5D JC KS", **terms)[0].win > 0.98


def test_a_rule_that_the_evaluator_was_not_told_of_is_refused():
    class Wilder(Rules):
        def to_dict(self):
            return super().to_dict() | {"jokers": 2}

        def __hash__(self):
            return hash("jokers")

    with pytest.raises(CribbageError, match="no advice for a game with jokers"):
        advise(Game(Wilder(), dealer=0).view(0))


@pytest.mark.parametrize("played", ["2H KC 8H 3D 7D AD", "2H KC 8H 3D go 7D go go AD"])
def test_among_the_others_a_go_is_said_only_where_it_is_written(played):
    terms = {"own_crib": False, "players": 4, "partners": False, "from_dealer": 3}
    check = check_deal("7H 8H 9H 7S", played=played, **terms)
    (seven,) = (e for e in check.events if isinstance(e, Played) and str(e.card) == "7D")
    assert (seven.seat, check.pegged) == (3 if "go" in played else 2, (0, 0, 0, 2))
    assert len(advise_play("7H 8H 9H 7S", played, **terms)) == 3


@pytest.mark.parametrize(("my_jack", "chance"), [("JS", 0), ("JH", 1 / 3)])
def test_a_drawn_jack_is_his_nobs_only_if_that_card_is_unseen(my_jack, chance):
    """The rival on my left has laid three suits, so nobs is all that suits can add."""
    rules = Rules(players=3)
    played = "AC 2C 3C AD 2D 3D AH 2H"
    known = from_cards(rules, f"3C 3D 9H {my_jack}", played, "7S", "KC", place=2)
    hidden = draw_hidden(
        known, Seating(expert_model(rules), (2,)), 20_000, np.random.default_rng(0)
    )
    holds_a_jack = hidden.hands[0][0] // 4 == 10
    by_ranks = score_hand("AC AD AH JD", "7S")
    assert (hidden.shows[0][holds_a_jack] - by_ranks).mean() == pytest.approx(chance, abs=0.05)
