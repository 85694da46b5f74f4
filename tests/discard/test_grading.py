"""Finding the throw that was made, what it lost, and the odds of its show."""

import random
from collections import Counter
from itertools import combinations

import pytest

from cribscore import DECK, CribbageError, analyze_discards, batch
from tests import oracle


@pytest.mark.slow
def test_show_odds_by_enumeration():
    keep, throw = ["5H", "5D", "5C", "JS"], ["QH", "KD"]
    unseen, shows = set(oracle.DECK) - {*keep, *throw}, Counter()
    for starter in unseen:
        kept = oracle.show(keep, starter)
        for theirs in combinations(unseen - {starter}, 2):
            shows[kept, oracle.show([*throw, *theirs], starter, crib=True)] += 1
    for own_crib, sign in ((True, 1), (False, -1)):
        odds = Counter()
        for (kept, crib), times in shows.items():
            odds[kept + sign * crib] += times / shows.total()
        option = analyze_discards(keep + throw, own_crib=own_crib, opponent="random").find(throw)
        assert option.show_odds == pytest.approx(dict(odds))


@pytest.mark.parametrize("game", [{}, {"players": 3}, {"players": 4}, {"variant": "five-card"}])
@pytest.mark.parametrize("pegging", [True, False])
def test_bulk_losses_are_those_of_one_hand(game, pegging):
    rng, thrown = random.Random(1), 1 if "players" in game else 2
    hands = [list(map(str, rng.sample(DECK, 5 if game else 6))) for _ in range(12)]
    throws = [" ".join(rng.sample(hand, thrown)) for hand in hands]
    terms = {"own_crib": False, "pegging": pegging, **game}
    losses = batch.best_discards(hands, discards=throws, **terms)["loss"]
    for hand, throw, loss in zip(hands, throws, losses, strict=True):
        analysis = analyze_discards(hand, **terms)
        option, measure = analysis.find(throw), "total" if pegging else "net"
        assert set(map(str, option.discard)) == set(throw.split())
        assert option.loss == pytest.approx(
            getattr(analysis[0], measure) - getattr(option, measure)
        )
        assert loss == pytest.approx(option.loss, abs=0.002)
        assert sum(n * p for n, p in option.show_odds.items()) == pytest.approx(
            option.net, abs=0.01
        )


def test_a_throw_may_lack_suits_unless_they_matter():
    hand = "2H 4H 6H 8H 8S KD"
    for find in (
        lambda throw: analyze_discards(hand, own_crib=True).find(throw).loss,
        lambda throw: batch.best_discards([hand], own_crib=True, discards=[throw])["loss"][0],
    ):
        assert find("2 K") == find("KD 2H") > 0
        for throw, cause in (("8 K", "ambiguous"), ("9S KD", "no 9S"), ("KD", "2")):
            with pytest.raises(CribbageError, match=cause):
                find(throw)
