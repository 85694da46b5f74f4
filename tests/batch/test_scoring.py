import tracemalloc

import numpy as np
import pytest

from cribscore import DECK, CribbageError, batch
from tests import oracle

CARDS = np.random.default_rng(0).random((400, 52)).argsort()[:, :5]
TEXT = np.array(oracle.DECK)[CARDS]
POINTS = [oracle.show(row[:4], row[4]) for row in TEXT.tolist()]
SOUND = [0, 1, 2, 3]


@pytest.mark.parametrize(
    "cells",
    [
        *(CARDS.astype(kind) for kind in ("i1", "u1", "i4", ">i4", "u8", object)),
        np.asfortranarray(CARDS),
        TEXT,
        np.char.lower(np.char.replace(np.char.replace(TEXT, "T", "10"), "H", "♥")),
        np.array(DECK)[CARDS],
    ],
)
def test_any_kind_of_cell_equals_the_oracle(cells):
    points = batch.score_hands(cells[:, :4], cells[:, 4])
    assert (points.tolist(), points.dtype) == (POINTS, np.int16)
    assert batch.score_hands(cells[:, :4].tolist(), cells[:, 4].tolist()).tolist() == POINTS
    assert (batch.card_ids(cells) == CARDS).all()


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_data_frames(library):
    library = pytest.importorskip(library)
    columns = dict(zip("abcds", TEXT.T.tolist(), strict=True))
    frame = library.DataFrame({**columns, "hand": [", ".join(row[:4]) for row in TEXT]})
    assert batch.score_hands(frame[list("abcd")], frame["s"]).tolist() == POINTS
    assert batch.score_hands(frame["hand"], frame["s"]).tolist() == POINTS
    for gappy in (["5H", "6H", None], [17, 18, None]):
        with pytest.raises(CribbageError, match="row 2: a value is missing"):
            batch.score_hands(SOUND, library.Series(gappy))
    assert batch.score_hands(frame["hand"][:0], frame["s"][:0]).shape == (0,)


def test_starters_and_crib_broadcast():
    hands, starters = ["2H 4H 8H KH", "5H 5D 5C JS"], ["QS", "QH", "5S"]
    ids = batch.card_ids(hands)[:, None, None]
    assert batch.score_hands(ids, starters, crib=[[False], [True]]).tolist() == [
        [[oracle.show(hand.split(), card, crib) for card in starters] for crib in (False, True)]
        for hand in hands
    ]


def test_the_table_its_rows_and_their_index_agree():
    hands, table = batch.all_hands(), batch.hand_table()
    assert (hands.shape, table.shape) == ((270_725, 4), (270_725, 52))
    shuffled = np.random.default_rng(0).permuted(hands, axis=1)
    assert (batch.hand_index(shuffled) == np.arange(len(hands))).all()
    assert (np.nonzero(table < 0)[1].reshape(-1, 4) == hands).all()
    assert not table.flags.writeable
    assert not hands.flags.writeable


def test_empty():
    assert batch.score_hands([], []).shape == (0,)
    assert batch.score_hands(np.zeros((0, 4), int), "5H").shape == (0,)


def test_working_memory_does_not_grow_with_the_rows():
    cards = np.tile(CARDS, (10_000, 1))
    batch.hand_table()
    tracemalloc.start()
    points = batch.score_hands(cards[:, :4], cards[:, 4])
    extra = tracemalloc.get_traced_memory()[1] - points.nbytes
    tracemalloc.stop()
    assert extra < 5e6
    assert (points.reshape(-1, len(POINTS)) == POINTS).all()


@pytest.mark.parametrize(
    ("hands", "starters", "reason"),
    [
        ([SOUND, [0, 1, 2, 2]], 9, "row 1: 'AH' .* twice"),
        ([SOUND, SOUND], [9, 3], "row 1: 'AS' .* twice"),
        (np.array([SOUND, [0, 1, 2, 52]]), 9, "row 1: 52 is not a card id"),
        (np.array([SOUND, [0, 1, 2, 260]]), 9, "row 1: 260 is not a card id"),
        (np.array([SOUND, SOUND]), np.array([9, -1]), "starters, row 1: -1"),
        (np.array([SOUND]) / 2, 9, "row 0: .*float"),
        ([SOUND, [0, 1, 2, 4.5]], 9, "row 1: .*float"),
        ([SOUND, [0, 5, 2, True]], 9, "row 1: .*bool"),
        (["5H 5D 5C JS", None], "5S", "row 1: a value is missing"),
        (["5H 5D 5C JS", "5H 5D 5C"], "5S", "row 1: .*4 cards"),
        (["5H 5D 5C JS", "5-5-5-J"], "5S", "row 1: .*no suit"),
        (["5H 5D 5C JS", "2H 3H 4H 5S", "?"], "5S", "row 1: .*twice"),
        ("5H 5D 5C JS", ["2H", "JS", "?"], "row 1: .*twice"),
        (np.zeros((2, 5), int), 9, "shape"),
        ([SOUND, SOUND], [9, 10, 11], "shape"),
    ],
)
def test_bad_rows_are_named(hands, starters, reason):
    with pytest.raises(CribbageError, match=reason):
        batch.score_hands(hands, starters)


def test_a_fault_far_down_is_found():
    cards = np.tile(CARDS, (500, 1))
    cards[[150_001, 190_000], 1] = cards[[150_001, 190_000], 0]
    with pytest.raises(CribbageError, match="row 150001"):
        batch.score_hands(cards[:, :4], cards[:, 4])


def test_suited_and_bare_rows_may_share_a_column():
    hands = ["2H 4H 6H JH", "2-4-6-J", "2H 4H 6H JH"]
    points = batch.score_hands(hands, ["KH", "K", "KS"], crib=[False, False, True])
    assert points.tolist() == [6, 0, 0]
