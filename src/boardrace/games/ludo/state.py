from typing import TypeAlias

import attrs

from boardrace.engine.state import TRIES, RaceState, recalled

Hand: TypeAlias = tuple[int, ...]
"""The progress of each of one player's pieces."""

Piece: TypeAlias = tuple[int, int]
"""A player, and one of their pieces."""


@attrs.frozen(weakref_slot=False)
class LudoState(RaceState[tuple[int, ...]]):
    """A Ludo state. `positions[player][piece]` is that piece's progress from its own base.

    Attributes:
        seats: Where each player sits.
    """

    seats: tuple[int, ...] = ()

    @property
    def tries(self) -> int:
        """The passes of this turn that count towards `entry_tries`."""
        return int(recalled(self.memory, TRIES, self.player))
