from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from gymnasium import Space
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from boardrace.bots.base import Bot
from boardrace.config.loader import Source
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.numbers import require_whole
from boardrace.core.ruleset import M, Ruleset, S
from boardrace.engine.state import RaceState
from boardrace.languages.text import brief
from boardrace.race.kernel.coverage import require_extra
from boardrace.rl.episode import MAX_ROLLS, RENDER_MODES, Episode, Frame
from boardrace.rl.opponents import Opponents, players_with

Rows: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, NDArray[np.generic]]

MOST_ENVS = 100_000


class GymnasiumVectorEnv(VectorEnv[Rows, ArrayLike, NDArray[np.generic]]):
    """Thousands of games of `GymnasiumEnv` at once, on the compiled path. Needs the `fast` extra.

    After `reset(seed=s)`, game `i` is the one that `GymnasiumEnv` plays with the seed `s + i`. A
    game that has ended is dealt again by the next `step`, which passes over its action.

    `info` holds the `action_mask` and the `seat` of each game. `info["illegal"]` says which
    actions were masked: they move nothing, and count as a roll.

    Args:
        rules: A `Race` whose `why_not_compiled()` is `None`, or a preset, file or mapping.
        num_envs: How many games, up to 100,000.
        players: How many play each, with the learner.
        bots: `"random"` or `"greedy"` for each player after the learner, in turn; or one for all.
        seat: The learner's place in the turn order. By default, drawn anew for each episode.
        max_rolls: Truncate an episode at the first action that comes after this many rolls.
        skip_forced: Whether the environment plays a learner's move when it is the only legal one.
        memory: Whether each observation ends with what the rules remember.
        render_mode: As in `GymnasiumEnv`. `render` then gives a frame for each game.

    Attributes:
        metadata: What Gymnasium asks of any environment, such as its `render_modes`.
        single_action_space: One game's actions, as in `GymnasiumEnv`.
        single_observation_space: One game's observations, likewise.
        action_space: An action for each game.
        observation_space: A row of numbers for each game.

    Raises:
        ConfigError: `rules` is a config that does not load.
        SetupError: The compiled path declines the game or a bot, or an argument is out of range.
        MissingExtra: The `fast` extra is not installed.

    Examples:
        >>> envs = GymnasiumVectorEnv("ludo-quick", num_envs=1000, players=2)
        >>> observations, info = envs.reset(seed=1)
        >>> actions = info["action_mask"].argmax(axis=1)
        >>> observations, rewards, terminated, truncated, info = envs.step(actions)
        >>> rewards.shape
        (1000,)
    """

    metadata: dict[str, object] = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        rules: Ruleset[S, M] | Source,
        num_envs: int,
        players: int | None = None,
        *,
        bots: Bot | str | Sequence[Bot | str] = "random",
        seat: int | None = None,
        max_rolls: int = MAX_ROLLS,
        skip_forced: bool = False,
        memory: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs: int = require_whole("num_envs", num_envs, 1, MOST_ENVS)
        players = players_with(bots, players)
        episode = self._episode = Episode(
            rules, players, max_rolls, skip_forced, memory, render_mode
        )
        self._opponents = Opponents(episode, bots, seat)
        self.render_mode: str | None = render_mode
        self.single_action_space: Space[np.int64] = episode.action_space()
        self.single_observation_space: Space[Rows] = episode.observation_space()
        self.action_space: Space[ArrayLike] = batch_space(self.single_action_space, num_envs)
        self.observation_space: Space[Rows] = batch_space(self.single_observation_space, num_envs)
        require_extra()
        from boardrace.rl.many_episodes import ManyEpisodes

        self._games = ManyEpisodes(episode, self._opponents, self.num_envs)

    @property
    def game_states(self) -> tuple[RaceState, ...]:
        """Each game's state. The plain path plays the games again to find them, so this is slow."""
        return tuple(episode.state for episode in self._games.replayed())

    def action_masks(self) -> Flags:
        """Which actions are legal now, in a row for each game."""
        return self._games.masks.astype(bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Mapping[str, object] | None = None,
    ) -> tuple[Rows, Info]:
        """Start an episode in each game, or in those that `options["reset_mask"]` marks.

        They start from `options["state"]` if that is given, and later episodes from the start.

        Raises:
            SetupError: The seeds or the options do not fit, or leave the learner no move.
        """
        state = self._episode.state_in(options, self._opponents.fixed_seat)
        seeds, numbers = self._seeds_in(seed), self._marked_in(options or {})
        for number in numbers:
            if seeds[number] is not None or number not in self._games.dealers:
                self._games.dealers[number] = seeding.np_random(seeds[number])[0]
        self._games.reset(numbers, state)
        self._show()
        return self._games.observations.copy(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Rows, NDArray[np.float64], Flags, Flags, Info]:
        """Play an action in each game, and then its bots, until the learner must act or it ends.

        Raises:
            IllegalMove: `actions` is not a whole number for each game, or no game is running.
        """
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            expected = f"a whole number for each of {self.num_envs} games"
            raise IllegalMove("not_legal", f"step needs {expected}, not {brief(actions)}.")
        self._games.step(given)
        self._show()
        games = self._games
        terminated, truncated = (
            games.column(end, np.bool_) for end in ("is_decided", "is_truncated")
        )
        rewards = games.column("reward", np.float64)
        return games.observations.copy(), rewards, terminated, truncated, self._info()

    def render(self) -> tuple[Frame, ...] | None:
        """A frame for each game, as `GymnasiumEnv` gives. It is as slow as `game_states`."""
        if self.render_mode is None:
            return None
        frames = [episode.render() for episode in self._games.replayed()]
        return tuple(frame for frame in frames if frame is not None) or None

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _seeds_in(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, list | tuple | range | np.ndarray):
            first = require_whole("seed", seed, 0)
            super().reset(seed=first)  # It sets `np_random`, as Gymnasium asks.
            return list(range(first, first + self.num_envs))
        if len(seeds := np.ravel(np.array(seed, object))) != self.num_envs:
            raise SetupError(f"Give one seed, or one for each of {self.num_envs} games.")
        return [each if each is None else require_whole("A seed", each, 0) for each in seeds]

    def _marked_in(self, options: Mapping[str, object]) -> list[int]:
        marks = np.asarray(options.get("reset_mask", np.ones(self.num_envs, bool)))
        if marks.shape != (self.num_envs,) or marks.dtype != bool:
            raise SetupError(f"reset_mask needs True or False for each of {self.num_envs} games.")
        return list(np.flatnonzero(marks).tolist())

    def _info(self) -> Info:
        """By Gymnasium's custom, a name with an underscore says which games have that entry."""
        games, illegal = self._games, self._games.column("was_illegal", np.bool_)
        return {
            "action_mask": games.masks.copy(),
            "_action_mask": np.ones(self.num_envs, bool),
            "seat": games.column("seat", np.int64),
            "_seat": np.ones(self.num_envs, bool),
            "illegal": illegal,
            "_illegal": illegal.copy(),
        }
