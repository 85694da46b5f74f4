import subprocess
import sys

import numpy as np
import pytest

from cribscore import Game, IllegalMoveError, Rules, batch

pettingzoo_test = pytest.importorskip("pettingzoo.test")
from cribscore.env import CribbageEnv, env  # noqa: E402


@pytest.mark.filterwarnings("ignore::UserWarning")  # It dislikes any dict observation.
@pytest.mark.parametrize("players", [2, 3, 4])
def test_conformance(players):
    pettingzoo_test.api_test(CribbageEnv(Rules(players=players)), num_cycles=300)
    pettingzoo_test.seed_test(lambda: CribbageEnv(Rules(players=players)))


def test_a_game_has_the_shared_encoding_and_rewards_the_winners():
    table = CribbageEnv(Rules(players=4, target=31))
    table.reset(seed=5)
    assert table.game.view(0) == Game(Rules(players=4, target=31), seed=5).view(0)
    rewards = {}
    for agent in table.agent_iter():
        seen, rewards[agent], over, _, _ = table.last()
        view = table.game.view(int(agent[-1]))
        assert (seen["observation"] == batch.observe(view)).all()
        assert np.flatnonzero(seen["action_mask"]).tolist() == sorted(c.id for c in view.legal)
        table.step(None if over else seen["action_mask"].argmax())
    assert [rewards[f"player_{seat}"] == 1 for seat in range(4)] == [
        seat % 2 == table.game.winner for seat in range(4)
    ]


def test_an_illegal_action_changes_nothing():
    table = CribbageEnv()
    table.reset(seed=1)
    first = table.last()[0]["action_mask"].argmax()
    table.step(first)
    before = table.render()
    for action in (first, 52, None, table.last()[0]["action_mask"].argmin()):
        with pytest.raises(IllegalMoveError):
            table.step(action)
    assert table.render() == before


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['pettingzoo'] = None; import cribscore.env"
    failed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'pip install ".[env]"' in failed.stderr


def test_a_truncated_episode_winds_down():
    table = env()
    table.reset(seed=1)
    table.unwrapped.truncations = dict.fromkeys(table.agents, True)
    for _ in table.agent_iter(5):
        table.step(None)
    assert (table.agents, len(table.unwrapped.game.view(0).hand)) == ([], 6)
