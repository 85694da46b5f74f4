import subprocess
import sys
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from cribscore import DECK, InvalidCardError, batch, explain_hand, score_hand
from cribscore.cards.parse import parse_ranks
from tests import oracle
from tests.helpers import outside_cases


@pytest.mark.parametrize("column", ["hands", "cribs"])
def test_the_published_distribution(column):
    published = [int(row[column]) for row in outside_cases("score_distribution.csv")]
    table = batch.hand_table(crib=column == "cribs")
    assert np.bincount(table[table >= 0]).tolist() == published


def test_the_published_mean_and_the_impossible_scores():
    scores = batch.hand_table()[batch.hand_table() >= 0]
    assert (len(scores), round(scores.mean(), 6)) == (12_994_800, 4.769152)
    assert set(range(30)) - set(np.flatnonzero(np.bincount(scores))) == {19, 25, 26, 27}


def assert_table_agrees(cards):
    *hand, starter = cards
    for crib in (False, True):
        assert score_hand(hand, starter, crib=crib) == explain_hand(hand, starter, crib=crib).points


@pytest.mark.slow
def test_every_combination_of_ranks():
    for *hand, starter in (
        (*hand, starter)
        for hand in combinations_with_replacement(oracle.RANKS, 4)
        for starter in oracle.RANKS
    ):
        if hand.count(starter) < 4:
            assert_table_agrees(parse_ranks([*hand, starter]))


@pytest.mark.parametrize("ranks", ["2468K", "J468K", "2468J", "JJ68K", "JJJ8K", "JJJJK", "JJ68J"])
def test_every_pattern_of_flush_and_nobs(ranks):
    for suits in product("CDHS", repeat=5):
        cards = [rank + suit for rank, suit in zip(ranks, suits, strict=True)]
        if len(set(cards)) == 5:
            assert_table_agrees(cards)


def test_importing_does_nothing_and_threads_share_one_table():
    program = """
import random, sys
from concurrent.futures import ThreadPoolExecutor
import numpy
state, opened = random.getstate(), []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
import tracemalloc; tracemalloc.start()
import cribscore
from cribscore import arena, batch, bots, strategy, svg
traces = tracemalloc.take_snapshot().traces; tracemalloc.stop()
in_arrays = sum(trace.size for trace in traces if trace.domain == numpy.lib.tracemalloc_domain)
assert 0 < in_arrays < 1e6, in_arrays
assert random.getstate() == state and not any(name.endswith(".npz") for name in opened)
assert not {"rich", "numba", "pandas", "polars", "pettingzoo"} & set(sys.modules)
def first_use(_):
    return cribscore.score_hand("5H 5D 5C JS", "5S"), batch.hand_table().ctypes.data
(result,) = set(ThreadPoolExecutor(8).map(first_use, range(8)))
print(result[0])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "29\n"


def test_cards_in_any_order_are_looked_up_and_any_repeat_is_refused():
    for *hand, starter in product([DECK[id] for id in (0, 1, 18, 42, 51)], repeat=5):
        if len({*hand, starter}) == 5:
            assert score_hand(hand, starter) == explain_hand(hand, starter).points
            assert score_hand(hand, str(starter)) == score_hand(hand, starter)
        else:
            with pytest.raises(InvalidCardError):
                score_hand(hand, starter)
