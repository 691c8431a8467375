"""Building a game without the checks that its board is fit to play."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_trusted = ContextVar("is_trusted", default=False)


@contextmanager
def trusting(is_so: bool = True) -> Iterator[None]:
    """For a preset, which the tests have checked, and a save, which must open as it was played."""
    token = _is_trusted.set(is_so)
    try:
        yield
    finally:
        _is_trusted.reset(token)


def is_trusted() -> bool:
    return _is_trusted.get()
