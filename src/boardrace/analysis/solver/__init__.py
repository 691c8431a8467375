"""Perfect play for any small game. It knows no game, only the `Ruleset` protocol."""

from boardrace.core.errors import missing_extra

try:
    import numpy  # noqa: F401
    import scipy  # noqa: F401
except ImportError as error:
    raise missing_extra("analysis", "Solving a game", error) from None
