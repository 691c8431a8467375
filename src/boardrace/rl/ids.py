"""The ids for `make` and `make_vec`. Gymnasium reads no entry points, so an import adds them."""

from functools import partial

import gymnasium
from gymnasium.vector import SyncVectorEnv

from boardrace.config import registry
from boardrace.core.errors import MissingExtra
from boardrace.rl.gymnasium_env import GymnasiumEnv
from boardrace.rl.vector_env import GymnasiumVectorEnv
from boardrace.simulation.job import Declined


def register_ids() -> None:
    # Only the built-in games, since listing plugins would import them all.
    games = [game for game in registry.built_in_games() if hasattr(game.ruleset, "observe")]
    for preset in (preset for game in games for preset in game.presets):
        # Strings only, so that the spec can be written as JSON.
        gymnasium.register(
            f"boardrace/{preset}-v0",
            "boardrace.rl:GymnasiumEnv",
            vector_entry_point="boardrace.rl.ids:vector_of",
            kwargs={"rules": preset},
        )


def vector_of(num_envs: int, **options: object) -> GymnasiumVectorEnv | SyncVectorEnv:
    """On the compiled path if it can be. The games are the same either way."""
    try:
        return GymnasiumVectorEnv(num_envs=num_envs, **options)  # type: ignore[arg-type]
    except (Declined, MissingExtra):
        return SyncVectorEnv([partial(GymnasiumEnv, **options)] * num_envs)  # type: ignore[arg-type]
