import numpy as np
import pytest

from cribscore.data import load
from cribscore.strategy.tables.hands import hands_of
from cribscore.strategy.tables.policy import DECIDING_SIZES, solved_policy


@pytest.mark.parametrize("size", DECIDING_SIZES)
def test_a_look_up_finds_what_is_stored_and_mix_0_elsewhere(size):
    arrays, rng = load("pegging"), np.random.default_rng(size)
    listed = np.cumsum(arrays[f"history_steps_{size}"], dtype=np.int64)
    rows = dict(zip(listed.tolist(), range(len(listed)), strict=True))
    sample = np.append(rng.choice(listed, 2_000), listed[[0, -1]])
    histories = np.concatenate([sample, sample + 1, sample * 40])
    hands = rng.integers(len(hands_of(size).lowest), size=len(histories))

    def stored(history, hand):
        if history not in rows:
            return 0
        row = arrays[f"mixes_{size}"][rows[history]]
        return int.from_bytes(row.tobytes(), "little") // 4**hand % 4 if size == 2 else row[hand]

    expected = list(map(stored, histories.tolist(), hands.tolist()))
    assert len(set(expected)) >= 4
    assert solved_policy().mix(size, histories, hands).tolist() == expected
