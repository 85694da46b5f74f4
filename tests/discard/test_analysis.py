import pickle
from itertools import combinations

import numpy as np
import pytest

from cribscore import CribbageError, analyze_discards, analyze_keep, batch, strategy
from tests import oracle
from tests.helpers import outside_cases, texts


def odds_of(points):
    times = np.bincount(points)
    return {score: times[score] / len(points) for score in np.flatnonzero(times).tolist()}


@pytest.mark.parametrize(
    "hand",
    [
        "2H 4H 6H 9H JH KH",
        "JC JD JH 5H 5S TH",
        "7C 7D 7H 7S 8S AS",
        "JC JD JH JS 5C",
        "2S 3S 4S JS 9S",
    ],
)
def test_a_random_opponent_equals_brute_force(hand):
    cards = hand.split()
    unseen = np.array([id for id, card in enumerate(oracle.DECK) if card not in cards])
    rests = np.array(list(combinations(unseen, 8 - len(cards))))
    row, column = np.nonzero((rests[..., None] != unseen).all(axis=1))
    players = 2 if len(cards) == 6 else 3
    analysis = analyze_discards(hand, own_crib=False, players=players, opponent="random")
    assert len(analysis) == (15 if players == 2 else 5)
    for option in analysis:
        kept = {oracle.DECK[id]: oracle.show(texts(option.keep), oracle.DECK[id]) for id in unseen}
        thrown = np.tile([card.id for card in option.discard], (len(row), 1))
        cribs = batch.score_hands(np.hstack([rests[row], thrown]), unseen[column], crib=True)
        assert sorted(texts(option.keep + option.discard)) == sorted(cards)
        assert {str(card): points for card, points in option.by_starter.items()} == kept
        assert option.hand_odds == pytest.approx(odds_of(list(kept.values())))
        assert option.crib_odds == pytest.approx(odds_of(cribs))
        means = np.mean(list(kept.values())), cribs.mean()
        assert (option.hand, option.crib, option.net) == pytest.approx(
            (*means, means[0] - means[1])
        )


def test_outside_cases():
    for case in outside_cases("discards.jsonl"):
        players = 2 if len(case["cards"]) == 6 else 4
        analysis = analyze_discards(
            case["cards"], own_crib=True, players=players, opponent="random"
        )
        found = {frozenset(texts(o.discard)): (o.hand, o.crib) for o in analysis}
        for option in case["options"]:
            expected = option["hand"], option["crib"]
            assert found[frozenset(option["discard"])] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("hand", ["5H 5D 6H 7H JH KD", "A-2-7-9-J-Q"])
def test_the_experts_odds_have_the_mean_given(hand):
    for option in analyze_discards(hand, own_crib=True):
        assert sum(option.crib_odds.values()) == pytest.approx(1)
        assert sum(p * chance for p, chance in option.crib_odds.items()) == pytest.approx(
            option.crib
        )


@pytest.mark.parametrize(("terms", "measure"), [({}, "total"), ({"pegging": False}, "net")])
def test_the_order_is_by_the_measure_shown_and_not_by_the_typing(terms, measure):
    analysis = analyze_discards("KS KH KD KC 2H 2S", own_crib=True, **terms)
    values = [round(getattr(option, measure), 9) for option in analysis]
    assert values == sorted(values, reverse=True)
    assert len(set(values)) < 15
    assert repr(analysis[0]).endswith(f"{measure} {values[0]:.2f}>")
    assert analysis == analyze_discards("2s 2h kc kd kh ks", own_crib=True, **terms)


def test_the_plainest_call_names_the_throw_that_a_check_approves():
    cards = "2D 4C 8C 8D 5S 4S"
    throw = analyze_discards(cards, own_crib=False)[0].discard
    assert [card.rank for card in throw] == [8, 8]
    assert strategy.check_deal(cards, own_crib=False, discards=throw).decisions[0].loss == 0


def test_bare_ranks_have_no_flush_and_print_as_ranks():
    analysis = analyze_discards("2-4-6-8-K-K", own_crib=True)
    assert min(points for option in analysis for points in option.hand_odds) == 0
    suited = analyze_discards("2C 4D 6H 8S KC KD", own_crib=True)
    assert sorted(option.hand for option in analysis) == sorted(option.hand for option in suited)
    assert "2-4-6-8" in str(analysis)
    assert len(str(analysis).splitlines()) == 1 + 11


def test_it_pickles_displays_and_goes_into_a_data_frame():
    analysis = analyze_discards("5H 5D 6C 7S JH KD", own_crib=True)
    assert pickle.loads(pickle.dumps(analysis))[0].crib_odds == analysis[0].crib_odds
    assert analysis._repr_html_().count("<tr>") == 16
    frame = pytest.importorskip("pandas").DataFrame(analysis)
    assert list(frame.columns) == ["keep", "discard", "hand", "crib", "net", "pegging", "total"]
    assert frame["net"].tolist() == [option.net for option in analysis]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cards": "5H 5D 6C 7S JH"}, "players=3"),
        ({"players": 3}, "dealt 5 cards, found 6"),
        ({"own_crib": 1}, "not a seat number"),
        ({"own_crib": "yes"}, "True or False"),
        ({"opponent": "greedy"}, "or an Opponent"),
    ],
)
def test_bad_input(change, reason):
    with pytest.raises(CribbageError, match=reason):
        analyze_discards(**{"cards": "5H 5D 6C 7S JH KD", "own_crib": True} | change)


def test_a_card_without_a_suit_is_in_no_flush():
    def values(cards):
        found = analyze_discards(cards, own_crib=True, opponent="random")
        return {tuple(card.rank for card in option.discard): option for option in found}

    suited, mixed, bare = map(values, ("2H 4H 8H KH 6C 9D", "2H 4H 8H KH 6 9", "2 4 8 K 6 9"))
    assert mixed[6, 9].hand == suited[6, 9].hand == pytest.approx(bare[6, 9].hand + 4 + 9 / 46)
    assert mixed[2, 4].crib == suited[2, 4].crib > bare[2, 4].crib
    for throw in ((6, 9), (2, 6)):
        assert mixed[throw].crib == pytest.approx(bare[throw].crib)


def test_a_keep_is_the_oracles():
    found = analyze_keep("2H 4H 8H JH", seen="5S 5C")
    expected = {
        c: oracle.show(texts(found.keep), c) for c in oracle.DECK if c not in "2H 4H 8H JH 5S 5C"
    }
    assert {str(card): points for card, points in found.by_starter.items()} == expected
    assert found.mean == pytest.approx(sum(p * chance for p, chance in found.hand_odds.items()))
    with pytest.raises(CribbageError, match="twice"):
        analyze_keep("2H 4H 8H JH", seen="2H")
