"""The odds of hidden cards, against every way to deal them."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from cribscore import DECK, Card, parse_cards
from cribscore.discard import Rates
from cribscore.scoring import index_of, unseen_counts
from cribscore.strategy.hidden import (
    KnownCards,
    Laid,
    flush_chances,
    keep_weights,
    nobs_chances,
    whole_keeps,
)


def known_with(keep, starter, shown):
    laid = tuple(Laid(1, card, 0) for card in parse_cards(shown))
    return KnownCards(parse_cards(keep), starter=Card(starter), laid=laid)


def holdings(known):
    """Each keep that holds the two cards shown."""
    unseen = [card for card in DECK if card not in known.seen]
    return [(*known.their_cards, *hidden) for hidden in combinations(unseen, 2)]


@pytest.mark.parametrize("floor", [1, 7])
def test_a_keeps_weight_is_its_prior_for_each_way_to_deal_it(floor):
    known = known_with("5H 5D 9C KS", "9S", "5C QD")
    priors, expected = np.random.default_rng(0).random(1820), Counter()
    for keep in holdings(known):
        if min(card.value for card in keep[2:]) >= floor:
            expected[index_of(keep)] += priors[index_of(keep)]
    weights = keep_weights(priors, unseen_counts(known.seen), 4, known.their_cards, floor)
    found = dict(zip(whole_keeps(4, known.their_cards).tolist(), weights, strict=True))
    assert {keep: weight for keep, weight in found.items() if weight} == pytest.approx(expected)


@pytest.mark.parametrize("keep", ["5H 5D 9C KS", "JH 5D 9C KS", "JS 5D 9C KS"])
@pytest.mark.parametrize("shown", ["2C 3D", "JD 3D"])
@pytest.mark.parametrize("starter", ["7S", "7D", "JC"])
def test_the_chance_of_nobs_is_the_share_of_the_hands_that_have_it(keep, shown, starter):
    known, by_jacks = known_with(keep, starter, shown), {}
    for hand in holdings(known):
        jacks = [card for card in hand if card.rank == 11]
        has_nobs = any(jack.suit is known.starter.suit for jack in jacks)
        by_jacks.setdefault(len(jacks), []).append(has_nobs)
    for jacks, hands in by_jacks.items():
        stated = nobs_chances(known, np.array(jacks), known.their_cards)
        assert stated == pytest.approx(np.mean(hands))


@pytest.mark.parametrize(("shown", "chance"), [("2H 4H", 1 / 16), ("2H 4D", 0), ("", 1 / 64)])
def test_without_a_liking_for_flushes_each_suit_is_as_likely(shown, chance):
    chances = flush_chances(parse_cards(shown), Rates(flush_preference=1))
    assert chances[index_of(parse_cards("2H 4H 9H KH"))] == pytest.approx(chance)
    assert chances[index_of(parse_cards("2H 4H 9H 9S"))] == 0
