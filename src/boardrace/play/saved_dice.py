"""What a save says of dice that are neither a seed nor forgotten: its optional key `dice`."""

from typing import Any

from boardrace.core.dice import Thrower


def write_dice(thrower: Thrower) -> dict[str, Any] | None:
    """The save's `dice`, or `None` for dice that leave no mark in a save."""
    return None


def bind_dice(saved: dict[str, Any] | None, given: Thrower | None) -> Thrower | None:
    """The dice for the rolls to come, from the save's `dice` and those given to `from_json`.

    If the save has `dice`, each of its throws that was not by hand must also come from these.
    """
    return given
