import pickle

import pytest

from cribscore import CribbageError, Rules, analyze_discards, strategy
from cribscore.data import MissingTableError
from cribscore.errors import worded
from cribscore.game import at_line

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


def test_an_error_in_a_written_game_carries_its_line():
    with pytest.raises(CribbageError, match="^line 3: ") as caught:
        strategy.check_game("target: 121\n\n0-0* 6-7-9-9 (9-9) cut 9")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, str(error)) == (3, str(caught.value))


def test_an_error_keeps_its_own_data_when_it_gains_a_line():
    with pytest.raises(MissingTableError) as caught, at_line(4):
        raise MissingTableError("opponent")
    assert (caught.value.table, caught.value.line) == ("opponent", 4)
