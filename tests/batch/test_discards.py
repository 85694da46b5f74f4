import io
from itertools import combinations

import numpy as np
import pytest

from cribscore import (
    DECK,
    CribbageError,
    analyze_discards,
    analyze_keep,
    batch,
    bots,
    parse_cards,
    play_game,
)
from tests import oracle

RNG = np.random.default_rng(0)
PACKS = {
    "random": range(52),
    "suited": [*range(0, 52, 4), 17, 41, 42],
    "jack-heavy": [*range(40, 44), *range(16, 20), 36, 44, 49],
    "four of a kind": [*range(16, 20), 40, 0, 22],
}


@pytest.mark.parametrize("opponent", ["expert", "random"])
@pytest.mark.parametrize("pack", PACKS)
def test_bulk_values_are_the_analysis(pack, opponent):
    hands = np.array([RNG.choice(PACKS[pack], 6, replace=False) for _ in range(200)])
    own = np.arange(len(hands)) % 2
    values = batch.discard_values(hands, own_crib=own, opponent=opponent)
    best = batch.best_discards(hands, own_crib=own, opponent=opponent)
    for row, ids in enumerate(hands):
        hand = [DECK[id] for id in ids]
        analysis = analyze_discards(hand, own_crib=bool(own[row]), opponent=opponent)
        options = {frozenset(option.discard): option for option in analysis}
        for name in ("hand", "crib", "net"):
            expected = [getattr(options[frozenset(throw)], name) for throw in combinations(hand, 2)]
            assert values[name][row] == pytest.approx(expected, abs=0.001)
            assert best[name][row] == pytest.approx(getattr(analysis[0], name), abs=0.001)
        for name in ("keep", "discard"):
            assert tuple(DECK[id] for id in best[name][row]) == getattr(analysis[0], name)


def test_shapes_and_bad_rows():
    hand = "5H 5D 6C 7S JH KD"
    assert batch.best_discards(hand, own_crib=[True, False])["keep"].shape == (2,)
    assert batch.best_discards(hand, own_crib=True)["net"].shape == ()
    assert batch.discard_values([], own_crib=True)["net"].shape == (0, 15)
    for hands, own, reason in (
        ([hand, "5H 5H 6C 7S JH KD"], True, "row 1: .*twice"),
        ([hand, "5H 5D 6C 7S"], True, "row 1: .*6 cards"),
        ([hand], 1, "True or False"),
    ):
        with pytest.raises(CribbageError, match=reason):
            batch.best_discards(hands, own_crib=own)


@pytest.mark.parametrize("crib", [False, True])
def test_the_parts_sum_to_the_table_for_every_hand_and_starter(crib):
    table, hands = batch.hand_table(crib=crib), batch.all_hands()
    for starter in range(52):
        is_possible = table[:, starter] >= 0
        parts = batch.score_parts(hands[is_possible], starter, crib=crib)
        assert (sum(parts.values()) == table[is_possible, starter]).all()


def test_each_part_is_the_oracles():
    cards = np.array([RNG.choice(range(8, 32), 5, replace=False) for _ in range(300)])
    parts = batch.score_parts(cards[:, :4], cards[:, 4])
    texts = batch.card_text(cards).tolist()
    assert parts["fifteens"].tolist() == list(map(oracle.fifteens, texts))
    assert parts["runs"].tolist() == list(map(oracle.runs, texts))
    assert (parts["pairs"] + parts["royal_pairs"]).tolist() == list(map(oracle.pairs, texts))


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_results_go_through_csv_and_parquet(library):
    module, _ = pytest.importorskip(library), pytest.importorskip("pyarrow")
    analysis = analyze_discards("5H 5D 6C 7S JH TD", own_crib=True)
    for rows in (
        analysis.to_dicts(),
        analyze_keep("5H 5D 6C 7S").to_dicts(),
        batch.score_parts(["5H 5D 5C JS"], ["5S", "2C"]),
        [deal.to_dict() for deal in play_game([bots.RandomBot(1)] * 2, seed=1).deals],
    ):
        frame = module.DataFrame(rows)
        for kind in ("csv", "parquet"):
            file = io.BytesIO()
            if library == "pandas":
                getattr(frame, f"to_{kind}")(file, index=False)
            else:
                getattr(frame, f"write_{kind}")(file)
            back = getattr(module, f"read_{kind}")(io.BytesIO(file.getvalue()))
            for name in frame.columns:
                assert back[name].to_list() == pytest.approx(frame[name].to_list(), nan_ok=True)
    assert parse_cards(analysis.to_dicts()[0]["keep"]) == analysis[0].keep
