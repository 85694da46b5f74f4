"""Positions that lack the throw, the cut or the suits."""

import re

import numpy as np
import pytest

from cribscore import Rules, bots, play_game, report, strategy
from cribscore.strategy import MistakeKind


def test_without_a_cut_advice_is_the_mean_over_the_cuts():
    played, terms, seen = "6 K", {"own_crib": False}, "A369K"
    ways = {rank: 4 - seen.count(rank) for rank in "A23456789TJQK"}
    by_cut = [strategy.advise_play("A-3-6-9", played, starter=rank, **terms) for rank in ways]
    for choice in strategy.advise_play("A-3-6-9", played, **terms):
        same = [next(c for c in cut if c.cards[0].rank == choice.cards[0].rank) for cut in by_cut]
        mean = np.average([(c.win, c.points) for c in same], 0, list(ways.values()))
        assert (choice.win, choice.points) == pytest.approx(mean)


@pytest.mark.parametrize("cut", ["7", None])
def test_without_a_throw_the_cards_are_graded_as_they_are_advised(cut):
    terms = {"own_crib": True, "starter": cut, "my_score": 103, "their_score": 115}
    check = strategy.check_deal("4-7-7-8", played="K 7 7 7 6 8", **terms)
    first = check.decisions[0]
    assert (first.view.discards, str(first.view.starter)) == ((), str(cut))
    assert first.best.win == pytest.approx(strategy.advise_play("4-7-7-8", "K", **terms)[0].win)
    assert ("The throw" in report.text(check), check.hands[0]) == (False, 12 if cut else None)


def test_a_flush_that_would_remove_most_of_a_loss_is_named():
    check = strategy.check_deal("Q-9-6-3-3-K", discards="3-K", own_crib=False)
    assert "if the cards kept were a flush" in " ".join(report.text(check).split())


@pytest.mark.slow
def test_a_game_without_its_suits_finds_the_experts_flushes_from_its_scores():
    found = 0
    for seed in range(8):
        game = play_game([bots.ExpertBot()] * 2, Rules(target=61, match_scoring="plain"), seed=seed)
        text = re.sub(r"\b([A2-9TJQK])[CDHS]\b", r"\1", game.to_text(0))
        for deal, played in zip(strategy.check_game(text).deals, game.deals, strict=True):
            is_a_flush = len({card.suit for card in played.keeps[0]}) == 1
            is_taken_for_one = "flush (" in report.text(deal).splitlines()[0]
            assert is_a_flush or not is_taken_for_one
            found += is_taken_for_one
            if is_a_flush and deal.decisions[0].kind:
                assert deal.to_dict()["caveats"]
    assert found


@pytest.mark.parametrize(
    ("cards", "terms", "kind"),
    [
        ("5-5-6-7-J-K", {"discards": "5-5", "own_crib": True}, MistakeKind.KEPT_TOO_FEW),
        ("5-6-7-8-9-K", {"discards": "5-K", "own_crib": False}, MistakeKind.FED_THEIR_CRIB),
        ("5-6-7-8-9-K", {"discards": "9-K", "own_crib": True}, MistakeKind.STARVED_OWN_CRIB),
        ("5-5-6-7-J-K", {"discards": "6-7", "own_crib": True}, MistakeKind.GAVE_UP_PEGGING),
        ("4-5-9-K", {"played": "K 9", "own_crib": True, "starter": "2"}, MistakeKind.MISSED_POINTS),
        ("2-5-9-K", {"played": "5", "own_crib": False, "starter": "2"}, MistakeKind.OFFERED_REPLY),
        (
            "3-6-7-9-J-Q",
            {"discards": "3-Q", "own_crib": False, "my_score": 108, "their_score": 112},
            MistakeKind.IGNORED_SCORE,
        ),
    ],
)
def test_each_kind_of_mistake(cards, terms, kind):
    assert strategy.check_deal(cards, **terms).decisions[0].kind is kind


def test_a_verdict_that_a_flush_would_only_soften_is_not_said_twice():
    words = " ".join(report.text(strategy.check_deal("A-5-8-J (3-3)", own_crib=False)).split())
    assert re.search(r"A-8 is better, by [\d.]+%; but by only [\d.]+% if the cards kept", words)
