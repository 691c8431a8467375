import attrs

from boardrace.engine.state import ASKED, RaceState, recalled


@attrs.frozen(weakref_slot=False)
class SnakesState(RaceState[int]):
    """A Snakes and Ladders state. `positions` has each player's square; 0 is off the board."""

    @property
    def asked(self) -> bool:
        """Whether the mover's token is waiting on a question for the answer."""
        return bool(self.memory and recalled(self.memory, ASKED, self.player))
