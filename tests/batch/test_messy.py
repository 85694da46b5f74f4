"""Frames as files really make them: mixed types, bare ranks, blanks, bad rows and scores."""

import io
import random

import numpy as np
import pytest

from cribscore import CribbageError, Opponent, analyze_discards, batch, strategy
from tests import oracle

pd, pl = map(pytest.importorskip, ("pandas", "polars"))
HAND = "5H 5D 6C 7S JH KD"
LOSSES = ("hand_loss", "crib_loss", "pegging_loss")


@pytest.mark.parametrize("library", [pd, pl])
def test_the_integers_in_a_table_that_has_text_are_ranks(library):
    frame = library.read_csv(io.BytesIO(b"a,b,c,d,e,f\n2,4,5,6,9,K\n3,5,7,8,10,Q\n"))
    texts, throws = ["2 4 5 6 9 K", "3 5 7 8 10 Q"], ["9 K", "3 Q"]
    found, meant = (batch.best_discards(hands, own_crib=True) for hands in (frame, texts))
    assert found["keep"].tolist() == meant["keep"].tolist()
    assert found["keep"][0] == analyze_discards(texts[0], own_crib=True)[0].to_dict()["keep"]
    points = batch.score_hands(frame[list("cdef")], frame["a"])
    assert points.tolist() == [oracle.show(["5C", "6D", "9H", "KS"], "2C"), 2]
    fits = (Opponent.fit(hands, throws, own_crib=True) for hands in (frame, texts))
    assert len(set(fits)) == 1


def test_integers_beside_hands_of_bare_ranks_are_ranks():
    assert batch.score_hands(["4-5-6-7"], 8).tolist() == [9]
    with pytest.raises(CribbageError, match="row 1: 14 is not a rank"):
        batch.score_hands(["4-5-6-7"] * 2, np.array([8, 14]))


def test_hands_of_integers_beside_bare_starters_are_ranks():
    frame = pd.read_csv(io.StringIO("4,5,6,7,8\n5,5,5,10,K"), header=None)
    assert batch.score_hands(frame[[0, 1, 2, 3]], frame[4]).tolist() == [9, 20]


def test_integers_beside_text_are_not_taken_for_ids():
    for starter in (5, np.array([5])):
        with pytest.raises(CribbageError, match="suits=False for ranks"):
            batch.score_hands(["5C 5D 5S JH"], starter)
    with pytest.raises(CribbageError, match="bare ranks, so its integers cannot be card ids"):
        batch.best_discards([["A", 3, 4, 7, 10, "J"]], own_crib=True, suits=True)


def test_a_numpy_array_of_several_rows_that_could_be_ranks_is_refused():
    ranks = np.array([[4, 5, 6, 7, 8, 13], [1, 2, 3, 9, 10, 11]])
    for call in (
        lambda **terms: batch.score_hands(ranks[:, :4], ranks[:, 4], **terms),
        lambda **terms: batch.score_hands(["2H 4H 6H 8H"] * 2, ranks[:, 4], **terms),
        lambda **terms: batch.best_discards(ranks, own_crib=True, **terms),
        lambda **terms: batch.card_text(ranks, **terms),
    ):
        with pytest.raises(CribbageError, match="suits=False for ranks, or suits=True for ids"):
            call()
        call(suits=True)
    assert batch.card_text(ranks[0, :2]).tolist() == ["2C", "2D"]
    ids = np.array([[4, 5, 6, 7, 8, 50], [1, 2, 3, 9, 10, 11]])
    assert batch.best_discards(ids, own_crib=True, discards=ids[:, :2])["loss"].shape == (2,)


def test_one_mistyped_rank_does_not_make_ids_of_the_rest():
    frame = pd.DataFrame([[4, 5, 6, 7], [1, 2, 3, 14]])
    with pytest.raises(CribbageError, match="suits=False"):
        batch.score_parts(frame, 8, errors="coerce")
    parts = batch.score_parts(frame, 8, errors="coerce", suits=False)
    assert (parts["runs"][0], "14 is not a rank" in parts["error"][1]) == (5, True)


@pytest.mark.parametrize("own_crib", [False, True])
def test_advice_for_bare_ranks_loses_nothing(own_crib):
    rng, pack = random.Random(0), [card[0] for card in oracle.DECK if card[0] in "A3JK5"]
    hands = ["A-A-3-K-J-J", *("-".join(rng.sample(pack, 6)) for _ in range(300))]
    advised = batch.best_discards(hands, own_crib=own_crib)["discard"]
    graded = batch.best_discards(hands, own_crib=own_crib, discards=advised)
    assert not any(graded[name].any() for name in ("loss", *LOSSES))


@pytest.mark.parametrize(("hand_suits", "throw_suits"), [(6, 0), (0, 0), (0, 2), (3, 1), (6, 1)])
def test_a_throw_is_graded_or_refused_as_find_does(hand_suits, throw_suits):
    def written(cards, suits):
        return " ".join(card[: 1 + (at < suits)] for at, card in enumerate(cards))

    rng, pack = random.Random(1), [card for card in oracle.DECK if card[0] in "468JK"]
    deals = [rng.sample(pack, 6) for _ in range(80)] + [["4H", "4D", "6C", "7S", "JH", "KD"]]
    hands = [written(cards, hand_suits) for cards in deals]
    throws = [written(rng.sample(cards, 2), throw_suits) for cards in deals[:-1]] + ["4 J"]
    graded = batch.best_discards(hands, own_crib=False, discards=throws, errors="coerce")
    for row, (hand, throw) in enumerate(zip(hands, throws, strict=True)):
        analysis = analyze_discards(hand, own_crib=False)
        if graded["error"][row]:
            with pytest.raises(CribbageError, match="ambiguous"):
                analysis.find(throw)
        else:
            assert graded["loss"][row] == pytest.approx(analysis.find(throw).loss, abs=0.002)
    assert graded["error"][-1] == ""


@pytest.mark.parametrize("game", [{}, {"players": 3}, {"variant": "five-card"}])
def test_the_loss_is_split_as_the_options_differ(game):
    rng, thrown = random.Random(2), 1 if "players" in game else 2
    hands = [rng.sample(oracle.DECK, 5 if game else 6) for _ in range(8)]
    throws = [" ".join(hand[:thrown]) for hand in hands]
    graded = batch.best_discards(hands, own_crib=False, discards=throws, **game)
    assert sum(graded[name] for name in LOSSES) == pytest.approx(graded["loss"])
    for row, (hand, throw) in enumerate(zip(hands, throws, strict=True)):
        analysis = analyze_discards(hand, own_crib=False, **game)
        best, made, share = analysis[0], analysis.find(throw), 0.5 if "players" in game else 1
        lost = best.hand - made.hand, (made.crib - best.crib) * share, best.pegging - made.pegging
        assert [graded[name][row] for name in LOSSES] == pytest.approx(lost, abs=0.002)


MESSY = f"""hand,dealer,throw,me,them
{HAND},True,5H 5D,117,116
{HAND},False,,,
5H 5D 6C,True,5H 5D,0,0
,True,5H 5D,0,0
{HAND},,5H 5D,0,0
{HAND},True,9S 5D,0,0
5H 5H 6C 7S JH KD,True,JH KD,0,0
{HAND},True,5H 5D,121,3
{HAND},True,5H 5D,3,4.5
{HAND},True,5H 5Z,,
{HAND},True,5 5,,
{HAND},True,5 5,,60
"""
CAUSES = (
    *("", "", "hands: each cell must be 6 cards", "hands: a value is missing"),
    *(
        "own_crib: a value is missing",
        "discards: the hand has no 9S",
        "hands: '5H' (id 18) appears",
    ),
    *("my_score: it is at or past", "their_score: it must be a whole", "discards: '5Z'", ""),
    "my_score: it is missing, but their_score is not",
)


def graded(frame, **terms):
    return batch.best_discards(
        frame["hand"],
        own_crib=frame["dealer"],
        discards=frame["throw"],
        my_score=frame["me"],
        their_score=frame["them"],
        **terms,
    )


@pytest.mark.parametrize("library", [pd, pl])
def test_coerced_rows_are_blank_and_say_why(library):
    found = graded(library.read_csv(io.BytesIO(MESSY.encode())), errors="coerce")
    assert library.DataFrame(found).shape == (len(CAUSES), 14)
    for row, cause in enumerate(CAUSES):
        assert found["error"][row].startswith(cause)
        assert bool(found["error"][row]) == (found["keep"][row] == "") == bool(cause)
        assert np.isnan(found["total"][row]) == bool(cause)
    assert np.flatnonzero(~np.isnan(found["win"])).tolist() == [0]
    assert np.flatnonzero(~np.isnan(found["loss"])).tolist() == [0, 10]
    assert found["loss"][10] == pytest.approx(6.45, abs=0.01)


@pytest.mark.parametrize("bad", [*range(2, 10), 11])
def test_a_raised_error_has_its_row_and_its_label(bad):
    frame = pd.read_csv(io.StringIO(MESSY)).iloc[[1, bad]].set_axis(["ann", "bob"])
    with pytest.raises(CribbageError, match=r"row 1 \(index 'bob'\)") as caught:
        graded(frame)
    assert caught.value.row == 1
    assert CAUSES[bad].partition(": ")[2] in str(caught.value)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize(
    "cells",
    [
        {"a": ["5H", "5H", None, "2C", "??"], "b": ["5D", "5H", "5D", "3C", "5D"]},
        {"a": [18, 18, None, 4, 52], "b": [17, 18, 17, 8, 17]},
    ],
)
def test_coerced_parts_of_a_card_in_each_cell(frame, cells):
    rest = (
        {"c": ["5C"] * 5, "d": ["JS"] * 5} if "5H" in cells["a"] else {"c": [16] * 5, "d": [43] * 5}
    )
    parts = batch.score_parts(frame(cells | rest), "5S", errors="coerce")
    errors = parts.pop("error")
    second = oracle.show(["2C", "3C", "5C", "JS"], "5S")
    assert sum(parts.values()) == pytest.approx([29, np.nan, np.nan, second, np.nan], nan_ok=True)
    assert [bool(error) for error in errors] == [False, True, True, False, True]
    assert ("twice" in errors[1], "missing" in errors[2]) == (True, True)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"own_crib": 1}, "True or False"),
        ({"errors": "ignore"}, "one of raise, coerce"),
        ({"my_score": 3}, "both"),
        ({"my_score": -3, "their_score": 0}, "whole number"),
        ({"target": 61}, "need my_score"),
        ({"my_score": 3, "their_score": 4, "pegging": False}, "pegging"),
    ],
)
def test_a_fault_in_the_call_is_never_coerced(terms, reason):
    with pytest.raises(CribbageError, match=reason):
        batch.best_discards([HAND], **{"own_crib": True, "errors": "coerce", **terms})


@pytest.mark.parametrize(
    ("hand", "throw", "terms"),
    [
        (HAND, "5D 5H", {"my_score": 117, "their_score": 116}),
        ("A-A-3-K-J-J", "J K", {"my_score": 110, "their_score": 100}),
        (HAND, "6C 7S", {"my_score": 50, "their_score": 25, "target": 61, "match_scoring": "acc"}),
        (HAND[3:], "KD", {"my_score": 108, "their_score": (112, 100), "players": 3}),
    ],
)
def test_at_a_score_it_picks_as_advise_discard_does(hand, throw, terms):
    first, *_ = choices = strategy.advise_discard(hand, own_crib=True, **terms)
    own = next(choice for choice in choices if " ".join(map(str, choice.cards)) == throw)
    columns = {name: [terms[name]] for name in ("my_score", "their_score")}
    found = batch.best_discards([hand], own_crib=True, discards=[throw], **terms | columns)
    assert found["discard"][0] == " ".join(map(str, first.cards))
    assert (found["win"][0], found["win_loss"][0]) == (first.win, own.loss)
    if "players" not in terms:  # There, the points of the advice are sampled.
        assert found["loss"][0] == pytest.approx(first.points - own.points, abs=0.002)


@pytest.mark.parametrize("blanks", [pd.Series([None], dtype="str"), ["", ""], [None], [np.nan] * 2])
def test_a_column_with_no_hand_in_it_still_goes_into_a_frame(blanks):
    found = pd.DataFrame(batch.best_discards(blanks, own_crib=True, errors="coerce"))
    assert set(found["keep"]) == {""}


@pytest.mark.parametrize("library", [pd, pl])
@pytest.mark.parametrize("last", ["345678,34", "345678,"])
def test_ranks_that_were_taken_for_a_number(library, last):
    frame = library.read_csv(io.BytesIO(f"hand,throw\n556789,67\n{last}\n".encode()))
    found = batch.best_discards(frame["hand"], own_crib=True, discards=frame["throw"])
    analysis = analyze_discards("5 5 6 7 8 9", own_crib=True)
    assert found["keep"][0] == analysis[0].to_dict()["keep"]
    assert batch.best_discards([None, 556789], own_crib=True, errors="coerce")["keep"][1]
    assert found["loss"][0] == pytest.approx(analysis.find("6 7").loss, abs=0.002)


def test_a_column_of_flags_may_hold_words():
    words = ["Yes", "n", " TRUE", "false", "Dealer", "pone", "1", "me"]
    found = batch.best_discards([HAND] * len(words), own_crib=words, errors="coerce")
    assert (found["net"] > found["hand"])[:-1].tolist() == [True, False] * 3 + [True]
    assert found["error"][-1] == "own_crib: 'me' is not True or False, yes or no, or dealer or pone"
    assert batch.score_hands("2H 4H 6H 8H", "KS", crib=["crib", "Hand"]).tolist() == [0, 4]


def test_one_hand_broadcasts_against_many_scores():
    found = batch.best_discards(HAND, own_crib=False, my_score=[[60], [117]], their_score=[60, 116])
    for at, throw in np.ndenumerate(found["discard"]):
        scores = {"my_score": (60, 117)[at[0]], "their_score": (60, 116)[at[1]]}
        best = strategy.advise_discard(HAND, own_crib=False, **scores)[0]
        assert throw == " ".join(map(str, best.cards))


def test_hands_of_five_card_cribbage():
    rng, pack = random.Random(3), oracle.DECK[2::4] + oracle.DECK[16:20:3] + ["JS"]
    deals = [rng.sample(pack, 4) for _ in range(300)]
    hands, starters = [" ".join(cards[1:]) for cards in deals], [cards[0] for cards in deals]
    expected = [oracle.show(cards[1:], cards[0]) for cards in deals]
    assert batch.score_hands(hands, starters, variant="five-card").tolist() == expected
    assert (
        sum(batch.score_parts(hands, starters, variant="five-card").values()).tolist() == expected
    )
    with pytest.raises(CribbageError, match="row 1: a crib must be 4 cards"):
        batch.score_hands(hands[:2], starters[:2], crib=[False, True], variant="five-card")
