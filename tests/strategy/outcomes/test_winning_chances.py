import pytest

from cribscore import CribbageError, data
from cribscore.strategy import win_probability


def test_published_figures():
    assert 0.55 < win_probability(0, 0, own_crib=True) < 0.57
    point = win_probability(1, 0, own_crib=True) - win_probability(0, 0, own_crib=True)
    assert point == pytest.approx(0.017, abs=0.004)


def test_counting_order_decides_the_end():
    assert win_probability(115, 115, own_crib=True) < 0.4  # The pone shows first.
    assert win_probability(120, 120, own_crib=True) > 0.55  # But the dealer pegs first.
    assert win_probability(120, 60, own_crib=True) == pytest.approx(1)  # And always pegs.


@pytest.mark.parametrize("own_crib", [False, True])
def test_a_point_never_hurts_and_the_chances_sum_to_one(own_crib):
    for theirs in range(0, 121, 4):
        chances = [win_probability(mine, theirs, own_crib=own_crib) for mine in range(121)]
        assert chances == pytest.approx(sorted(chances), abs=1e-9)
        assert chances[50] + win_probability(theirs, 50, own_crib=not own_crib) == pytest.approx(1)


def test_only_the_distance_to_the_target_matters():
    assert win_probability(5, 9, own_crib=True, target=61) == win_probability(65, 69, own_crib=True)


@pytest.mark.parametrize("scores", [(121, 0), (0, -1), (1.5, 0), ("3", 0), (True, 0)])
def test_bad_scores(scores):
    with pytest.raises(CribbageError, match="_score"):
        win_probability(*scores, own_crib=True)


def test_a_missing_or_damaged_table_says_to_reinstall(monkeypatch, tmp_path):
    whole = data.path_of("winning").read_bytes()
    monkeypatch.setattr(data, "path_of", lambda name: tmp_path / name)
    for name, content in (("cut", whole[:9000]), ("changed", whole[:500] + b"x" * 9 + whole[509:])):
        (tmp_path / name).write_bytes(content)
    for name in ("absent", "cut", "changed"):
        with pytest.raises(CribbageError, match="(missing|damaged): reinstall"):
            data.load(name)
