from typing import Any, TypeAlias

import attrs

from boardrace.core.state import State

Hand: TypeAlias = tuple[int, ...]
"""The progress of each of one player's pieces."""


@attrs.frozen(weakref_slot=False)
class LudoState(State[tuple[int, ...]]):
    """A Ludo state. `positions[player][piece]` is that piece's progress from its own base.

    Attributes:
        seats: Where each player sits.
        tries: The passes of this turn that count towards `entry_tries`.
    """

    seats: tuple[int, ...] = ()
    tries: int = 0

    def _after_roll(
        self,
        positions: tuple[Hand, ...],
        player: int,
        sixes: int,
        before_sixes: tuple[Hand, ...] | None,
    ) -> "LudoState":
        state: Any = _Draft()
        state.positions = positions
        state.player = player
        state.sixes = sixes
        state.before_sixes = before_sixes
        state.ranking = self.ranking
        state.winners = self.winners
        state.is_over = False
        state.seats = self.seats
        state.tries = self.tries if player == self.player else 0
        state.__class__ = LudoState
        return state  # type: ignore[no-any-return]


class _Draft(LudoState):
    """A state being filled in. A frozen constructor would take a quarter of each roll's time."""

    __slots__ = ()
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__
