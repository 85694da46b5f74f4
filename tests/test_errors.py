import pickle

import pytest

from cribscore import CribbageError, Rules, analyze_discards, strategy
from cribscore.errors import worded

DEAL = {"cards": "6-7-9-J-3-Q", "own_crib": False, "discards": "3-Q", "starter": "6"}


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: Rules(target=0), "target"),
        (lambda: Rules(variant="seven-card"), "variant"),
        (lambda: strategy.win_probability(0, 121, own_crib=True), "their_score"),
        (lambda: strategy.win_probability(0, 0, own_crib=1), "own_crib"),
        (lambda: strategy.check_deal(**DEAL, played="K"), "played"),
        (lambda: strategy.check_deal(**DEAL | {"starter": "6 7"}), "starter"),
        (lambda: strategy.check_deal(**DEAL | {"discards": "3"}), "discards"),
    ],
)
def test_an_error_carries_its_argument_even_to_another_process(call, argument):
    with pytest.raises(CribbageError) as caught:
        call()
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.argument, str(error)) == (argument, str(caught.value))
    assert argument.upper() in worded(error, lambda named: named.name.upper())


def test_a_suggested_value_is_not_the_argument_at_fault():
    with pytest.raises(
        CribbageError, match='players=3, players=4 or variant="five-card"'
    ) as caught:
        analyze_discards("3 4 5 J K", own_crib=True)
    assert caught.value.argument is None
