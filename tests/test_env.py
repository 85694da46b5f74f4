import subprocess
import sys

import numpy as np
import pytest

from cribscore import Game, IllegalMoveError, Rules, batch

pettingzoo_test = pytest.importorskip("pettingzoo.test")
from cribscore.env import CribbageEnv  # noqa: E402


@pytest.mark.filterwarnings("ignore::UserWarning")  # It dislikes any dict observation.
@pytest.mark.parametrize("players", [2, 3, 4])
def test_conformance(players):
    pettingzoo_test.api_test(CribbageEnv(Rules(players=players)), num_cycles=300)
    pettingzoo_test.seed_test(lambda: CribbageEnv(Rules(players=players)))


def test_a_game_has_the_shared_encoding_and_rewards_the_winners():
    env = CribbageEnv(Rules(players=4, target=31))
    env.reset(seed=5)
    assert env.game.view(0) == Game(Rules(players=4, target=31), seed=5).view(0)
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], over, _, _ = env.last()
        view = env.game.view(int(agent[-1]))
        assert (seen["observation"] == batch.observe(view)).all()
        assert np.flatnonzero(seen["action_mask"]).tolist() == sorted(c.id for c in view.legal)
        env.step(None if over else seen["action_mask"].argmax())
    assert [rewards[f"player_{seat}"] == 1 for seat in range(4)] == [
        seat % 2 == env.game.winner for seat in range(4)
    ]


def test_an_illegal_action_changes_nothing():
    env = CribbageEnv()
    env.reset(seed=1)
    first = env.last()[0]["action_mask"].argmax()
    env.step(first)
    before = env.render()
    for action in (first, 52, None, env.last()[0]["action_mask"].argmin()):
        with pytest.raises(IllegalMoveError):
            env.step(action)
    assert env.render() == before


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['pettingzoo'] = None; import cribscore.env"
    failed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'pip install ".[env]"' in failed.stderr
