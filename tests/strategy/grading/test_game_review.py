import pickle
import re

import pytest

from cribscore import Deal, Game, Rules, bots, parse_cards, play_game, report, strategy
from cribscore.strategy import review, win_probability
from tests.helpers import TWENTY_NINE, positions, texts

EXPERT = bots.ExpertBot()


def test_the_expert_makes_no_errors_and_a_random_player_many():
    found = review(play_game([EXPERT, bots.RandomBot(1)], seed=1))
    assert found.errors[0] == 0
    assert found.errors[1] > 0.2
    assert all(d.best is d.chosen for d in found.decisions if d.view.seat == 0)
    assert all(d.loss == round(max(d.best.win - d.chosen.win, 0), 9) for d in found.decisions)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_planted_blunder_comes_first():
    game = Game(seed=2, dealer=1, deals=[TWENTY_NINE])
    game.discard("5H 5D")
    while game.turn is not None:
        game.step(bots.GreedyBot())
    worst = max(review(game).decisions, key=lambda decision: decision.loss)
    assert (worst.deal, worst.view.seat, texts(worst.chosen.cards)) == (0, 0, ["5D", "5H"])
    assert worst.loss > 0.15
    assert worst.points_lost > 10


def test_a_hand_of_29_is_luck_in_its_deal():
    plain = Deal(["2H 3D 7C 8S QC KD", "2S 3C 7H 8D QD KS"], "JH")
    game = play_game([EXPERT, EXPERT], seed=3, dealer=0, deals=[plain, TWENTY_NINE])
    deals = review(game).deals
    assert deals[1].errors == (0, 0)
    assert deals[1].luck[0] == -deals[1].luck[1] > 0.2 > abs(deals[0].luck[0])


def test_forced_cards_are_not_decisions():
    found = review(play_game([bots.GreedyBot()] * 2, Rules(target=61), seed=4))
    assert all(len({card.rank for card in d.view.legal}) > 1 for d in found.decisions)


def test_an_unfinished_game_is_reviewed_at_any_point_and_left_alone():
    for moves, game in enumerate(positions(5, target=20, dealer=0)):
        record = game.to_json()
        found = review(game)
        assert game.to_json() == record
        assert found.deals[0].win == win_probability(0, 0, own_crib=True, target=20)
        assert 0 <= found.win <= 1
        assert min(moves, 2) <= len(found.decisions) <= moves


@pytest.mark.parametrize("dealer", [0, 1])
def test_an_unfinished_games_chance_is_seat_0s(dealer):
    hands = ["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"][:: -1 if dealer else 1]
    game = Game(dealer=dealer, scores=(119, 119), deals=[Deal(hands, "5S")])
    game.discard("AH 3S"), game.discard("2C 9D"), game.play("KH")
    assert review(game).win == (dealer == 0)  # The dealer is about to make fifteen.


def with_the_29_claimed_as(claim, seat, counting):
    hands = TWENTY_NINE.hands[:: -1 if seat else 1]
    game = Game(Rules(counting=counting), dealer=seat, deals=[Deal(hands, "5S")], seed=1)
    while game.view(seat).to_count[:1] != parse_cards("5C"):
        game.step(EXPERT)
    game.claim(claim)
    return game


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("counting", "taken"), [("manual", 0), ("muggins", 9)])
def test_a_miscount_is_an_error_and_not_bad_luck(seat, counting, taken):
    right, wrong = (with_the_29_claimed_as(claim, seat, counting) for claim in (29, 20))
    found = review(wrong)
    right.step(EXPERT)  # The crib.
    mine, theirs = right.scores[seat], right.scores[1 - seat]
    cost = win_probability(mine, theirs, own_crib=False) - win_probability(
        mine - 9, theirs + taken, own_crib=False
    )
    assert found.errors[seat] == pytest.approx(cost)
    assert found.errors[1 - seat] == 0
    (miscount,) = found.miscounts
    assert (miscount.claim.seat, miscount.loss) == (seat, found.errors[seat])
    words = f"Seat {seat} claimed 20 for a hand of 29 in deal 1. That cost {cost:.1%}."
    assert words in report.html(found)


def test_advice_the_expert_and_a_review_all_play_for_the_games_own_match_points():
    game = Game(Rules(match_scoring="acc"), seed=41, dealer=0, scores=(100, 82))
    view = game.view(1)
    best, for_the_win = strategy.advise(view)[0], strategy.advise(view, match_scoring="plain")[0]
    assert best.skunked < 0.07 < 0.12 < for_the_win.skunked
    assert bots.ExpertBot().discard(view) == best.cards
    assert bots.ExpertBot(match_scoring="plain").discard(view) == for_the_win.cards
    for choice, verdicts in ((best, [True, False]), (for_the_win, [False, True])):
        played = game.copy()
        played.discard(choice.cards, seat=1)
        reviews = [strategy.review(played, match_scoring=scheme) for scheme in (None, "plain")]
        assert [r.decisions[0].best is r.decisions[0].chosen for r in reviews] == verdicts
    # Under "acc", a skunk costs one match point more than a plain loss, and a loss four.
    cost = re.search(r"\((\S+)%\s+counting\s+skunks", report.text(reviews[0]))
    expected = (for_the_win.skunked - best.skunked) / 4 - (for_the_win.win - best.win)
    assert float(cost[1]) / 100 == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize("scheme", ["lurch", "skunk", "acc"])
def test_a_review_never_faults_the_advised_move(scheme):
    rules = Rules(match_scoring=scheme)
    for seed, scores in enumerate([(105, 50), (108, 80)]):
        game = play_game([bots.ExpertBot()] * 2, rules, seed=seed, scores=scores)
        assert strategy.review(game).errors == (0, 0)
