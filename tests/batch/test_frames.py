"""Every kind of pandas, polars and Arrow column, against the single-hand call."""

from functools import partial

import numpy as np
import pytest

from cribscore import CribbageError, Opponent, analyze_discards, batch, score_hand
from tests import oracle

pd, pl, pa = map(pytest.importorskip, ("pandas", "polars", "pyarrow"))
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

IDS = np.random.default_rng(1).random((12, 52)).argsort()[:, :5].tolist()
TEXT = [[oracle.DECK[id] for id in row] for row in IDS]
CRIB = [row % 3 == 0 for row in range(len(IDS))]
POINTS = [score_hand(row[:4], row[4]) for row in TEXT]


def chunked(values):
    return pa.chunked_array(
        [pa.array(part, pa.string()).dictionary_encode() for part in (values[:5], values[5:])]
    )


def in_bytes(values):
    return [value and value.encode() for value in values]


OF_TEXT = {
    **{
        f"pandas {kind}": lambda v, kind=kind: pd.Series(v, dtype=kind)
        for kind in ("object", "str", "string", "category", "string[pyarrow]")
    },
    "pandas dictionary": lambda v: pd.Series(pd.arrays.ArrowExtensionArray(chunked(v))),
    "pandas Index": pd.Index,
    "pandas Categorical": pd.Categorical,
    "pandas frame": lambda v: pd.DataFrame({"only": v}),
    "pandas bytes": lambda v: pd.Series(in_bytes(v)),
    "polars String": pl.Series,
    "polars Categorical": lambda v: pl.Series(v, dtype=pl.Categorical),
    "polars Enum": lambda v: pl.Series(v, dtype=pl.Enum(sorted(set(v) - {None}))),
    "polars Binary": lambda v: pl.Series(in_bytes(v)),
    "polars frame": lambda v: pl.DataFrame({"only": v}),
    "arrow": pa.array,
    "arrow large": lambda v: pa.array(v, pa.large_string()),
    "arrow binary": lambda v: pa.array(in_bytes(v)),
    "arrow dictionary": lambda v: pa.array(v).dictionary_encode(),
    "arrow chunked dictionary": chunked,
    "arrow table": lambda v: pa.table({"only": chunked(v)}),
    "arrow scalars": lambda v: list(pa.array(v)),
    "numpy bytes": lambda v: np.ma.array(
        [(x or "").encode() for x in v], mask=[x is None for x in v]
    ),
}
OF_NUMBERS = {
    "pandas": pd.Series,
    "pandas nullable": lambda v: pd.Series(
        v, dtype="boolean" if isinstance(v[1], bool) else "Int64"
    ),
    "pandas category": lambda v: pd.Series(v, dtype="category"),
    "pandas arrow": lambda v: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(v))),
    "pandas frame": lambda v: pd.DataFrame({"only": v}),
    "polars": pl.Series,
    "polars frame": lambda v: pl.DataFrame({"only": v}),
    "arrow": pa.array,
    "arrow chunked": lambda v: pa.chunked_array([pa.array(v)[:5], pa.array(v)[5:]]),
    "arrow dictionary": lambda v: pa.chunked_array([pa.array(v).dictionary_encode()]),
    "arrow scalars": lambda v: list(pa.array(v)),
}
HANDS, STARTERS = [" ".join(row[:4]) for row in TEXT], [row[4] for row in TEXT]


def check(score, make, values, expected=POINTS):
    assert score(make(values)).tolist() == expected
    for gap in (0, 7):
        with pytest.raises(CribbageError, match=f"row {gap}: a value is missing"):
            score(make([*values[:gap], None, *values[gap + 1 :]]))


@pytest.mark.parametrize("kind", OF_TEXT)
def test_columns_of_text(kind):
    check(lambda column: batch.score_hands(HANDS, column), OF_TEXT[kind], STARTERS)
    check(lambda column: batch.score_hands(column, STARTERS), OF_TEXT[kind], HANDS)


@pytest.mark.parametrize("kind", OF_NUMBERS)
def test_columns_of_ids_and_of_flags(kind):
    check(
        lambda column: batch.score_hands(HANDS, column), OF_NUMBERS[kind], [row[4] for row in IDS]
    )
    for flags in (CRIB, list(map(int, CRIB))):
        flushes = ["2H 4H 8H KH"] * len(CRIB)
        expected = [score_hand(flushes[0], "QS", crib=crib) for crib in CRIB]
        check(
            lambda c, f=flushes: batch.score_hands(f, "QS", crib=c),
            OF_NUMBERS[kind],
            flags,
            expected,
        )


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("cells", [IDS, TEXT])
def test_frames_with_a_card_in_each_cell(frame, cells):
    a, b, c, d, _ = map(list, zip(*cells, strict=True))
    check(
        lambda f: batch.score_hands(f, STARTERS),
        lambda v: frame({"a": a, "b": b, "c": v, "d": d}),
        c,
    )


@pytest.mark.parametrize("column", [pd.Series, pl.Series, pa.array])
def test_columns_of_lists(column):
    check(lambda hands: batch.score_hands(hands, STARTERS), column, [row[:4] for row in TEXT])


def test_masks_in_a_list_of_rows_are_kept():
    rows = list(np.ma.array([row[:4] for row in IDS], mask=np.arange(48).reshape(12, 4) == 13))
    with pytest.raises(CribbageError, match="row 3: a value is missing"):
        batch.score_hands(rows, STARTERS)


def test_plain_arrays_go_on_broadcasting():
    assert batch.score_hands(["2H 4H 8H KH"] * 3, np.array([["5S"], ["6S"]])).shape == (2, 3)


@pytest.mark.parametrize("kind", [list, pd.DataFrame, pl.DataFrame])
def test_integers_that_could_be_ranks_or_ids_are_refused_until_it_is_said_which(kind):
    def given(row):
        return pl.DataFrame([row], orient="row") if kind is pl.DataFrame else kind([row])

    four, six = given([4, 5, 6, 7]), given([4, 5, 6, 7, 8, 13])
    for call in (
        partial(batch.score_hands, four, [8]),
        partial(batch.score_parts, four, 8),
        partial(batch.hand_index, four),
        partial(batch.card_ids, four),
        partial(batch.card_text, four),
        partial(batch.best_discards, six, own_crib=True),
        partial(batch.discard_values, six, own_crib=True),
        partial(Opponent.fit, six, [[4, 5]], own_crib=True),
    ):
        with pytest.raises(CribbageError, match="suits=False for ranks, or suits=True"):
            call()
        call(suits=True)
    assert [batch.score_hands(four, 8, suits=suits)[0] for suits in (True, False)] == [12, 9]
    assert batch.score_hands(np.array([[4, 5, 6, 7]]), 8).tolist() == [12]
    by_text = Opponent.fit(["4-5-6-7-8-K"], ["4-5"], own_crib=True)
    assert Opponent.fit(six, [[4, 5]], own_crib=True, suits=False) == by_text


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("terms", [{}, {"suits": False}])
def test_the_best_discards_of_text_are_text_that_goes_into_a_frame(frame, terms):
    best = batch.best_discards(["5 5 6 7 J K", "2H 4H 8H KH 6 9"], own_crib=True, **terms)
    keep = "2 4 8 K" if terms else "2H 4H 8H KH"
    expected = analyze_discards(f"{keep} 6 9", own_crib=True)[0].to_dict()
    assert list(frame(best)["discard"]) == ["J K", expected["discard"]]
    assert list(frame(best)["keep"]) == ["5 5 6 7", expected["keep"]]
    assert best["total"][1] == pytest.approx(expected["total"], abs=0.001)
    assert batch.card_text(best["discard"])[0].tolist() == ["J", "K"]


def test_ranks_can_be_asked_for():
    frame = pd.DataFrame([[4, 5, 6, 7, 8], [11, 5, 5, 5, 5]])
    with pytest.raises(CribbageError, match="suits=False for ranks"):
        batch.score_hands(frame.to_numpy()[:, :4], frame.to_numpy()[:, 4])
    assert batch.score_hands(frame.iloc[:, :4], frame[4], suits=False).tolist() == [9, 28]
    assert batch.score_hands(["4-5-6-7", "JH 5H 5 5"], ["8", "5"], suits=False).tolist() == [9, 28]
    for hand, reason in (([5, 5, 5, 5], "fifth five"), ([0, 1, 2, 3], "0 is not a rank")):
        with pytest.raises(CribbageError, match=f"row 0: .*{reason}"):
            batch.score_hands(np.array([hand]), 5, suits=False)


def test_different_indexes_are_refused():
    starters = pd.Series(STARTERS, index=range(12)[::-1])
    with pytest.raises(CribbageError, match="different indexes.*to_numpy"):
        batch.score_hands(pd.Series(HANDS), starters)
    assert batch.score_hands(pd.Series(HANDS), starters.to_numpy()).tolist() == POINTS
    with pytest.raises(CribbageError, match="different indexes"):
        Opponent.fit(pd.Series(["A-2-3-4-5-6"]), pd.Series(["A-2"], index=[1]), own_crib=True)


@pytest.mark.parametrize(
    "odd",
    [
        pl.LazyFrame({"a": [1]}),
        pd.Series([{}, {}]),
        pl.Series([{"a": 1}]),
        pa.array([[1], [2, 3]]),
        pd.DataFrame(),
    ],
)
def test_no_other_librarys_exception_gets_through(odd):
    for call in (
        lambda: batch.score_hands(odd, "5S"),
        lambda: batch.score_hands(HANDS, "5S", crib=odd),
    ):
        with pytest.raises(CribbageError):
            call()
