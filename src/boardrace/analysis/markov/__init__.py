"""The Markov chain behind exact odds. It knows no game: a game gives it a `Graph`."""

from boardrace.core.errors import missing_extra

try:
    import numpy  # noqa: F401
    import scipy  # noqa: F401
except ImportError as error:
    raise missing_extra("analysis", "Working out odds", error) from None
