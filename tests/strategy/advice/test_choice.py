"""A choice as an app uses it."""

import copy
import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest

from cribscore import CribbageError, Game, Rules, bots, parse_deal, play_game, strategy
from tests.helpers import KIND_NAMES, KINDS

HAND = "5H 5D 6C 7S JH KD"


@pytest.mark.parametrize("kind", KINDS, ids=KIND_NAMES)
def test_a_game_can_be_played_by_the_moves_of_its_advice(kind):
    game = Game(Rules(target=15, **kind), seed=1)
    while (seat := game.turn) is not None:
        held = game.view(seat).hand
        best = strategy.advise(game.view(seat))[0]
        game.apply(best.move, seat)
        if game.turn is not None and len(game.deals) == 1:
            assert set(held) - set(game.view(seat).hand) == set(best.cards)
    assert game.winner is not None


def test_a_bare_rank_makes_no_move():
    with pytest.raises(CribbageError, match="a move needs suits, and J-K"):
        _ = strategy.advise_discard("5-5-6-7-J-K", own_crib=False)[0].move


@pytest.mark.parametrize("players", [2, 3])
def test_a_choices_loss_is_what_a_review_charges_for_it(players):
    game = play_game([bots.RandomBot(1)] * players, Rules(players=players, target=31), seed=1)
    decisions = strategy.review(game).decisions
    for decision in decisions:
        best, *_ = choices = strategy.advise(decision.view)
        (chosen,) = (choice for choice in choices if choice.cards == decision.chosen.cards)
        assert (best.loss, chosen.loss) == (0, decision.loss)
        assert chosen.loss in (0, pytest.approx(best.win - chosen.win))
    assert max(decision.loss for decision in decisions) > 0.05


def test_choices_make_a_data_frame_with_no_private_column():
    frame = pd.DataFrame(strategy.advise_discard(HAND, own_crib=True))
    assert len(frame) == 15
    assert {"cards", "win", "loss"} < set(frame.columns)
    assert not [name for name in frame.columns if name.startswith("_")]


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_copies_keep_their_reasons(copied):
    best, *_, worst = strategy.advise_discard(HAND, own_crib=True, my_score=108, their_score=112)
    assert "You need 13" in strategy.explain_choice(copied(best), copied(worst))


@pytest.mark.parametrize("number", [float, np.float64, np.int16, np.uint8])
def test_a_whole_score_may_come_as_pandas_gives_it(number):
    def answers(number):
        terms = {"own_crib": True, "my_score": number(94), "their_score": number(86)}
        return (
            strategy.chances(number(94), [number(86), number(3)], own_crib=True, players=3),
            strategy.advise_discard(HAND, **terms),
            strategy.advise_play("5-5-6-7", "K", starter="2", **terms),
            strategy.check_deal(HAND, discards="JH KD", **terms).to_dict(),
        )

    assert answers(number) == answers(int)


@pytest.mark.parametrize("score", [94.5, float("nan"), True, "94"])
def test_any_other_score_is_refused(score):
    with pytest.raises(CribbageError, match="my_score must be a whole number"):
        strategy.advise_discard(HAND, own_crib=True, my_score=score)


def test_only_like_choices_are_compared():
    throw = strategy.advise_discard(HAND, own_crib=True)[0]
    card = strategy.advise_play("5-5-6-7", "K", own_crib=True, starter="2")[0]
    for other, cause in ((card, "cannot be compared"), ("JH KD", "expected one of the choices")):
        with pytest.raises(CribbageError, match=cause):
            throw.is_toss_up(other)


@pytest.mark.parametrize(("text", "scores"), [("dealer, ", (0, 0)), ("94*-86 ", (94, 86))])
def test_the_scores_of_a_parsed_deal_go_into_advice_as_they_are(text, scores):
    deal = parse_deal(text + HAND)
    typed, given = (
        strategy.advise_discard(deal.cards, own_crib=True, my_score=mine, their_score=theirs)
        for mine, theirs in ((deal.my_score, deal.their_score), scores)
    )
    assert typed == given


def test_a_chance_needs_its_scores():
    with pytest.raises(CribbageError, match="my_score must be a whole number"):
        strategy.win_probability(None, 90, own_crib=True)


def test_a_replaced_choice_keeps_its_reasons():
    best, second, *_ = strategy.advise_discard(HAND, own_crib=True, my_score=110, their_score=112)
    words = strategy.explain_choice(second, best)
    assert strategy.explain_choice(dataclasses.replace(second), dataclasses.replace(best)) == words
