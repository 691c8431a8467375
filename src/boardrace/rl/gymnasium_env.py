from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from boardrace.bots.base import Bot
from boardrace.config.loader import Source
from boardrace.core.ruleset import Ruleset
from boardrace.rl.episode import MAX_ROLLS, RENDER_MODES, Episode
from boardrace.rl.opponents import Opponents, players_with


class GymnasiumEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """A Gymnasium environment of one learner against bots.

    Actions, rewards and the end are as in `PettingZooEnv`. `info` holds the `action_mask` and the
    learner's `seat`. Many learners ignore masks, so a masked action does not raise: it moves
    nothing, counts as a roll towards `max_rolls`, and puts its reason code in `info["illegal"]`.

    Args:
        rules: An `Observable` ruleset, or a preset, file or mapping for `boardrace.load`.
        players: How many play, with the learner. By default one more than the listed bots, or
            the game's usual number.
        bots: A bot or a bot's name for each player after the learner, in turn; or one for all.
        seat: The learner's place in the turn order. By default, drawn anew for each episode.
        max_rolls: Truncate an episode at the first action that comes after this many rolls.
        skip_forced: Whether the environment plays a learner's move when it is the only legal one.
        memory: Whether each observation ends with what the rules remember.
        render_mode: `"ansi"` makes `render` return the board as text, and `"rgb_array"` as pixels,
            which needs the `print` extra. `"human"` prints it after each `reset` and `step`.

    Attributes:
        metadata: What Gymnasium asks of any environment, such as its `render_modes`.
        action_space: One action for each of the ruleset's `actions`.
        observation_space: The numbers from 0 to 1 that the ruleset's `observe` gives.

    Raises:
        ConfigError: `rules` is a config that does not load.
        SetupError: The ruleset gives no observation, a bot is unknown, or an argument is out of
            range.

    Examples:
        >>> env = GymnasiumEnv("ludo-quick", players=2)
        >>> observation, info = env.reset(seed=1)
        >>> action = info["action_mask"].argmax()
        >>> observation, reward, terminated, truncated, info = env.step(action)
        >>> reward, terminated
        (0.0, False)
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Ruleset[Any, Any] | Source,
        players: int | None = None,
        *,
        bots: Bot | str | Sequence[Bot | str] = "random",
        seat: int | None = None,
        max_rolls: int = MAX_ROLLS,
        skip_forced: bool = False,
        memory: bool = False,
        render_mode: str | None = None,
    ) -> None:
        players = players_with(bots, players)
        episode = self._episode = Episode(
            rules, players, max_rolls, skip_forced, memory, render_mode
        )
        self._opponents = Opponents(episode, bots, seat)
        self._seat = 0
        self.render_mode: str | None = render_mode
        self.action_space: gymnasium.Space[Any] = episode.action_space()
        self.observation_space: gymnasium.Space[Any] = episode.observation_space()

    @property
    def game_state(self) -> Any:
        """The ruleset's own state."""
        return self._episode.state

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as maskable learners ask for it."""
        return self._episode.mask(self._seat).astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start an episode, from `options["state"]` if that is given.

        The learner is then that state's player to roll, unless the environment has a fixed `seat`.

        Raises:
            SetupError: The state does not fit this environment, or leaves the learner no move.
        """
        state = self._episode.state_in(options, self._opponents.fixed_seat)
        super().reset(seed=seed)
        self._seat = self._opponents.seat_of_learner(self.np_random, state)
        self._episode.reset(self.np_random, self._opponents.around(self._seat), state)
        self._episode.show()
        return self._episode.observe(self._seat), self._info()

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Play an action, and then the bots, until the learner must act or the episode ends."""
        episode = self._episode
        episode.try_to_act(action)
        refused = {"illegal": episode.refusal.reason} if episode.refusal else {}
        episode.show()
        seen, reward = episode.observe(self._seat), episode.reward(self._seat)
        return seen, reward, episode.decided, episode.truncated, self._info() | refused

    def render(self) -> Any:
        """The board as text or as pixels, by `render_mode`."""
        return self._episode.render()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._episode.mask(self._seat), "seat": self._seat}
