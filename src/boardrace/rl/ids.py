"""The ids that `gymnasium.make` knows. Gymnasium reads no entry points, so an import adds them."""

import gymnasium

from boardrace.config import registry


def register_ids() -> None:
    # Ludo is the one built-in game with an observation. Listing plugins would import them all.
    for preset in registry.BUILT_IN["ludo"]().presets:
        # Strings only, so that the spec can be written as JSON.
        gymnasium.register(
            f"boardrace/{preset}-v0", "boardrace.rl:GymnasiumEnv", kwargs={"rules": preset}
        )
