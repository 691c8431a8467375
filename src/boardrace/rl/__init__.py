"""Learning environments for any `Observable` ruleset. Needs the `rl` extra."""

from boardrace.core.errors import missing_extra

try:
    import gymnasium  # noqa: F401
    import pettingzoo  # noqa: F401
except ImportError as error:
    raise missing_extra("rl", "A learning environment", error) from None

from boardrace.rl.gymnasium_env import GymnasiumEnv
from boardrace.rl.pettingzoo_env import PettingZooEnv

__all__ = ["GymnasiumEnv", "PettingZooEnv"]
