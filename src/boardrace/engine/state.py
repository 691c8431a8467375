from typing import Any, TypeAlias

import attrs

from boardrace.core.added import ADDED
from boardrace.core.die import Roll
from boardrace.core.state import P, State

Memory: TypeAlias = tuple[tuple[str, int, Any], ...]
"""A rule's name, a player and a value, in order. Nothing is kept for a value of 0."""

MISSED_TURNS = "_missed_turns"  # The library's own names have underscores, as nobody else's may.


@attrs.frozen(weakref_slot=False)
class RaceState(State[P]):
    """What a state of either built-in game adds to `State`.

    Attributes:
        roll: The roll that is under way, or `None` between rolls.
        counts: What is left of it to play, smallest first.
        earned_roll: Why another roll will follow this one, if one of its moves has earned that.
        memory: What the house rules remember. Read it with `HouseRule.recall`.
        memory_before_sixes: The memory that a third six would restore.
    """

    roll: Roll | None = attrs.field(default=None, kw_only=True, metadata=ADDED)
    counts: tuple[int, ...] = attrs.field(default=(), kw_only=True, metadata=ADDED)
    earned_roll: str | None = attrs.field(default=None, kw_only=True, metadata=ADDED)
    memory: Memory = attrs.field(default=(), kw_only=True, metadata=ADDED)
    memory_before_sixes: Memory = attrs.field(default=(), kw_only=True, metadata=ADDED)

    @property
    def missed_turns(self) -> tuple[int, ...]:
        """For each player, how many turns they have still to miss."""
        players = range(len(self.positions))
        return tuple(recalled(self.memory, MISSED_TURNS, player) for player in players)


def is_memorable(value: object) -> bool:
    if type(value) is tuple:
        return all(map(is_memorable, value))
    return type(value) in (int, bool, str)


def recalled(memory: Memory, name: str, player: int) -> Any:
    for rule, owner, value in memory:
        if owner == player and rule == name:
            return value
    return 0


def remembering(memory: Memory, name: str, player: int, value: Any) -> Memory:
    kept = []
    for entry in memory:
        if entry[1] != player or entry[0] != name:
            kept.append(entry)
    if value != 0:
        kept.append((name, player, value))
        kept.sort()
    return tuple(kept)
