from typing import TypeAlias

import attrs

from boardrace.games.ludo.keys import EntryTries
from boardrace.race import RaceState

Hand: TypeAlias = tuple[int, ...]
"""The progress of each of one player's pieces."""


@attrs.frozen(weakref_slot=False)
class LudoState(RaceState[tuple[int, ...]]):
    """A Ludo state. `positions[player][piece]` is that piece's progress from its own base."""

    @property
    def tries(self) -> int:
        """The passes of this turn that count towards `entry_tries`."""
        return int(EntryTries(1).recall(self))
