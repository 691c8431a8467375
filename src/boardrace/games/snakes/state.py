import attrs

from boardrace.core.state import State


@attrs.frozen(weakref_slot=False)
class SnakesState(State[int]):
    """A Snakes and Ladders state. `positions` has each player's square; 0 is off the board."""

    def _after_roll(
        self,
        positions: tuple[int, ...],
        player: int,
        sixes: int,
        before_sixes: tuple[int, ...] | None,
    ) -> "SnakesState":
        return SnakesState(positions, player, sixes, before_sixes, self.ranking, self.winners)
