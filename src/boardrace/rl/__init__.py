"""Learning environments for any `Observable` ruleset. Needs the `rl` extra.

Importing this module registers a Gymnasium id for each preset, such as `boardrace/ludo-v0`.
"""

from boardrace.core.errors import missing_extra

try:
    import gymnasium  # noqa: F401
    import pettingzoo  # noqa: F401
except ImportError as error:
    raise missing_extra("rl", "A learning environment", error) from None

from boardrace.rl.gymnasium_env import GymnasiumEnv
from boardrace.rl.ids import register_ids as _register_ids
from boardrace.rl.pettingzoo_env import PettingZooEnv
from boardrace.rl.vector_env import GymnasiumVectorEnv

_register_ids()

__all__ = ["GymnasiumEnv", "GymnasiumVectorEnv", "PettingZooEnv"]
