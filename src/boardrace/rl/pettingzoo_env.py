from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from boardrace.config.loader import Source
from boardrace.core.errors import IllegalMove
from boardrace.core.ruleset import Ruleset
from boardrace.rl.episode import MAX_ROLLS, RENDER_MODES, Episode, Frame


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment in which every seat is an agent: `player_0`, `player_1`, ...

    An action is a piece, or what the ruleset's `action_of` gives. An observation is a dict of
    `observation` and `action_mask`. The environment rolls the dice and plays passes and forfeits
    itself. When the winners are known it ends, with a reward of 1 for each of them and -1 for the
    others. A masked action raises `IllegalMove` and changes nothing.

    Args:
        rules: An `Observable` ruleset, or a preset, file or mapping for `boardrace.load`.
        players: How many play. By default, the game's usual number.
        max_rolls: Truncate an episode at the first action that comes after this many rolls.
        skip_forced: Whether the environment plays a learner's move when it is the only legal one.
        memory: Whether each observation ends with what the rules remember.
        render_mode: `"ansi"` makes `render` return the board as text, and `"rgb_array"` as pixels,
            which needs the `print` extra. `"human"` prints it after each `reset` and `step`.

    Attributes:
        metadata: What PettingZoo asks of any environment, such as its `render_modes`.
        possible_agents: The agents' names, in the order of their turns.
        agents: Those of them who are still in the episode. Empty until `reset`.
        action_spaces: By agent, what `action_space` gives.
        observation_spaces: By agent, what `observation_space` gives.

    Raises:
        ConfigError: `rules` is a config that does not load.
        SetupError: The ruleset gives no observation, or an argument is out of range.

    Examples:
        >>> env = PettingZooEnv("ludo-quick", players=2)
        >>> env.reset(seed=1)
        >>> env.step(env.observe(env.agent_selection)["action_mask"].argmax())
        >>> env.agents
        ['player_0', 'player_1']
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "boardrace_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Ruleset[Any, Any] | Source,
        players: int | None = None,
        *,
        max_rolls: int = MAX_ROLLS,
        skip_forced: bool = False,
        memory: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        episode = self._episode = Episode(
            rules, players, max_rolls, skip_forced, memory, render_mode
        )
        self._rng = np.random.default_rng()
        self.render_mode: str | None = render_mode
        self.possible_agents: list[str] = [f"player_{seat}" for seat in range(episode.players)]
        self.action_spaces: dict[str, spaces.Discrete[Any]] = {
            agent: episode.action_space() for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, spaces.Dict] = {
            agent: spaces.Dict(
                observation=episode.observation_space(),
                action_mask=spaces.Box(0, 1, episode.mask(0).shape, np.int8),
            )
            for agent in self.possible_agents
        }
        self.agents: list[str] = []

    @property
    def game_state(self) -> Any:
        """The ruleset's own state."""
        return self._episode.state

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of an `observation` and its `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        """One action for each of the ruleset's `actions`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start an episode, from `options["state"]` if that is given.

        Raises:
            SetupError: The state does not fit this environment, or leaves no agent a move.
        """
        state = self._episode.state_in(options)
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.agents = []  # If no game can be dealt, none is running.
        self._episode.reset(self._rng, {}, state)
        self._episode.show()
        self.agents = self.possible_agents[:]
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._read_episode()

    def step(self, action: int | None) -> None:
        """Play the action of `agent_selection`. Once the episode has ended, give `None`."""
        if not self.agents:
            raise IllegalMove("game_over", "No game is running. Call reset.")
        if not self._episode.running:
            self._was_dead_step(action)
            return
        self._episode.act(action)
        self._episode.show()
        self._read_episode()
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        """The `observation` from this agent's side, and its `action_mask`."""
        seat = self.possible_agents.index(agent)
        return {"observation": self._episode.observe(seat), "action_mask": self._episode.mask(seat)}

    def render(self) -> Frame | None:
        """The board as text or as pixels, by `render_mode`."""
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _read_episode(self) -> None:
        episode = self._episode
        self.agent_selection = self.possible_agents[episode.state.player]
        self.rewards = {agent: episode.reward(seat) for seat, agent in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, episode.decided)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
