import numpy as np
import pytest

from cribscore import analyze_discards, average_crib, batch, parse_cards
from cribscore.cards.parse import rank_text
from cribscore.data import load
from cribscore.discard import EXPERT, THROW_PLACES
from cribscore.discard.keeps import analyze_keep
from cribscore.scoring.ranks import index_of, set_index, ways
from tests.helpers import outside_cases


@pytest.mark.parametrize("crib", ["own", "opponent"])
def test_the_averages_are_close_to_schells(crib):
    misses = [
        abs(average_crib([r["rank1"], r["rank2"]], own_crib=crib == "own") - float(r["points"]))
        for r in outside_cases("schell_crib_tables.csv")
        if r["crib"] == crib
    ]
    assert len(misses) == 91
    assert np.mean(misses) <= 0.10
    assert max(misses) <= 0.30


@pytest.mark.parametrize(
    ("cards", "own_crib", "discard", "hand"),
    [
        ("A-2-7-9-J-Q", True, "J-Q", 2.39),
        ("A-2-3-4-5-6", False, "A-2", 9.85),
        ("2-5-8-9-J-K", True, "8-9", 6.36),
    ],
)
def test_schells_worked_examples(cards, own_crib, discard, hand):
    best = analyze_discards(cards, own_crib=own_crib)[0]
    assert rank_text(best.discard) == discard
    assert best.hand == pytest.approx(hand, abs=0.03)


@pytest.mark.parametrize("own_crib", [False, True])
def test_dealing_real_cards_to_the_model_confirms_its_crib_values(own_crib):
    hand, deals = parse_cards("5H 6H JH JD 9C KS"), 300_000
    unseen = np.setdiff1d(np.arange(52, dtype=np.int8), [card.id for card in hand])
    drawn = np.random.default_rng(0).permuted(np.tile(unseen, (deals, 1)), axis=1)
    theirs, starters = drawn[:, :6], drawn[:, 6]
    theirs = np.take_along_axis(theirs, (theirs // 4).argsort(kind="stable"), axis=1)
    choices = load("opponent")["choices"][int(not own_crib)][set_index(theirs // 4)]
    thrown = np.take_along_axis(theirs, THROW_PLACES[choices], axis=1)
    for option in analyze_discards(hand, own_crib=own_crib):
        mine = np.tile([card.id for card in option.discard], (deals, 1))
        cribs = batch.score_hands(np.hstack([mine, thrown]), starters, crib=True)
        assert option.crib == pytest.approx(cribs.mean(), abs=0.025)
        assert option.crib_odds[4] == pytest.approx((cribs == 4).mean(), abs=0.004)


def test_the_keeps_pegging_is_close_to_an_independent_table():
    rows = outside_cases("keep_pegging.csv")
    keeps = [analyze_keep(row["keep"]) for row in rows]
    places = [index_of(keep.keep) for keep in keeps]
    for place, seat in enumerate(("pone", "dealer")):
        often = (EXPERT.keep_priors[place] * ways(4, np.full(13, 4)))[places]
        ours = np.array([keep.pegging(own_crib=bool(place)) for keep in keeps])
        misses = np.abs(ours - [float(row[seat]) for row in rows])
        assert np.average(misses, weights=often) < 0.35
