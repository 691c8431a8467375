"""Whole numbers as callers pass them: NumPy's are welcome, `True` and `2.0` are not."""

import operator
from typing import Any

from boardrace.core.errors import SetupError
from boardrace.languages.text import brief


def as_whole(value: Any) -> int | None:
    if type(value) is int:
        return value
    if isinstance(value, bool) or type(value).__name__ in ("bool", "bool_"):
        return None
    try:
        return int(operator.index(value))
    except TypeError:
        return None


def require_whole(what: str, value: object, low: int, high: int | None = None) -> int:
    number = as_whole(value)
    if number is None or number < low or (high is not None and number > high):
        span = f"of {low} or more" if high is None else f"from {low} to {high}"
        wanted = str(low) if low == high else f"a whole number {span}"
        raise SetupError(f"{what} must be {wanted}, not {brief(value)}.")
    return number


def require_players(players: int, low: int, high: int) -> int:
    """Check a player count, and return it as a plain `int`.

    Raises:
        SetupError: It is not a whole number from `low` to `high`.

    Examples:
        >>> require_players(3, low=2, high=4)
        3
    """
    return require_whole("The number of players", players, low, high)
