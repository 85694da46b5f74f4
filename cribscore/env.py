"""A PettingZoo environment over `Game`. It needs the `env` extra."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from cribscore.batch import SIZE, observe, require_encodable
from cribscore.cards import Card, card_text
from cribscore.errors import CribbageError, IllegalMoveError, quote
from cribscore.game import (
    STANDARD_RULES,
    Game,
    Phase,
    Rules,
    derive,
    events_of_this_deal,
    require_rules,
    seed_text,
)
from cribscore.scoring import CARDS, HIGHEST_COUNT

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ImportError as error:
    raise ImportError(
        "cribscore.env needs pettingzoo and gymnasium, the extra cribscore[env]: "
        'run pip install ".[env]" in a clone, or pip install pettingzoo gymnasium'
    ) from error

__all__ = ["CribbageEnv", "env", "raw_env"]


class CribbageEnv(AECEnv):  # type: ignore[misc]
    """Cribbage as a PettingZoo AEC environment, with agents `player_0`, `player_1` and so on.

    An action is a card's id. A two-card discard is two actions. An observation is a dict of
    `"observation"`, as `batch.observe` encodes it, and `"action_mask"`. At the end the winners
    get a reward of 1 and the others -1. An illegal action raises `IllegalMoveError`.

    Args:
        rules: The terms of each game, which must have automatic counting.
        render_mode: `"ansi"` (and None) has `render` return text; `"human"` prints it each step.

    Attributes:
        game: The game being played, which a bot can be given views of.

    Raises:
        CribbageError: If this kind of game has no observation.

    See Also:
        `batch.Games` plays many games at once, with the same observations.

    Examples:
        >>> from cribscore.env import CribbageEnv
        >>> env = CribbageEnv()
        >>> env.reset(seed=1)
        >>> for agent in env.agent_iter():
        ...     seen, reward, over, _, _ = env.last()
        ...     env.step(None if over else seen["action_mask"].argmax())
        >>> max(env.game.scores)
        121
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "cribbage_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules = STANDARD_RULES, *, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise CribbageError(f"render_mode must be 'ansi' or 'human', not {quote(render_mode)}")
        self.render_mode = render_mode
        self._rules = require_rules(rules)
        require_encodable(rules, "environment")
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        highest = max(rules.target, HIGHEST_COUNT)
        self.action_spaces = {agent: spaces.Discrete(CARDS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {
                    "observation": spaces.Box(0, highest, (SIZE,), np.int16),
                    "action_mask": spaces.Box(0, 1, (CARDS,), np.int8),
                }
            )
            for agent in self.possible_agents
        }
        self._next_seed: int | str | None = None
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of an agent's observations.

        Args:
            agent: An agent's name, such as `"player_0"`.

        Returns:
            A Gymnasium `Dict` space.
        """
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The 52 card ids.

        Args:
            agent: An agent's name, such as `"player_0"`.

        Returns:
            A Gymnasium `Discrete` space.
        """
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the game of `Game(rules, seed=seed)`. Later resets follow from the seed.

        `options` is there for PettingZoo's sake, and is ignored.

        Args:
            seed: Fixes this game and the later ones.
            options: Not used. PettingZoo asks for it.
        """
        text = seed_text(self._next_seed if seed is None else seed)
        self._next_seed = derive(text, "episode", 0, 16).hex()
        self.game = Game(self._rules, seed=text)
        self._first_discard: Card | None = None
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.waiting[0]]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """What an agent knows, and its legal actions if it is to move.

        Args:
            agent: An agent's name, such as `"player_0"`.

        Returns:
            A dict of `"observation"` and `"action_mask"`.
        """
        view = self.game.view(self.possible_agents.index(agent))
        mask = np.zeros(CARDS, np.int8)
        first = None
        if view.seat == view.turn:
            first = self._first_discard
            mask[[card.id for card in view.legal if card is not first]] = 1
        return {"observation": observe(view, discarding=first), "action_mask": mask}

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Discard or lay a card for the agent to move. Once it is done, an agent passes None.

        Args:
            action: A card's id, or None for an agent that is done.
        """
        if not self.agents:
            raise IllegalMoveError("the game is over: call reset()")
        if self.game.turn is None or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._move(action)
        if self.game.turn is None:
            for agent in self.agents:
                seat = self.possible_agents.index(agent)
                self.rewards[agent] = 1 if self._rules.side_of(seat) == self.game.winner else -1
                self.terminations[agent] = True
            self._accumulate_rewards()
        else:
            self.agent_selection = self.possible_agents[self.game.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The current deal as text, with the hand of the agent to move and no other.

        Returns:
            The text, or None if the mode is `"human"`.
        """
        view = self.game.view(self.possible_agents.index(self.agent_selection))
        lines = [event.describe(self.possible_agents) for event in events_of_this_deal(view)]
        lines.append(f"Scores {'-'.join(map(str, view.scores))}, count {view.count}.")
        if view.turn is not None:
            hand = card_text(card for card in view.hand if card is not self._first_discard)
            lines.append(f"{self.agent_selection} to {view.phase}, holding {hand}.")
        if self.render_mode == "human":
            print(*lines, sep="\n", end="\n\n")
            return None
        return "\n".join(lines)

    def close(self) -> None:
        """There is nothing to release."""

    def _move(self, action: Any) -> None:
        if isinstance(action, np.ndarray) and not action.ndim:
            action = action.item()
        try:
            card = Card.from_id(action)
        except CribbageError as error:
            raise IllegalMoveError(f"{self.agent_selection}: {error}") from None
        if self.game.phase is Phase.PLAY:
            self.game.play(card)
        elif self._rules.cards_discarded == 1:
            self.game.discard([card])
        elif card is self._first_discard or card not in self.game.view(self.game.waiting[0]).legal:
            raise IllegalMoveError(f"{self.agent_selection} does not hold {card}")
        elif self._first_discard is None:
            self._first_discard = card
        else:
            self.game.discard([self._first_discard, card])
            self._first_discard = None


def raw_env(rules: Rules = STANDARD_RULES, *, render_mode: str | None = None) -> CribbageEnv:
    """A `CribbageEnv`, under the name that PettingZoo's own environments use.

    Args:
        rules: The terms of each game.
        render_mode: With `"ansi"` or None, `render` returns text. With `"human"`, it is printed at
            each step.

    Returns:
        The environment.

    See Also:
        `env.env` gives it with PettingZoo's usual checks.

    Examples:
        >>> from cribscore.env import raw_env
        >>> raw_env(Rules(players=3)).possible_agents
        ['player_0', 'player_1', 'player_2']
    """
    return CribbageEnv(rules, render_mode=render_mode)


def env(rules: Rules = STANDARD_RULES, *, render_mode: str | None = None) -> AECEnv:
    """A `CribbageEnv` in PettingZoo's usual wrapper, which insists on `reset` before a step.

    Args:
        rules: The terms of each game.
        render_mode: With `"ansi"` or None, `render` returns text. With `"human"`, it is printed at
            each step.

    Returns:
        The wrapped environment.

    See Also:
        `raw_env` gives the `CribbageEnv` with no wrapper.

    Examples:
        >>> from cribscore.env import env
        >>> table = env()
        >>> table.reset(seed=1)
        >>> table.agents
        ['player_0', 'player_1']
    """
    return wrappers.OrderEnforcingWrapper(raw_env(rules, render_mode=render_mode))
