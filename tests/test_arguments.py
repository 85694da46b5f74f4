import numpy as np
import pytest

from cribscore import CribbageError
from cribscore.arguments import whole_score


@pytest.mark.parametrize("kind", [int, float, np.float64, np.float32, np.int64, np.uint8])
def test_a_whole_number_of_any_type_is_a_score(kind):
    score = whole_score("my_score", kind(94))
    assert (score, type(score)) == (94, int)


@pytest.mark.parametrize(
    "bad", [94.5, -1.0, float("nan"), float("inf"), True, np.True_, "94", None]
)
def test_nothing_else_is_a_score(bad):
    with pytest.raises(CribbageError, match="my_score must be a whole number"):
        whole_score("my_score", bad)
