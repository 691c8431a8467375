"""The ids for `gymnasium.make`. Gymnasium reads no entry points, so an import adds them."""

import gymnasium

from boardrace.config import registry


def register_ids() -> None:
    # Only the built-in games, since listing plugins would import them all.
    games = [game for game in registry.built_in_games() if hasattr(game.ruleset, "observe")]
    for preset in (preset for game in games for preset in game.presets):
        # Strings only, so that the spec can be written as JSON.
        gymnasium.register(
            f"boardrace/{preset}-v0", "boardrace.rl:GymnasiumEnv", kwargs={"rules": preset}
        )
