from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from cribscore import CribbageError, club


def test_a_table_worked_by_hand():
    games = [("Ann", 125, "Bob", 90), ("bob ", 121, "Cy", 91), ("CY", 121.0, "A nn", 120)]
    table = club.standings(pd.DataFrame(games).itertuples(index=False))
    assert table == (
        (1, "Ann", 2, 3, 1, 1, 30, 31, 1),
        (2, "Bob", 2, 2, 1, 0, -1, 30, 31),
        (3, "Cy", 2, 2, 1, 0, -29, 1, 30),
    )


@pytest.mark.parametrize("kind", ["float32", "Float64", "Int16"])
def test_scores_as_a_frame_with_blanks_has_them(kind):
    frame = pd.DataFrame([("Ann", 121, "Bob", 90), ("Cy", None, "bye", None)])
    rows = frame.astype({1: kind, 3: kind}).itertuples(index=False)
    assert [line[1:4] for line in club.standings(rows)] == [
        *(("Ann", 1, 3), ("Cy", 0, 0), ("Bob", 1, 0))
    ]


def wins(*games):
    return [(winner, 121, loser, 121 - margin) for winner, loser, margin in games]


@pytest.mark.parametrize(
    ("games", "places"),
    [
        (wins(*[("Z", "x", 1)] * 3, *[("B", "y", 40)] * 2), {"Z": 1, "B": 2}),  # By wins.
        (wins(("Z", "x", 9), ("B", "y", 20), ("w", "B", 12)), {"Z": 2, "B": 3}),  # By spread.
        (wins(("Z", "x", 9), ("x", "Z", 1), ("B", "y", 8)), {"Z": 1, "B": 2}),  # By plus.
        (wins(("Z", "B", 5), ("B", "x", 5), ("y", "Z", 5)), {"Z": 2, "B": 3}),  # Head to head.
        (wins(("Z", "x", 5), ("B", "y", 5)), {"Z": 1, "B": 1, "x": 3}),
    ],
)
def test_each_tie_break(games, places):
    assert {
        line.name: line.place for line in club.standings(games) if line.name in places
    } == places


@pytest.mark.parametrize(
    "row",
    [
        ("A", 120, "B", 9),
        ("A", 121, "B", 122),
        ("A", 121, " a", 9),
        ("A", 121, "B"),
        ("A", 1210, "B", 9),
        ("A", 121, "B", np.float32(9.5)),
        ("A", 9, "Bye", 121),
        ("A", 121, None, 9),
        ("A", 121, "B", float("nan")),
    ],
)
def test_a_bad_row_is_named(row):
    with pytest.raises(CribbageError, match=r"games\[1\]"):
        club.standings([("A", 121, "B", 9), row])


@pytest.mark.parametrize("size", range(2, 14))
def test_all_meet_once(size):
    names = [f"p{number:02}" for number in range(size)]
    rounds = club.round_robin(names)
    for pairs in rounds:
        assert sorted(name for pair in pairs for name in pair if name) == names
    met = [tuple(sorted(pair)) for pairs in rounds for pair in pairs if None not in pair]
    assert sorted(met) == list(combinations(names, 2))
    assert club.round_robin(names, len(rounds) + 1) == (*rounds, rounds[0])


def test_a_name_is_one_players_however_its_letters_are_encoded():
    table = club.standings(
        [("Zo\u00eb", 121, "Bob", 100), ("Zoe\u0308", 121, "\uff22ob\u200b\0", 100)]
    )
    assert [(line.name, line.games) for line in table] == [("Zo\u00eb", 2), ("Bob", 2)]
